// Runs a job on a table, a batch at a time.
#include "../formats/cast.h"
#include "../lower/lower.h"
#include "table.h"

static bool converts(const ndg_job *job) { return job->report.dtype != NDG_FLOAT32; }

static void reserve_rows(ndg_job *job, ndgi_scratch *scratch) {
  ndgi_table_job *table = table_of(job);
  const int64_t double_bytes = table->columns * (int64_t)sizeof(double);
  if (table->task == POOL) {
    const bool may_carry =
        table->id_count > BAG_STRETCH && table->reduction != NDG_MAX && !keeps_direction(table);
    table->doubles = ndgi_allocate(scratch, keeps_direction(table) ? 2 * double_bytes : 0);
    table->carried = ndgi_allocate(scratch, may_carry ? double_bytes : 0);
  }
  if (!job->delivers && !converts(job)) return;
  table->most_outputs = (size_t)min64(table->output_count, BATCH_LENGTH);
  const int64_t bytes =
      ndgi_fit_rows(table->columns * (int64_t)sizeof(float), &table->most_outputs);
  table->finished = ndgi_allocate_for_delivery(scratch, bytes);
  if (!job->delivers || !converts(job)) return;
  const int64_t count = (int64_t)table->most_outputs * table->columns;
  table->converted =
      ndgi_allocate_for_delivery(scratch, count * (int64_t)dtype_bytes(job->report.dtype));
}

static void reserve_scores(ndg_job *job, int64_t query_bytes, ndgi_scratch *scratch) {
  ndgi_table_job *table = table_of(job);
  const bool searches = table->task == NEAREST;
  table->most_queries =
      (size_t)min64(table->query_count, table->search.has_own_lists ? 1 : MOST_QUERIES);
  table->queries = ndgi_allocate(scratch, ndgi_fit_rows(query_bytes, &table->most_queries));
  if (searches) ndgi_reserve_search(job, scratch);
  const int64_t scores = searches ? CHUNK_LENGTH : job->delivers ? BATCH_LENGTH : 0;
  table->finished = ndgi_allocate_for_delivery(
      scratch, (int64_t)table->most_queries * scores * (int64_t)sizeof(float));
  // A dot product reads 16 columns from the start of the last row too.
  const int64_t short_bytes = CHUNK_LENGTH * table->part[VALUES].row_bytes + query_bytes;
  table->short_rows = ndgi_allocate(scratch, table->columns < 16 ? short_bytes : 0);
}

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  ndgi_table_job *table = table_of(job);
  ndgi_window *const windows[] = {&table->ids, &table->offsets, &table->weights, &table->mask,
                                  &table->query};
  for (size_t i = 0; i < sizeof windows / sizeof(ndgi_window *); i++)
    ndgi_reserve_window(windows[i], scratch);
  table->most_picks = table->most_outputs = BATCH_LENGTH;
  if (job->report.count == 0) return;
  ndgi_reserve_stages(table, scratch);
  // A dot product reads at least 16 floats.
  const int64_t row_bytes = max64(table->columns, 16) * (int64_t)sizeof(float);
  table->row = ndgi_allocate(scratch, table->task == EMBED ? 0 : row_bytes);
  if (table->task >= DOT) {
    reserve_scores(job, row_bytes, scratch);
  } else {
    reserve_rows(job, scratch);
  }
}

static void start(ndg_job *job) {
  ndgi_table_job *table = table_of(job);
  table->ids_done = table->outputs_done = table->counted = table->queries_done = 0;
  table->loaded = table->delivered = table->group_size = 0;
  table->has_batch = table->is_part_begun = false;
  table->parts_staged = 0;
  table->verdict = NDG_OK;
  table->only_judges = job->report.count == 0;
  if (table->only_judges) {
    // As if each id gave a row, so that an empty bag needs no visit.
    table->output_count = table->id_count;
    table->task = EMBED;
  } else {
    ndgi_choose_sources(job);
  }
}

