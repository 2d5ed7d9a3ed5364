#include "formats.h"

#include <math.h>
#include <string.h>

static float small_float(uint64_t bits, int exponent_bits, int fraction_bits) {
  const int top = (1 << exponent_bits) - 1, one = 1 << fraction_bits;
  const int exponent = (int)(bits >> fraction_bits) & top, fraction = (int)bits & (one - 1);
  float size =
      ldexpf((float)(exponent ? one + fraction : 2 * fraction), exponent - top / 2 - fraction_bits);
  // E4M3 has no infinity, and one NaN.
  if (exponent == top && (exponent_bits != 4 || fraction == one - 1))
    size = fraction ? NAN : INFINITY;
  return bits >> (exponent_bits + fraction_bits) ? -size : size;
}

static float number_of(const char *name, uint64_t bits, size_t bit_count) {
  const union {
    uint64_t bits;
    float single;
    double wide;
  } as = {bits};
  if (name[0] == 'u') return (float)bits;
  if (name[0] == 'i') return (float)((int64_t)(bits << (64 - bit_count)) >> (64 - bit_count));
  if (bit_count >= 32) return bit_count == 32 ? as.single : (float)as.wide;
  if (bit_count == 16) return name[0] == 'b' ? small_float(bits, 8, 7) : small_float(bits, 5, 10);
  if (name[0] == 'b') return bits ? 1 : 0;
  return strcmp(name, "float8e5m2") == 0 ? small_float(bits, 5, 2) : small_float(bits, 4, 3);
}

static unsigned bits_at(const uint8_t *bytes, size_t i, size_t bit_count) {
  CHECK(bit_count <= 8);
  return bytes[i * bit_count / 8] >> i * bit_count % 8 & ((1U << bit_count) - 1);
}

static float scale_of(const uint8_t *block) {
  return small_float(block[0] + 256U * block[1], 5, 10);
}

// The grid is data that no rule gives, so it is read from the first four elements of blocks that
// have a scale of 1. The fixtures hold it to the real package's.
static float grid_at(const ndg_format *iq3_s, unsigned point, size_t i) {
  static float grid[512][4];
  if (grid[point][0] == 0) {
    const uint8_t block[110] = {[1] = 0x3c, [2] = (uint8_t)point, [66] = (uint8_t)(point / 256)};
    float decoded[256];
    iq3_s->decode(block, 256, decoded);
    memcpy(grid[point], decoded, sizeof *grid);
  }
  return grid[point][i];
}

static void decode_iq3_s(const ndg_format *format, const uint8_t *from, float *out) {
  const uint8_t *points = from + 2, *ninths = points + 64, *signs = ninths + 8,
                *scales = signs + 32;
  for (size_t i = 0; i < 256; i++) {
    const float scale = scale_of(from) * (float)(1 + 2 * bits_at(scales, i / 32, 4));
    const float size = grid_at(format, points[i / 4] + 256 * bits_at(ninths, i / 4, 1), i % 4);
    out[i] = scale * (bits_at(signs, i, 1) ? -size : size);
  }
}

void decode_block(const ndg_format *format, const uint8_t *from, float *out) {
  const size_t length = format->block_length;
  if (length == 1) {
    uint64_t bits = 0;
    memcpy(&bits, from, format->block_bytes);
    out[0] = number_of(format->name, bits, 8 * format->block_bytes);
  } else if (strcmp(format->name, "bit") == 0) {
    for (size_t i = 0; i < length; i++) out[i] = bits_at(from, 7 - i, 1) ? 1 : -1;
  } else if (format->block_bytes == 1) {
    for (size_t i = 0; i < length; i++)
      out[i] = number_of(format->name, bits_at(from, i, 8 / length), 8 / length);
  } else if (strcmp(format->name, "q1_0") == 0) {
    const float scale = scale_of(from);
    for (size_t i = 0; i < length; i++) out[i] = bits_at(from + 2, i, 1) ? scale : -scale;
  } else if (strcmp(format->name, "q2_0") == 0) {
    const float scale = scale_of(from);
    for (size_t i = 0; i < length; i++) out[i] = ((float)bits_at(from + 2, i, 2) - 1) * scale;
  } else if (strcmp(format->name, "iq3_s") == 0) {
    decode_iq3_s(format, from, out);
  } else {
    // Any other GGUF block is only decoded alone. The fixtures hold its values to the real
    // package's.
    format->decode(from, length, out);
  }
}

size_t format_named(const char *name) {
  size_t number = 0;
  while (strcmp(ndg_format_at(number)->name, name) != 0) number++;
  return number;
}

int64_t bits_of(float number) {
  uint32_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

float number_at(const tensor *t, int64_t position) {
  uint8_t stored[sizeof(double)];
  float number = 0;
  read_elements(t, position, 1, stored);
  decode_block(ndg_format_at(t->view.dtype), stored, &number);
  return number;
}

double float_in(const uint8_t *floats, ndg_dtype dtype, int64_t ordinal) {
  union {
    uint64_t bits;
    float single;
    double wide;
  } as = {0};
  memcpy(&as, floats + (size_t)ordinal * width_of(dtype), width_of(dtype));
  if (dtype >= NDG_FLOAT32) return dtype == NDG_FLOAT32 ? as.single : as.wide;
  return dtype == NDG_FLOAT16 ? small_float(as.bits, 5, 10) : small_float(as.bits, 8, 7);
}

static int digits_of(ndg_dtype dtype) {
  return dtype == NDG_FLOAT16 ? 11 : dtype == NDG_BFLOAT16 ? 8 : dtype == NDG_FLOAT32 ? 24 : 53;
}

double round_to(ndg_dtype dtype, double value) {
  if (dtype == NDG_FLOAT64 || !isfinite(value)) return value;
  if (dtype == NDG_FLOAT32) return (float)value;
  const bool is_half = dtype == NDG_FLOAT16;
  int exponent = 0;
  (void)frexp(value, &exponent);
  const double step = fmax(ldexp(1, exponent - digits_of(dtype)), is_half ? 0x1p-24 : 0x1p-133);
  const double rounded = rint(value / step) * step;
  return fabs(rounded) > (is_half ? 65504 : 0x1.fep127) ? copysign(INFINITY, value) : rounded;
}

// In integers, since a double would already have rounded it.
static double round_integer(ndg_dtype dtype, uint64_t size) {
  const int dropped = 64 - __builtin_clzll(size | 1) - digits_of(dtype);
  if (dropped <= 0) return (double)size;
  const uint64_t step = UINT64_C(1) << dropped, steps = size / step, rest = size % step;
  const bool goes_up = rest > step / 2 || (rest == step / 2 && steps % 2 == 1);
  return round_to(dtype, ldexp((double)(steps + goes_up), dropped));
}

double converted_at(const tensor *t, int64_t position, ndg_dtype dtype) {
  const ndg_dtype from = t->view.dtype;
  uint64_t bits = 0;
  read_elements(t, position, 1, (uint8_t *)&bits);
  if (from >= NDG_FLOAT16) return round_to(dtype, float_in((const uint8_t *)&bits, from, 0));
  if (from == NDG_BOOL) return bits != 0;
  const uint64_t sign = UINT64_C(1) << (8 * width_of(from) - 1);
  const bool is_negative = ndg_format_at(from)->name[0] == 'i' && bits >= sign;
  return is_negative ? -round_integer(dtype, 2 * sign - bits) : round_integer(dtype, bits);
}

bool are_same(double a, double b) {
  return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}
