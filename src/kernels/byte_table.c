// The kernel for bytes that index a table of bytes. There are only 256 indices, so each is resolved
// once, into a table that swizzles read 16 entries at a time. Where that would take many swizzles,
// two indices at a time read a table of all the pairs.
#include "../base/simd.h"
#include "../plan/resolve.h"
#include "kernels.h"

enum {
  FEWEST_INDICES = 8192,       // below this, resolving all 256 costs more than it saves
  FEWEST_FOR_PAIRS = 1 << 17,  // the same for making the pairs
  HIGHEST_FOR_SWIZZLES = 127,
  VECTORS = 4,
  BATCH = 16 * VECTORS,
  CHUNK = 16 * BATCH,
};

bool ndgi_byte_table_suits(const ndgi_task *task, const ndgi_box *box) {
  const ndgi_plan *plan = task->plan;
  if (task->yield != BYTES || task->width != 1 || task->fill_flags) return false;
  if (plan->masked || plan->operands != 1) return false;
  const ndgi_stream *indices = &plan->stream[plan->operand->stream];
  const ndg_dtype dtype = indices->tensor->dtype;
  return (dtype == NDG_UINT8 || dtype == NDG_INT8) && plan->loops == 1 && indices->step[0] == 1 &&
         plan->stream[DATA].step[0] == 0 && box->count >= FEWEST_INDICES &&
         ndgi_blocks_suit(task, box);
}

int64_t ndgi_cache_bytes(const ndgi_plan *plan, int64_t count) {
  if (count < FEWEST_FOR_PAIRS || plan->operands == 0 || plan->masked) return 0;
  // Folding may yet remove the operands that are generated.
  bool has_byte_indices = false;
  for (int s = DATA + 1; s < plan->streams; s++)
    has_byte_indices |= plan->stream[s].tensor->dtype <= NDG_UINT8;
  const bool suits = has_byte_indices && plan->stream[DATA].tensor->dtype <= NDG_UINT8;
  return suits ? (int64_t)sizeof(uint16_t) * 256 * 256 : 0;
}

// Reads only the parts of the table up to the index `highest`.
HOT void look_up(uint8_t *out, const uint8_t *indices, const uint8_t *table, unsigned highest) {
  const v128_t sixteen = BYTES_OF(16);
  for (size_t first = 0; first < CHUNK; first += BATCH) {
    v128_t picks[VECTORS], found[VECTORS];
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) {
      picks[v] = wasm_v128_load(indices + first + 16 * v);
      found[v] = wasm_i8x16_splat(0);
    }
    for (unsigned part = 0; part <= highest; part += 16) {
      const v128_t entries = wasm_v128_load(table + part);
      UNROLLED
      for (size_t v = 0; v < VECTORS; v++) {
        found[v] = wasm_v128_or(found[v], wasm_i8x16_swizzle(entries, picks[v]));
        picks[v] = wasm_i8x16_sub(picks[v], sixteen);
      }
    }
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) wasm_v128_store(out + first + 16 * v, found[v]);
  }
}

static void make_pairs(uint16_t *pairs, const uint8_t *table) {
  for (size_t second = 0; second < 256; second++) {
    const v128_t high = wasm_i16x8_splat((int16_t)(table[second] << 8));
    for (size_t first = 0; first < 256; first += 8, pairs += 8)
      wasm_v128_store(pairs, wasm_v128_or(wasm_u16x8_load8x8(table + first), high));
  }
}

HOT void look_up_pairs(uint8_t *out, const uint8_t *indices, const uint16_t *pairs) {
  for (const uint8_t *end = indices + CHUNK; indices < end; indices += 32, out += 32) {
    uint32_t offsets[16];
    UNROLLED
    for (size_t k = 0; k < 16; k++) {
      uint16_t two;
      memcpy(&two, indices + 2 * k, sizeof two);
      offsets[k] = 2U * two;
    }
    const v128_t front = load_lanes((const uint8_t *)pairs, offsets, 2);
    const v128_t back = load_lanes((const uint8_t *)pairs, offsets + 8, 2);
    wasm_v128_store(out, front);
    wasm_v128_store(out + 16, back);
  }
}

// The highest of a chunk's indices, after `shift` is added to each modulo 256.
HOT unsigned highest_of(const uint8_t *indices, uint8_t shift) {
  const v128_t shifts = wasm_i8x16_splat((int8_t)shift);
  v128_t lanes = wasm_i8x16_splat(0);
  for (size_t i = 0; i < CHUNK; i += 16) {
    lanes = wasm_u8x16_max(lanes, wasm_i8x16_add(wasm_v128_load(indices + i), shifts));
  }
  lanes = wasm_u8x16_max(lanes, wasm_i64x2_shuffle(lanes, lanes, 1, 0));
  for (unsigned bits = 32; bits >= 8; bits /= 2)
    lanes = wasm_u8x16_max(lanes, wasm_u64x2_shr(lanes, bits));
  return wasm_u8x16_extract_lane(lanes, 0);
}

ndg_status ndgi_run_byte_table(ndgi_task *task, const ndgi_box *box) {
  const ndgi_plan *plan = task->plan;
  const ndgi_operand *op = plan->operand;
  const ndg_dtype dtype = plan->stream[op->stream].tensor->dtype;
  uint8_t table[256];
  // The indices that are not refused are consecutive: `valid` of them, from `-negative` on.
  unsigned valid = 0, negative = 0;
  for (unsigned bits = 0; bits < 256; bits++) {
    const int64_t index = dtype == NDG_INT8 && bits > 127 ? (int64_t)bits - 256 : bits;
    const int64_t position = ndgi_resolve(&plan->rule, op, index, dtype);
    table[bits] = position < 0 ? plan->fill[0]
                               : *address_in(task, DATA, box->origin[DATA] + position * op->stride);
    valid += position != REFUSED;
    negative += position != REFUSED && index < 0;
  }

  ndgi_box rest = *box;
  for (; rest.count >= CHUNK; rest.count -= CHUNK, rest.origin[op->stream] += CHUNK) {
    const uint8_t *indices = address_in(task, op->stream, rest.origin[op->stream] + op->shift);
    if (valid < 256 && highest_of(indices, (uint8_t)negative) >= valid) return NDG_BAD_INDEX;
    // Once there are pairs, finding the highest index costs more than it is likely to save.
    const unsigned highest = task->is_cached ? 255 : highest_of(indices, 0);
    if (highest <= HIGHEST_FOR_SWIZZLES || !task->cache) {
      note_method(task->methods, NDG_KERNEL_BYTE_TABLE);
      look_up(task->out, indices, table, highest);
    } else {
      note_method(task->methods, NDG_KERNEL_BYTE_PAIRS);
      if (!task->is_cached) make_pairs(task->cache, table);
      task->is_cached = true;
      look_up_pairs(task->out, indices, task->cache);
    }
    advance(task, CHUNK);
  }
  return rest.count > 0 ? ndgi_run_blocks(task, &rest) : NDG_OK;
}
