// Decoders for GGUF's blocks. Each multiplies and adds in ggml's order, so the bits are the same.
// In the layouts, d is a float16 scale and m a float16 minimum.
#include "decode.h"

// d, then 32 signed bytes.
DECODER(q8_0) {
  for (const float *end = out + count; out < end; from += 34, out += 32) {
    const v128_t scale = wasm_f32x4_splat(half_at(from));
    const v128_t front = wasm_v128_load(from + 2), back = wasm_v128_load(from + 18);
    write_scaled(out, front, scale, NO_BIAS);
    write_scaled(out + 16, back, scale, NO_BIAS);
  }
}

static const int8_t CENTRED_LEVELS[16] = {-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7};
static const int8_t IQ4_LEVELS[16] = {-127, -104, -83, -65, -49, -35, -22, -10,
                                      1,    13,   25,  38,  53,  69,  89,  113};

// 16 bytes hold 32 levels: the low nibbles first, then the high ones.
SPECIALISED void write_levels(float *out, const uint8_t *bytes, v128_t levels, v128_t nibble,
                              float d) {
  const v128_t scale = wasm_f32x4_splat(d);
  const v128_t low = field(bytes, 0, nibble), high = field(bytes, 4, nibble);
  write_scaled(out, wasm_i8x16_swizzle(levels, low), scale, NO_BIAS);
  write_scaled(out + 16, wasm_i8x16_swizzle(levels, high), scale, NO_BIAS);
}

// d, then the nibbles.
HOT void decode_levels(const uint8_t *from, size_t count, float *out, const int8_t *table) {
  const v128_t levels = wasm_v128_load(table), nibble = BYTES_OF(15);
  for (const float *end = out + count; out < end; from += 18, out += 32) {
    write_levels(out, from + 2, levels, nibble, half_at(from));
  }
}

DECODER(q4_0) { decode_levels(from, count, out, CENTRED_LEVELS); }
DECODER(iq4_nl) { decode_levels(from, count, out, IQ4_LEVELS); }

// d, the high two bits of eight scales, their low nibbles, then eight runs of levels.
DECODER(iq4_xs) {
  const v128_t levels = wasm_v128_load(IQ4_LEVELS), nibble = BYTES_OF(15);
  for (const float *end = out + count; out < end; from += 136) {
    const float d = half_at(from);
    for (size_t j = 0; j < 8; j++, out += 32) {
      const int low = from[4 + j / 2] >> 4 * (j % 2) & 15,
                high = from[2 + j / 4] >> 2 * (j % 4) & 3;
      write_levels(out, from + 8 + 16 * j, levels, nibble, d * (float)(low + 16 * high - 32));
    }
  }
}

// d, perhaps m, perhaps a fifth bit for each element, then the nibbles.
SPECIALISED void decode_affine(const uint8_t *from, size_t count, float *out, bool has_min,
                               bool has_fifth) {
  const size_t fifth_at = has_min ? 4 : 2, nibbles_at = fifth_at + (has_fifth ? 4 : 0);
  const v128_t nibble = BYTES_OF(15), sixteen = BYTES_OF(16);
  const bit_constants bits = constants_for_bits();
  for (const float *end = out + count; out < end; from += nibbles_at + 16) {
    const v128_t scale = wasm_f32x4_splat(half_at(from));
    const v128_t bias = has_min ? wasm_f32x4_splat(half_at(from + 2)) : NO_BIAS;
    for (size_t h = 0; h < 2; h++, out += 16) {
      v128_t q = field(from + nibbles_at, 4 * (unsigned)h, nibble);
      if (has_fifth) {
        const v128_t set = spread_bits(from + fifth_at + 2 * h, bits);
        q = wasm_v128_or(q, wasm_v128_and(set, sixteen));
      }
      write_scaled(out, has_min ? q : wasm_i8x16_sub(q, sixteen), scale, bias);
    }
  }
}

DECODER(q4_1) { decode_affine(from, count, out, true, false); }
DECODER(q5_0) { decode_affine(from, count, out, false, true); }
DECODER(q5_1) { decode_affine(from, count, out, true, true); }

// The K formats have 256 elements, as 16 runs of 16. This is run r of their 64 bytes of bit pairs.
SPECIALISED v128_t pairs_of_run(const uint8_t *pairs, size_t r, v128_t pair) {
  return field(pairs + 32 * (r / 8) + 16 * (r % 2), r & 6, pair);
}

// A scale and a minimum of four bits for each run, the bit pairs, d, m.
DECODER(q2_k) {
  const v128_t pair = BYTES_OF(3);
  for (const float *end = out + count; out < end; from += 84) {
    const float d = half_at(from + 80), m = half_at(from + 82);
    for (size_t r = 0; r < 16; r++, out += 16) {
      const v128_t scale = wasm_f32x4_splat(d * (float)(from[r] & 15));
      const v128_t bias = wasm_f32x4_splat(-m * (float)(from[r] >> 4));
      write_scaled(out, pairs_of_run(from + 16, r, pair), scale, bias);
    }
  }
}

