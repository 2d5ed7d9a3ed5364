// The general SIMD kernel. A block spans as many inner loops as fit, so short ones cost no more
// than long ones.
#include "../base/mask.h"
#include "../microkernels/move.h"
#include "../plan/resolve.h"
#include "kernels.h"

typedef struct {
  ndgi_task *task;
  ndgi_cursor cursor;
  size_t count;  // of points in the current block
  ndgi_mover *move;
  bool even[MAX_STREAMS];
  _Alignas(16) uint32_t pattern[BLOCK];  // the data's offsets before any index is added

  // The last block resolved. Outer loops that do not move the indices reuse it.
  size_t resolved;
  int64_t resolved_at[MAX_STREAMS];
  const uint32_t *offsets;
  uint64_t filled[BLOCK / 64];
  _Alignas(16) uint32_t sums[2][BLOCK];

  // For a stream that has to be collected before it is read.
  int laid_out;
  _Alignas(16) uint32_t layout[BLOCK];
  _Alignas(16) uint8_t collected[BLOCK * 16];
} blocks;

bool ndgi_blocks_suit(const ndgi_task *task, const ndgi_box *box) {
  (void)box;
  const ndgi_plan *plan = task->plan;
  if (task->yield == WIDE_OFFSETS) return false;
  for (const ndgi_operand *op = plan->operand; op < plan->operand + plan->operands; op++) {
    if (!ndgi_resolves_in_lanes(&plan->rule, op)) return false;
  }
  return true;
}

static int64_t inner_step(const ndgi_plan *plan, int stream) {
  return plan->stream[stream].step[plan->loops - 1];
}

static const uint32_t *layout_of(blocks *b, int stream) {
  // A shorter block's layout is a prefix of a full one's, so only a full one is remembered.
  if (b->laid_out != stream) ndgi_lay_out(b->task->plan, &b->cursor.box, stream, b->layout);
  if (b->laid_out != stream) b->laid_out = b->cursor.box.count == b->cursor.chunk ? stream : -1;
  return b->layout;
}

// The block's elements of a stream, next to one another.
static const uint8_t *adjacent(blocks *b, int stream, int64_t shift) {
  const ndgi_plan *plan = b->task->plan;
  const size_t width = dtype_bytes(plan->stream[stream].tensor->dtype);
  const uint8_t *first = address_in(b->task, stream, b->cursor.box.origin[stream] + shift);
  if (b->even[stream] && inner_step(plan, stream) == (int64_t)width) return first;
  ndgi_mover_for(width)(b->collected, first, layout_of(b, stream), b->count, width);
  return b->collected;
}

// Writes the indices of an NDG_IOTA stream, unless one does not fit in an int32_t.
static bool generate(blocks *b, const ndgi_operand *op, uint32_t *restrict indices) {
  int64_t low = 0, high = 0;
  ndgi_box_span(b->task->plan, &b->cursor.box, op->stream, &low, &high);
  if (low < INT32_MIN || high > INT32_MAX) return false;
  const uint32_t *layout = layout_of(b, op->stream);
  const uint32_t first = (uint32_t)(b->cursor.box.origin[op->stream] + op->shift);
  ndgi_copy_shifted(indices, layout, b->count, first);
  return true;
}

static bool find_indices(blocks *b, const ndgi_operand *op, ndgi_indices *indices) {
  const ndg_dtype dtype = b->task->plan->stream[op->stream].tensor->dtype;
  const int64_t step = inner_step(b->task->plan, op->stream);
  if (dtype == NDG_IOTA) {
    *indices = (ndgi_indices){b->collected, NDG_INT32, 4, b->count};
    return generate(b, op, (uint32_t *)b->collected);
  }
  if (b->even[op->stream] && reads_in_place(dtype, step)) {
    const int64_t offset = b->cursor.box.origin[op->stream] + op->shift;
    *indices =
        (ndgi_indices){address_in(b->task, op->stream, offset), dtype, (size_t)step, b->count};
  } else {
    *indices =
        (ndgi_indices){adjacent(b, op->stream, op->shift), dtype, dtype_bytes(dtype), b->count};
  }
  return true;
}