ndg_status ndgi_next_batch(ndg_job *job) {
  ndgi_table_job *table = table_of(job);
  if (!table->has_batch) TRY(ndgi_read_batch(job));
  table->has_batch = true;
  if (!table->only_judges) TRY(ndgi_stage_batch(job));
  table->has_batch = false;
  table->outputs_done += (int64_t)table->batch.outputs;
  return NDG_OK;
}

// Writes the rows of the result that the batch finishes, as float32. One that is filled is zeros.
static void write_rows(ndgi_table_job *table, float *out) {
  const ndgi_batch *batch = &table->batch;
  const size_t columns = (size_t)table->columns;
  size_t pick = 0;
  for (size_t i = 0; i < batch->outputs; i++, out += columns) {
    if (table->task == POOL) {
      ndgi_add_to_bag(table, pick, batch->ends[i]);
      ndgi_finish_bag(table, out);
      pick = batch->ends[i];
    } else if (batch->rows[i] >= 0) {
      ndgi_decode_row(table, i, out);
    } else {
      ndgi_fill_floats(out, columns, 0);
      continue;
    }
    if (table->normalizes) ndgi_normalize(out, columns);
  }
  if (table->task == POOL) ndgi_add_to_bag(table, pick, batch->picks);
}

// Writes the fill value, an element of `width` bytes, through the rows of the ids that are filled.
static void write_fills(const ndgi_table_job *table, uint8_t *out, size_t width) {
  const size_t row_bytes = (size_t)table->columns * width;
  for (size_t i = 0; i < table->batch.outputs; i++, out += row_bytes) {
    if (table->batch.rows[i] >= 0) continue;
    memcpy(out, table->rule.fill, width);
    repeat_start(out, width, row_bytes);
  }
}

// Writes the batch's part of the result, which starts at element `first`, to `out`.
static ndg_status finish_rows(ndg_job *job, int64_t first, uint8_t *out) {
  ndgi_table_job *table = table_of(job);
  const ndg_dtype dtype = job->report.dtype;
  write_rows(table, converts(job) ? table->finished : (float *)out);
  if (converts(job)) {
    const ndgi_numbers floats = {(const uint8_t *)table->finished, NDG_FLOAT32,
                                 table->batch.outputs * (size_t)table->columns};
    TRY(ndgi_check_fit(floats, dtype, first, &job->report.bad_value));
    ndgi_cast(floats, out, dtype);
  }
  if (table->task == EMBED) write_fills(table, out, dtype_bytes(dtype));
  return NDG_OK;
}

static ndg_status step_rows(ndg_job *job) {
  ndgi_table_job *table = table_of(job);
  const int64_t width = (int64_t)dtype_bytes(job->report.dtype);
  while (table->outputs_done < table->output_count) {
    const int64_t outputs_before = table->outputs_done;
    TRY(ndgi_next_batch(job));
    if (table->only_judges) continue;
    const int64_t first = outputs_before * table->columns;
    const int64_t bytes = (int64_t)table->batch.outputs * table->columns * width;
    uint8_t *out = !job->delivers  ? job->out + first * width
                   : converts(job) ? table->converted
                                   : (uint8_t *)table->finished;
    table->verdict = finish_rows(job, first, out);
    table->only_judges = table->verdict != NDG_OK;
    if (table->only_judges || !job->delivers || bytes == 0) continue;
    return ndgi_deliver(&job->report.request, out, first * width, bytes,
                        table->outputs_done == table->output_count);
  }
  return table->verdict;
}

static ndg_status step(ndg_job *job) {
  return table_of(job)->task >= DOT ? ndgi_step_queries(job) : step_rows(job);
}

static ndg_status convert(ndg_job *job, ndg_dtype dtype) {
  const ndg_status status =
      table_of(job)->task >= DOT ? NDG_BAD_ARGUMENT : ndgi_end_as(&job->plan, &job->report, dtype);
  return ndgi_described(job, &ndgi_table_family, status);
}

const ndgi_family ndgi_table_family = {
    .state_bytes = sizeof(ndgi_table_job),
    .reserve = reserve,
    .start = start,
    .step = step,
    .slab_to_borrow = ndgi_slab_for_table,
    .convert = convert,
};