// The third bits, the bit pairs, the low nibbles of 16 scales, their high two bits, d.
DECODER(q3_k) {
  const v128_t pair = BYTES_OF(3), one = BYTES_OF(1), four = BYTES_OF(4);
  for (const float *end = out + count; out < end; from += 110) {
    const float d = half_at(from + 108);
    for (size_t r = 0; r < 16; r++, out += 16) {
      const int low = from[96 + r % 8] >> 4 * (r / 8) & 15,
                high = from[104 + r % 4] >> 2 * (r / 4) & 3;
      const v128_t third = wasm_i16x8_shl(field(from + 16 * (r % 2), (unsigned)r / 2, one), 2);
      const v128_t q = wasm_i8x16_sub(wasm_v128_or(pairs_of_run(from + 32, r, pair), third), four);
      write_scaled(out, q, wasm_f32x4_splat(d * (float)(low + 16 * high - 32)), NO_BIAS);
    }
  }
}

// d, m, eight scales and eight minimums of six bits, perhaps the fifth bits, then the nibbles.
SPECIALISED void decode_k_affine(const uint8_t *from, size_t count, float *out, bool has_fifth) {
  const size_t nibbles_at = has_fifth ? 48 : 16;
  const v128_t nibble = BYTES_OF(15), one = BYTES_OF(1);
  for (const float *end = out + count; out < end; from += nibbles_at + 128) {
    const float d = half_at(from), m = half_at(from + 2);
    for (size_t j = 0; j < 8; j++) {
      const uint8_t *six = from + 4 + j;
      const int factor = j < 4 ? six[0] & 63 : (six[4] & 15) | six[-4] >> 6 << 4;
      const int minimum = j < 4 ? six[4] & 63 : six[4] >> 4 | six[0] >> 6 << 4;
      const v128_t scale = wasm_f32x4_splat(d * (float)factor);
      const v128_t bias = wasm_f32x4_splat(-m * (float)minimum);
      for (size_t h = 0; h < 32; h += 16, out += 16) {
        v128_t q = field(from + nibbles_at + 32 * (j / 2) + h, 4 * (j % 2), nibble);
        if (has_fifth)
          q = wasm_v128_or(q, wasm_i16x8_shl(field(from + 16 + h, (unsigned)j, one), 4));
        write_scaled(out, q, scale, bias);
      }
    }
  }
}

DECODER(q4_k) { decode_k_affine(from, count, out, false); }
DECODER(q5_k) { decode_k_affine(from, count, out, true); }

// The low nibbles, the high bit pairs, a signed byte that scales each run, d.
DECODER(q6_k) {
  const v128_t nibble = BYTES_OF(15), pair = BYTES_OF(3), middle = BYTES_OF(32);
  for (const float *end = out + count; out < end; from += 210) {
    float scales[16];
    write_scaled(scales, wasm_v128_load(from + 192), wasm_f32x4_splat(half_at(from + 208)),
                 NO_BIAS);
    for (size_t first = 0; first < 16; first += 8) {
      v128_t q[8];
      UNROLLED
      for (size_t r = 0; r < 8; r++) {
        const v128_t low = field(from + 8 * first + 16 * (r % 4), r & 4, nibble);
        const v128_t high = wasm_i16x8_shl(pairs_of_run(from + 128 + 4 * first, r, pair), 4);
        q[r] = wasm_i8x16_sub(wasm_v128_or(low, high), middle);
      }
      UNROLLED
      for (size_t r = 0; r < 8; r++, out += 16) {
        write_scaled(out, q[r], wasm_v128_load32_splat(scales + first + r), NO_BIAS);
      }
    }
  }
}

// d, then a bit for each of 128 elements, which is d if it is set and -d if not.
DECODER(q1_0) {
  const bit_constants bits = constants_for_bits();
  const v128_t one = BYTES_OF(1);
  for (const float *end = out + count; out < end; from += 18) {
    const v128_t scale = wasm_f32x4_splat(-half_at(from));
    for (size_t r = 0; r < 8; r++, out += 16) {
      write_scaled(out, wasm_v128_or(spread_bits(from + 2 + 2 * r, bits), one), scale, NO_BIAS);
    }
  }
}

// d, then two bits for each of 64 elements, which count from -1.
DECODER(q2_0) {
  const v128_t pair = BYTES_OF(3), zero = BYTES_OF(0), one = BYTES_OF(1);
  for (const float *end = out + count; out < end; from += 18) {
    const v128_t scale = wasm_f32x4_splat(half_at(from));
    for (size_t r = 0; r < 4; r++, out += 16) {
      const v128_t q = spread_pairs(from + 2 + 4 * r, pair, zero);
      write_scaled(out, wasm_i8x16_sub(q, one), scale, NO_BIAS);
    }
  }
}
