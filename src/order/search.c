// Binary searches, a stretch of them at once. In each round every search reads one element of the
// sorted tensor, as a gather would. So their cache misses overlap, none of them branches, and a few
// searches of a large tensor read only a few of its elements.
#include "../base/simd.h"
#include "../host/cost.h"
#include "../job/zip.h"
#include "../microkernels/move.h"
#include "../microkernels/relate.h"

// A round costs the host at least as much as this many runs, for its request.
enum { FEWEST_RUNS = 64 };

typedef struct {
  ndgi_zip zip;  // of the values
  const ndg_tensor *sorted;
  ndg_dtype common;
  bool right;
  int64_t length, stride;  // of a sorted line, and between its elements in bytes
  int64_t line_values;     // how many values each line has

  int64_t low, span;      // the bytes of the storage that hold the tensor
  const uint8_t *memory;  // those, in place or staged; NULL if the host moves the elements
  bool awaits_fetch;

  // For the stretch.
  int64_t range;  // the elements that each search has left; 0 between stretches
  bool is_read;   // whether the host has been asked for this round's elements
  const uint8_t *value_keys;
  ndgi_run_list reads;
  uint8_t *elements, *keys;
} search_job;

FAMILY_STATE(search_job, search_of)

// A round reads the last of this many elements, and skips them all if it comes before the value.
static int64_t skip_of(int64_t range) { return max64(range / 2, 1); }

static int64_t offset_of_line(const ndg_tensor *sorted, int64_t line) {
  int64_t offset = sorted->offset * (int64_t)dtype_bytes(sorted->dtype);
  for (int axis = sorted->rank - 2; axis >= 0; line /= sorted->shape[axis--])
    offset += line % sorted->shape[axis] * ndgi_byte_stride(sorted, axis);
  return offset;
}

static void begin_searches(search_job *search, ndgi_numbers values) {
  search->range = search->length;
  search->value_keys = ndgi_keys(values, search->common, search->zip.spare[0]);
  ndgi_run_list *reads = &search->reads;
  reads->count = (int64_t)values.count;
  const int64_t shift =
      (skip_of(search->range) - 1) * search->stride - (search->memory ? search->low : 0);
  for (size_t i = 0; i < values.count;) {
    const int64_t at = search->zip.done + (int64_t)i, line = at / search->line_values;
    const int64_t offset = offset_of_line(search->sorted, line) + shift;
    const size_t end =
        (size_t)min64((line + 1) * search->line_values - search->zip.done, reads->count);
    for (; i < end; i++) {
      if (reads->wide) ((double *)reads->offsets)[i] = (double)offset;
      if (!reads->wide) ((uint32_t *)reads->offsets)[i] = (uint32_t)offset;
    }
  }
}

// Moves each search on, if it `skips`, and its offset to the next round's element.
HOT void end_round(search_job *search, const uint8_t *skips, size_t count, int32_t *positions) {
  const int64_t skip = skip_of(search->range), skipped_bytes = skip * search->stride;
  search->range -= skip;
  const int64_t shift = (skip_of(search->range) - skip) * search->stride;
  uint32_t *offsets = search->reads.offsets;
  const v128_t steps = wasm_i32x4_splat((int32_t)skip), zero = BYTES_OF(0);
  const v128_t moves = wasm_i32x4_splat((int32_t)skipped_bytes),
               shifts = wasm_i32x4_splat((int32_t)shift);
  const size_t in_fours = search->reads.wide ? 0 : count / 4 * 4;
  for (size_t i = 0; i < in_fours; i += 4) {
    const v128_t shorts = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(skips + i));
    const v128_t mask = wasm_i32x4_sub(zero, wasm_u32x4_extend_low_u16x8(shorts));
    const v128_t offset = wasm_i32x4_add(wasm_v128_load(offsets + i), shifts);
    const v128_t position = wasm_v128_load(positions + i);
    wasm_v128_store(offsets + i, wasm_i32x4_add(offset, wasm_v128_and(mask, moves)));
    wasm_v128_store(positions + i, wasm_i32x4_add(position, wasm_v128_and(mask, steps)));
  }
  for (size_t i = in_fours; i < count; i++) {
    const int64_t move = skips[i] * skipped_bytes + shift;
    if (search->reads.wide) ((double *)offsets)[i] += (double)move;
    if (!search->reads.wide) offsets[i] += (uint32_t)move;
    positions[i] += skips[i] * (int32_t)skip;
  }
}

