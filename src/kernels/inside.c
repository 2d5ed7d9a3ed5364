// The kernel for the commonest case: one list of indices, all inside the axis. No mode changes
// those, so they are only checked and scaled. At the first that is not, the general kernel takes
// over.
#include "../base/simd.h"
#include "../microkernels/move.h"
#include "../microkernels/pick.h"
#include "../plan/resolve.h"
#include "kernels.h"

// The picker for a list of indices or of tuples, if there is one.
static ndgi_picker *picker_for(const ndgi_task *task) {
  const ndgi_plan *plan = task->plan;
  const ndgi_operand *op = plan->operand;
  const ndgi_stream *indices = &plan->stream[op->stream];
  const int64_t step = indices->step[plan->loops - 1];
  const bool are_words = indices->tensor->dtype >= NDG_INT32 && step <= 8 &&
                         (plan->operands == 1 || (op[1].stream == op->stream && op[1].shift == 4));
  return task->yield == BYTES && are_words ? ndgi_picker_for(task->width, step == 8) : NULL;
}

bool ndgi_inside_suits(const ndgi_task *task, const ndgi_box *box) {
  const ndgi_plan *plan = task->plan;
  if (plan->operands == 0 || plan->masked || !ndgi_blocks_suit(task, box)) return false;
  const ndgi_stream *indices = &plan->stream[plan->operand->stream];
  const ndg_dtype dtype = indices->tensor->dtype;
  const int inner = plan->loops - 1;
  // The general kernel resolves indices once for all the rows that share them.
  const bool is_list =
      box->level == inner || (plan->extent[inner] >= BLOCK && !moves_only_data(plan, inner - 1));
  return is_list && dtype != NDG_IOTA && plan->stream[DATA].step[inner] == 0 &&
         indices->step[inner] == plan->operands * (int64_t)dtype_bytes(dtype) &&
         (plan->operands == 1 || picker_for(task));
}

// Returns whether every index is below `size`. Unless `offsets` is NULL, it also writes theirs.
SPECIALISED bool scale(const int32_t *indices, size_t count, uint32_t size, uint32_t stride,
                       uint32_t origin, uint32_t *offsets) {
  const v128_t strides = wasm_i32x4_splat((int32_t)stride),
               origins = wasm_i32x4_splat((int32_t)origin);
  v128_t highest = wasm_i32x4_splat(0);
  for (size_t i = 0; i < count; i += 16) {
    v128_t held[4];
    UNROLLED
    for (size_t v = 0; v < 4; v++) held[v] = wasm_v128_load(indices + i + 4 * v);
    highest = wasm_u32x4_max(highest, wasm_u32x4_max(wasm_u32x4_max(held[0], held[1]),
                                                     wasm_u32x4_max(held[2], held[3])));
    UNROLLED
    for (size_t v = 0; v < 4; v++) {
      if (offsets)
        wasm_v128_store(offsets + i + 4 * v,
                        wasm_i32x4_add(wasm_i32x4_mul(held[v], strides), origins));
    }
  }
  return !wasm_v128_any_true(wasm_u32x4_ge(highest, wasm_i32x4_splat((int32_t)size)));
}

// Runs a block of points, a multiple of 16, and returns how many: none if one is outside the axis.
HOT size_t run_block(const ndgi_task *task, const ndgi_box *row) {
  const ndgi_operand *op = task->plan->operand;
  const ndg_dtype dtype = task->plan->stream[op->stream].tensor->dtype;
  const uint8_t *first = address_in(task, op->stream, row->origin[op->stream] + op->shift);
  const uint8_t *data = task->yield == BYTES ? address_in(task, DATA, row->origin[DATA]) : NULL;
  const uint32_t size = (uint32_t)op->size, stride = (uint32_t)op->stride;
  ndgi_picker *const pick = picker_for(task);
  if (pick) {
    ndgi_picks picks = {data, first, {size, 1}, {stride, 0}};
    if (task->plan->operands == 2) {
      picks.size[1] = (uint32_t)op[1].size;
      picks.stride[1] = (uint32_t)op[1].stride;
    }
    return pick(task->out, &picks, (size_t)row->count);
  }

  const size_t count = (size_t)min64(row->count / 16 * 16, BLOCK);
  _Alignas(16) int32_t spare[BLOCK];
  const int32_t *indices =
      ndgi_words((ndgi_indices){first, dtype, dtype_bytes(dtype), count}, spare);
  if (indices == NULL) return 0;
  if (task->yield == NOTHING) return scale(indices, count, size, 0, 0, NULL) ? count : 0;

  const bool moves = task->yield == BYTES;
  uint32_t *offsets = moves ? (uint32_t *)spare : (uint32_t *)task->out;
  __builtin_assume(offsets != NULL);
  if (!scale(indices, count, size, stride, moves ? 0 : (uint32_t)row->origin[DATA], offsets))
    return 0;
  if (moves) ndgi_mover_for(task->width)(task->out, data, offsets, count, task->width);
  return count;
}

ndg_status ndgi_run_inside(ndgi_task *task, const ndgi_box *box) {
  const ndgi_plan *plan = task->plan;
  const int stream = plan->operand->stream, inner = plan->loops - 1;
  ndgi_cursor rows;
  ndgi_cursor_start(&rows, plan, box, inner, INT64_MAX);
  do {
    ndgi_box rest;
    rest.level = inner;
    rest.count = rows.box.count;
    rest.origin[DATA] = rows.box.origin[DATA];
    for (int s = DATA + 1; s < plan->streams; s++) rest.origin[s] = rows.box.origin[s];
    for (size_t done; rest.count >= 16 && (done = run_block(task, &rest)) > 0;) {
      note_method(task->methods, NDG_KERNEL_INSIDE);
      advance(task, done);
      task->visited += (int64_t)done;
      rest.origin[stream] += (int64_t)done * plan->stream[stream].step[inner];
      rest.count -= (int64_t)done;
    }
    if (rest.count > 0) TRY((rest.count < 16 ? ndgi_run_points : ndgi_run_blocks)(task, &rest));
  } while (ndgi_cursor_next(&rows, plan));
  return NDG_OK;
}
