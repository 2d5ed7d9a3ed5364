// The kernel for rows so short that a vector holds one or more, such as the channels of an image.
// Where every row picks the same places, the picks become one shuffle, and no offset is needed.
#include "../base/simd.h"
#include "kernels.h"

// Below this many rows, making the shuffle costs more than it saves.
enum { FEWEST_ROWS = 64, BATCH = 8 };

// How many rows fit in a vector, both as they are read and as they are written.
static int64_t rows_in_vector(const ndgi_plan *plan, int level) {
  const ndgi_stream *data = &plan->stream[DATA];
  const int inner = plan->loops - 1;
  const int64_t points = level < inner ? plan->extent[inner] : 1;
  const int64_t read = data->high - data->low + (points - 1) * abs64(data->step[inner]);
  if (points > 16 || read > 16) return 0;
  return min64(16 / (points * plan->run), 1 + (16 - read) / max64(abs64(data->step[level]), 1));
}

// The loop that walks the rows: the last but one, or the last; or -1 if neither suits.
static int level_of_rows(const ndgi_plan *plan, const ndgi_box *box) {
  for (int level = plan->loops - 2; level < plan->loops; level++) {
    if (level < box->level || box_extent(plan, box, level) < FEWEST_ROWS) continue;
    const int64_t fewest = level == plan->loops - 1 ? 2 : 1;
    if (moves_only_data(plan, level) && rows_in_vector(plan, level) >= fewest) return level;
  }
  return -1;
}

bool ndgi_swizzles_suit(const ndgi_task *task, const ndgi_box *box) {
  return task->yield == BYTES && !task->fill_flags && !task->plan->masked && task->width <= 8 &&
         ndgi_blocks_suit(task, box) && level_of_rows(task->plan, box) >= 0;
}

typedef struct {
  v128_t picks, fills;  // a byte that is filled has a pick out of range
  size_t bytes;         // that one shuffle yields
} shuffle;

// Makes the shuffle for the rows `first`, from the offsets that the scalar kernel finds for them.
static ndg_status make_shuffle(const ndgi_task *task, ndgi_box first, shuffle *made) {
  int64_t low = 0, high = 0;
  ndgi_box_span(task->plan, &first, DATA, &low, &high);
  first.origin[DATA] -= low;
  int32_t offsets[16];
  ndgi_task finder = *task;
  finder.yield = OFFSETS;
  finder.width = sizeof *offsets;
  finder.out = (uint8_t *)offsets;
  const ndg_status status = ndgi_run_points(&finder, &first);
  if (status != NDG_OK) return status;

  uint8_t picks[16] = {0}, fills[16] = {0};
  made->bytes = (size_t)box_points(task->plan, &first) * task->width;
  for (size_t i = 0; i < made->bytes; i++) {
    const int32_t offset = offsets[i / task->width];
    picks[i] = offset < 0 ? 255 : (uint8_t)((size_t)offset + i % task->width);
    fills[i] = offset < 0 ? task->plan->fill[i] : 0;
  }
  made->picks = wasm_v128_load(picks);
  made->fills = wasm_v128_load(fills);
  return NDG_OK;
}

HOT void apply(const shuffle *made, uint8_t *out, const uint8_t *from, ptrdiff_t step,
               size_t batches) {
  const shuffle s = *made;
  for (; batches > 0; batches--) {
    v128_t held[BATCH];
    UNROLLED
    for (size_t k = 0; k < BATCH; k++, from += step) held[k] = wasm_v128_load(from);
    UNROLLED
    for (size_t k = 0; k < BATCH; k++, out += s.bytes) {
      wasm_v128_store(out, wasm_v128_or(wasm_i8x16_swizzle(held[k], s.picks), s.fills));
    }
  }
}

static void skip_rows(const ndgi_plan *plan, ndgi_box *rows, int64_t count) {
  rows->origin[DATA] += count * plan->stream[DATA].step[rows->level];
  rows->count -= count;
}

// A load or a store takes 16 bytes, whatever a shuffle uses of them. So the rows at both ends,
// where that could pass the data or the result, go to the other kernels.
static ndg_status run_rows(ndgi_task *task, ndgi_box rows) {
  const ndgi_plan *plan = task->plan;
  const int64_t step = plan->stream[DATA].step[rows.level],
                at_once = rows_in_vector(plan, rows.level);
  ndgi_box first = rows;
  const int64_t margin = 16, spare = rows.count - margin - (step < 0 ? margin : 0);
  if (step == 0 || at_once == 0 || spare < at_once * BATCH) return ndgi_run_blocks(task, &rows);
  if (step < 0) {
    first.count = margin;
    const ndg_status status = ndgi_run_points(task, &first);
    if (status != NDG_OK) return status;
    skip_rows(plan, &rows, margin);
  }
  first = rows;
  first.count = at_once;
  shuffle s;
  const ndg_status status = make_shuffle(task, first, &s);
  if (status != NDG_OK) return status;

  int64_t low = 0, high = 0;
  ndgi_box_span(plan, &first, DATA, &low, &high);
  const size_t batches = (size_t)(spare / (at_once * BATCH));
  note_method(task->methods, NDG_KERNEL_SWIZZLES);
  apply(&s, task->out, address_in(task, DATA, low), (ptrdiff_t)(at_once * step), batches);
  advance(task, batches * BATCH * s.bytes / task->width);
  skip_rows(plan, &rows, (int64_t)batches * BATCH * at_once);
  return ndgi_run_blocks(task, &rows);
}

ndg_status ndgi_run_swizzles(ndgi_task *task, const ndgi_box *box) {
  const int level = level_of_rows(task->plan, box);
  if (level < 0) return ndgi_run_blocks(task, box);
  ndgi_cursor cursor;
  ndgi_cursor_start(&cursor, task->plan, box, level, INT64_MAX);
  ndg_status status;
  do {
    status = run_rows(task, cursor.box);
  } while (status == NDG_OK && ndgi_cursor_next(&cursor, task->plan));
  return status;
}