static ndg_status search_stretch(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  search_job *search = search_of(job);
  const ndgi_numbers elements = {search->elements, search->sorted->dtype, inputs->count};
  const size_t width = dtype_bytes(elements.dtype), key_bytes = dtype_bytes(search->common);
  const ndg_dtype lanes = key_bytes == 4 ? NDG_INT32 : key_bytes == 8 ? NDG_INT64 : PAIRED;
  if (search->range == 0) memset(out, 0, elements.count * sizeof(int32_t));
  if (search->range == 0 && search->length > 0) begin_searches(search, *inputs);
  while (search->range > 0) {
    if (search->memory) {
      ndgi_mover_for(width)(search->elements, search->memory, search->reads.offsets, elements.count,
                            width);
    } else if ((search->is_read = !search->is_read)) {
      return ndgi_gather_runs(&job->report.request, (ndg_place){.tensor = search->sorted},
                              (ndg_place){.memory = search->elements}, &search->reads, false);
    }
    uint8_t skips[ZIP_LENGTH];
    ndgi_relate(ndgi_keys(elements, search->common, search->keys), search->value_keys,
                elements.count, lanes, (ndgi_test){.less = true, .equal = search->right}, skips);
    end_round(search, skips, elements.count, (int32_t *)out);
  }
  return NDG_OK;
}

static ndgi_way way_to_sorted(const ndg_job *job, int64_t slab_bytes) {
  const search_job *search = search_of(job);
  if (!host_holds(search->sorted) || search->zip.length == 0) return MOVE_RUNS;
  const int64_t rounds = 65 - __builtin_clzll((uint64_t)search->length);
  const ndgi_transfer transfer = {
      LOAD, max64(search->zip.length, FEWEST_RUNS) * rounds, search->reads.bytes, search->span, 1,
      false};
  return ndgi_cheapest_way(&transfer, slab_bytes);
}

static int64_t slab_to_borrow(const ndg_job *job, int64_t slab_bytes) {
  return way_to_sorted(job, slab_bytes) == BORROW_SLAB ? search_of(job)->span : 0;
}

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  search_job *search = search_of(job);
  const int64_t count = min64(search->zip.length, ZIP_LENGTH);
  ndgi_reserve_zip(job, scratch);
  search->reads.offsets = ndgi_allocate(scratch, count * (int64_t)sizeof(double));
  search->elements = ndgi_allocate(scratch, count * search->reads.bytes);
  search->keys = ndgi_allocate(scratch, count * WIDEST_ELEMENT);
}

static void start(ndg_job *job) {
  search_job *search = search_of(job);
  const uint8_t *storage = search->sorted->storage;
  search->awaits_fetch = way_to_sorted(job, job->slab.bytes) == COPY_SPAN;
  search->memory = storage ? storage + search->low : search->awaits_fetch ? job->slab.at : NULL;
  search->reads.wide = !search->memory && has_wide_offsets(search->sorted);
  search->range = 0;
  search->is_read = false;
  note_method(&job->report.methods, search->memory ? NDG_SEARCH_IN_MEMORY : NDG_SEARCH_HOST_MOVES);
  ndgi_start_zip(job);
}

static ndg_status step(ndg_job *job) {
  search_job *search = search_of(job);
  if (!search->awaits_fetch) return ndgi_step_zip(job);
  search->awaits_fetch = false;
  return ndgi_fetch(&job->report.request, search->sorted, search->low, search->span, job->slab.at);
}

static ndg_status describe(ndg_job *job, const ndg_tensor *sorted, const ndg_tensor *values,
                           bool right) {
  search_job *search = search_of(job);
  TRY(ndgi_zip_tensors(job, search_stretch, &values, 1));
  TRY(ndgi_check_view(&job->report, sorted));
  REQUIRE_ARGUMENT(is_real(sorted->dtype) && is_real(values->dtype));
  TRY(ndgi_check_lists(&job->report, sorted, values));

  const int last = sorted->rank - 1;
  const int64_t width = (int64_t)dtype_bytes(sorted->dtype);
  int64_t lowest = 0, highest = 0;
  if (!is_empty(sorted)) ndgi_extremes(sorted, &lowest, &highest);
  search->low = lowest * width;
  search->span = (highest - lowest + 1) * width;
  search->sorted = sorted;
  search->common = ndgi_common_dtype(sorted->dtype, values->dtype);
  search->right = right;
  search->length = sorted->shape[last];
  search->stride = ndgi_byte_stride(sorted, last);
  search->line_values = last > 0 ? values->shape[last] : search->zip.length;
  search->reads = (ndgi_run_list){.bytes = width};
  return ndgi_end_zip(job, NDG_INT32);
}

ndg_status ndg_search_sorted(ndg_job *job, const ndg_tensor *sorted, const ndg_tensor *values,
                             bool right) {
  static const ndgi_family family = {.state_bytes = sizeof(search_job),
                                     .reserve = reserve,
                                     .start = start,
                                     .step = step,
                                     .slab_to_borrow = slab_to_borrow};
  return ndgi_described(job, &family, describe(job, sorted, values, right));
}
