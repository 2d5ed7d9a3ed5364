// Reads ids, with their weights, mask and bags, into a batch of row numbers.
#include "../base/mask.h"
#include "../plan/resolve.h"
#include "table.h"

SPECIALISED int64_t integer_at(const ndgi_window *window, size_t i) {
  const ndg_dtype dtype = window->tensor->dtype;
  if (dtype == NDG_INT32) return ((const int32_t *)window->shown)[i];
  return ndgi_read_index(window->shown + i * dtype_bytes(dtype), dtype);
}

// The id at which the batch's bag `i` ends.
static int64_t end_of_bag(const ndgi_table_job *table, size_t i) {
  const int64_t next = table->outputs_done + (int64_t)i + 1;
  if (next == table->output_count) return table->id_count;
  if (table->offsets.tensor) return integer_at(&table->offsets, i + 1);
  return next * (table->id_count / table->output_count);
}

// Finds the bags that end within `*count` ids. If there are too many, lowers the count to theirs.
static ndg_status find_bags(ndgi_table_job *table, size_t most_bags, size_t *count) {
  ndgi_batch *batch = &table->batch;
  int64_t start = table->ids_done;
  if (table->offsets.tensor && table->outputs_done == 0 && integer_at(&table->offsets, 0) != 0) {
    return NDG_INPUT_CHANGED;
  }
  for (batch->outputs = 0; batch->outputs < most_bags; batch->outputs++) {
    const int64_t end = end_of_bag(table, batch->outputs);
    if (end < start || end > table->id_count) return NDG_INPUT_CHANGED;
    if (end - table->ids_done > (int64_t)*count) return NDG_OK;
    batch->ends[batch->outputs] = (uint16_t)(end - table->ids_done);
    start = end;
  }
  *count = (size_t)(start - table->ids_done);
  return NDG_OK;
}

// Copies int32 ids, or writes generated ones, in fours, for as long as they are rows of the table.
// Returns how many it has done.
HOT size_t copy_inside(ndgi_table_job *table, size_t count) {
  const ndg_tensor *ids = table->ids.tensor;
  const int64_t first = ids->offset + table->ids_done;
  const bool generates = ids->dtype == NDG_IOTA && first >= 0 && first < table->rows;
  if (table->rule.ignores || (ids->dtype != NDG_INT32 && !generates)) return 0;
  const int32_t *given = (const int32_t *)table->ids.shown;
  const v128_t rows = wasm_i32x4_splat((int32_t)table->rows), step = WORDS_OF(4);
  v128_t next = wasm_i32x4_add(wasm_i32x4_splat((int32_t)first), wasm_i32x4_make(0, 1, 2, 3));
  size_t i = 0;
  for (; i + 4 <= count; i += 4, next = wasm_i32x4_add(next, step)) {
    const v128_t four = generates ? next : wasm_v128_load(given + i);
    if (!wasm_i32x4_all_true(wasm_u32x4_lt(four, rows))) break;
    wasm_v128_store(table->batch.rows + i, four);
  }
  return i;
}

HOT ndg_status resolve_ids(ndg_job *job, size_t count) {
  ndgi_table_job *table = table_of(job);
  const ndg_tensor *ids = table->ids.tensor;
  const ndgi_operand rows = {.length = table->rows, .size = table->rows};
  const ndgi_window *mask = &table->mask;
  uint8_t spare[BATCH_LENGTH];
  const uint8_t *kept =
      mask->shown ? ndgi_truths(mask->shown, mask->tensor->dtype, count, spare) : NULL;
  table->batch.picks = count;
  const int64_t first = ids->offset + table->ids_done;
  for (size_t i = kept ? 0 : copy_inside(table, count); i < count; i++) {
    const int64_t id = ids->dtype == NDG_IOTA ? first + (int64_t)i : integer_at(&table->ids, i);
    const int64_t row =
        kept && !kept[i] ? FILLED : ndgi_resolve_quickly(&table->rule, &rows, id, ids->dtype);
    if (row == REFUSED)
      return ndgi_refuse(&job->report, ids, table->ids_done + (int64_t)i, id, table->rows);
    table->batch.rows[i] = (int32_t)row;
  }
  return NDG_OK;
}

// Closes the gaps that filled ids leave in the bags.
static void drop_skipped(ndgi_batch *batch) {
  size_t kept = 0;
  for (size_t bag = 0, i = 0; bag <= batch->outputs; bag++) {
    for (const size_t end = bag < batch->outputs ? batch->ends[bag] : batch->picks; i < end; i++) {
      batch->rows[kept] = batch->rows[i];
      batch->weights[kept] = batch->weights[i];
      kept += batch->rows[i] >= 0;
    }
    if (bag < batch->outputs) batch->ends[bag] = (uint16_t)kept;
  }
  batch->picks = kept;
}

static void read_weights(ndgi_table_job *table, size_t count) {
  const ndgi_window *weights = &table->weights;
  if (weights->shown == NULL) {
    ndgi_fill_floats(table->batch.weights, count, 1);
  } else {
    ndgi_decode(ndg_format_at(weights->tensor->dtype), weights->shown, count, table->batch.weights);
  }
}

ndg_status ndgi_read_batch(ndg_job *job) {
  ndgi_table_job *table = table_of(job);
  ndg_request *request = &job->report.request;
  const bool pools = table->task == POOL;
  const int64_t outputs_left = table->output_count - table->outputs_done;
  const int64_t outputs = min64(outputs_left, (int64_t)table->most_outputs);
  const int64_t ids_left = pools ? table->id_count - table->ids_done : outputs;
  size_t count = (size_t)min64(ids_left, (int64_t)table->most_picks);
  TRY(ndgi_show(&table->ids, table->ids_done, (int64_t)count, request));
  TRY(ndgi_show(&table->mask, table->ids_done, (int64_t)count, request));
  table->batch.outputs = count;
  if (pools) {
    TRY(ndgi_show(&table->weights, table->ids_done, (int64_t)count, request));
    TRY(ndgi_show(&table->offsets, table->outputs_done, min64(outputs + 1, outputs_left), request));
    TRY(find_bags(table, (size_t)outputs, &count));
    read_weights(table, count);
  }
  TRY(resolve_ids(job, count));
  if (pools) drop_skipped(&table->batch);
  const ndgi_batch *batch = &table->batch;
  table->batch.is_dense =
      batch->picks > 0 && (uint64_t)((int64_t)batch->rows[batch->picks - 1] - batch->rows[0]) <
                              2 * (uint64_t)batch->picks;
  table->ids_done += (int64_t)count;
  return NDG_OK;
}
