// The scalar kernel. It serves tiny calls, sizes beyond 32 bits, and blocks that SIMD gives up on.
#include "../base/mask.h"
#include "../microkernels/move.h"
#include "../plan/resolve.h"
#include "kernels.h"

static int64_t offset_at(const ndgi_plan *plan, const ndgi_box *row, int stream, int64_t i) {
  return row->origin[stream] + i * plan->stream[stream].step[row->level];
}

// The offset of the run at point `i` of a row, or FILLED, or REFUSED.
static int64_t locate(ndgi_task *task, const ndgi_box *row, int64_t i) {
  const ndgi_plan *plan = task->plan;
  int64_t offset = offset_at(plan, row, DATA, i);
  bool filled = false;
  for (const ndgi_operand *op = plan->operand; op < plan->operand + plan->operands; op++) {
    const ndg_dtype dtype = plan->stream[op->stream].tensor->dtype;
    int64_t index = offset_at(plan, row, op->stream, i) + op->shift;
    if (dtype != NDG_IOTA) index = ndgi_read_index(address_in(task, op->stream, index), dtype);
    const int64_t position = ndgi_resolve(&plan->rule, op, index, dtype);
    if (position == REFUSED) {
      task->refused = index;
      return REFUSED;
    }
    filled |= position == FILLED;
    if (!filled) offset += ndgi_offset_of(plan, op, position);
  }
  return filled ? FILLED : offset;
}

static void write_run(ndgi_task *task, ndgi_mover *move, int64_t offset) {
  static const uint32_t here = 0;
  static const uint64_t first = 1;
  task->fills |= offset == FILLED;
  if (task->fill_flags) *task->fill_flags = offset == FILLED;
  if (task->yield == OFFSETS) {
    *(int32_t *)task->out = (int32_t)offset;
  } else if (task->yield == WIDE_OFFSETS) {
    *(double *)task->out = (double)offset;
  } else if (task->yield == BYTES && offset == FILLED) {
    ndgi_fill_runs(task->out, &first, 1, task->width, task->plan->fill);
  } else if (task->yield == BYTES) {
    move(task->out, address_in(task, DATA, offset), &here, 1, task->width);
  }
  advance(task, 1);
}

static bool is_kept(const ndgi_task *task, const ndgi_box *row, int64_t i) {
  const ndgi_plan *plan = task->plan;
  return !plan->masked || ndgi_is_true(address_in(task, MASK, offset_at(plan, row, MASK, i)),
                                       plan->stream[MASK].tensor->dtype);
}

ndg_status ndgi_run_points(ndgi_task *task, const ndgi_box *box) {
  ndgi_mover *const move = ndgi_mover_for(task->width);
  note_method(task->methods, NDG_KERNEL_POINTS);
  ndgi_cursor rows;
  ndgi_cursor_start(&rows, task->plan, box, task->plan->loops - 1, INT64_MAX);
  do {
    for (int64_t i = 0; i < rows.box.count; i++, task->visited++) {
      if (!is_kept(task, &rows.box, i)) continue;
      const int64_t offset = locate(task, &rows.box, i);
      if (offset == REFUSED) return NDG_BAD_INDEX;
      if (task->capacity == 0) return NDG_INPUT_CHANGED;
      write_run(task, move, offset);
    }
  } while (ndgi_cursor_next(&rows, task->plan));
  return NDG_OK;
}