// Sets `offsets` and `filled`, or returns false for a block that needs the scalar kernel.
static bool resolve(blocks *b) {
  const ndgi_plan *plan = b->task->plan;
  bool known = b->count <= b->resolved;
  for (int s = DATA + 1 + plan->masked; s < plan->streams; s++) {
    known = known && b->resolved_at[s] == b->cursor.box.origin[s];
    b->resolved_at[s] = b->cursor.box.origin[s];
  }
  if (known) return true;

  b->resolved = 0;
  b->offsets = b->pattern;
  memset(b->filled, 0, sizeof b->filled);
  for (int i = 0; i < plan->operands; i++) {
    const ndgi_operand *op = &plan->operand[i];
    ndgi_indices indices;
    if (!find_indices(b, op, &indices) ||
        !ndgi_resolve_block(&plan->rule, op, indices, b->offsets, b->sums[i % 2],
                            (uint8_t *)b->filled)) {
      return false;
    }
    b->offsets = b->sums[i % 2];
  }
  b->resolved = b->count;
  return true;
}

static void write_runs(blocks *b, const uint32_t *offsets, size_t count) {
  static const uint8_t minus_ones[16] = {255, 255, 255, 255, 255, 255, 255, 255,
                                         255, 255, 255, 255, 255, 255, 255, 255};
  ndgi_task *task = b->task;
  const int64_t origin = b->cursor.box.origin[DATA];
  if (task->yield == BYTES) {
    b->move(task->out, address_in(task, DATA, origin), offsets, count, task->width);
  } else {
    ndgi_copy_shifted((uint32_t *)task->out, offsets, count, (uint32_t)origin);
  }
  if (task->plan->rule.mode == NDG_FILL) {
    const uint8_t *fill = task->yield == BYTES ? task->plan->fill : minus_ones;
    task->fills |= ndgi_fill_runs(task->out, b->filled, count, task->width, fill);
    if (task->fill_flags) ndgi_fill_runs(task->fill_flags, b->filled, count, 1, minus_ones);
  }
}

// Masked plans have no operand that can be filled, so `filled` needs no packing.
static void write_kept_runs(blocks *b, const uint8_t *truths, size_t kept) {
  ndgi_task *task = b->task;
  const ndgi_plan *plan = task->plan;
  if (task->yield == BYTES && plan->operands == 0 && b->even[DATA] && packs_width(plan->run) &&
      inner_step(plan, DATA) == plan->run) {
    const uint8_t *items = address_in(task, DATA, b->cursor.box.origin[DATA]);
    ndgi_pack(task->out, (size_t)task->capacity, items, truths, b->count, task->width);
    return;
  }
  uint32_t offsets[BLOCK];
  ndgi_pack((uint8_t *)offsets, BLOCK, (const uint8_t *)b->offsets, truths, b->count, 4);
  write_runs(b, offsets, kept);
}

static ndg_status run_block(blocks *b) {
  ndgi_task *task = b->task;
  const ndgi_plan *plan = task->plan;
  if (!resolve(b)) return ndgi_run_points(task, &b->cursor.box);

  note_method(task->methods, NDG_KERNEL_BLOCKS);
  size_t kept = b->count;
  if (plan->masked) {
    uint8_t spare[BLOCK];
    const ndg_dtype dtype = plan->stream[MASK].tensor->dtype;
    const uint8_t *truths = ndgi_truths(adjacent(b, MASK, 0), dtype, b->count, spare);
    kept = ndgi_count_true(truths, b->count);
    if ((int64_t)kept > task->capacity) return NDG_INPUT_CHANGED;
    if (task->yield != NOTHING) write_kept_runs(b, truths, kept);
  } else if (task->yield != NOTHING) {
    write_runs(b, b->offsets, kept);
  }
  advance(task, kept);
  task->visited += (int64_t)b->count;
  return NDG_OK;
}

ndg_status ndgi_run_blocks(ndgi_task *task, const ndgi_box *box) {
  const ndgi_plan *plan = task->plan;
  blocks b;
  b.task = task;
  b.move = ndgi_mover_for(task->width);
  b.resolved = 0;
  b.laid_out = -1;
  ndgi_cursor_fit(&b.cursor, plan, box, BLOCK, NULL);
  ndgi_lay_out(plan, &b.cursor.box, DATA, b.pattern);
  for (int s = 0; s < plan->streams; s++) b.even[s] = ndgi_is_even(plan, &b.cursor.box, s);
  do {
    b.count = (size_t)box_points(plan, &b.cursor.box);
    const ndg_status status = run_block(&b);
    if (status != NDG_OK) return status;
  } while (ndgi_cursor_next(&b.cursor, plan));
  return NDG_OK;
}
