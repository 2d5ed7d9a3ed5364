// Runs a job on a table, a batch at a time.
#include "../formats/decode.h"
#include "../formats/floats.h"
#include "../job/job.h"

static void start(ndg_job *job) {
  ndgi_table_job *table = &job->table;
  table->ids_done = table->outputs_done = table->counted = table->queries_done = 0;
  table->loaded = table->delivered = table->group_size = 0;
  table->has_batch = table->gathering = false;
  table->parts_staged = 0;
  table->fill = is_short_float(job->report.dtype)
                    ? ndgi_load_short_float(job->fill, job->report.dtype)
                    : *(const float *)job->fill;
  if (job->report.count == 0) {
    // The ids are still judged, and an empty bag needs no visit.
    table->output_count = table->id_count;
    if (table->task == POOL) table->task = EMBED;
    table->most_picks = table->most_outputs = BATCH_LENGTH;
    return;
  }
  ndgi_room extra = {job->extra, job->report.extra_bytes};
  ndgi_cut_buffers(table, extra.bytes > 0 ? &extra : &job->route.slab);
  if (job->out && job->report.dtype == NDG_FLOAT32) table->most_outputs = BATCH_LENGTH;
  ndgi_choose_sources(job);
}

static ndg_status next_batch(ndg_job *job) {
  ndgi_table_job *table = &job->table;
  if (!table->has_batch) TRY(ndgi_read_batch(job));
  table->has_batch = true;
  if (job->report.count > 0) TRY(ndgi_stage_batch(job));
  table->has_batch = false;
  table->outputs_done += (int64_t)table->batch.outputs;
  return NDG_OK;
}

// Writes the rows of the result that the batch finishes.
static void write_rows(ndg_job *job, float *out) {
  ndgi_table_job *table = &job->table;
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
      ndgi_fill_floats(out, columns, table->fill);
      continue;
    }
    if (table->normalizes) ndgi_normalize(out, columns);
  }
  if (table->task == POOL) ndgi_add_to_bag(table, pick, batch->picks);
}

static ndg_status step_rows(ndg_job *job) {
  ndgi_table_job *table = &job->table;
  const bool rounds = is_short_float(job->report.dtype);
  const int64_t row_bytes = table->columns * (int64_t)dtype_bytes(job->report.dtype);
  while (table->outputs_done < table->output_count) {
    const int64_t offset = table->outputs_done * row_bytes;
    TRY(next_batch(job));
    const size_t outputs = table->batch.outputs;
    if (job->report.count == 0) continue;
    uint8_t *out = job->out ? job->out + offset : (uint8_t *)table->finished;
    write_rows(job, rounds ? table->finished : (float *)out);
    if (rounds)
      ndgi_to_short_floats(table->finished, outputs * (size_t)table->columns, out,
                           job->report.dtype);
    if (job->out || outputs == 0) continue;
    return ndgi_deliver(&job->report.request, out, offset, (int64_t)outputs * row_bytes,
                        table->outputs_done == table->output_count);
  }
  return NDG_OK;
}

// Decodes the `count` entries that the window shows, to a query that has `column` so far.
static void decode_query(ndgi_table_job *table, float *query, size_t column, size_t count) {
  const ndgi_window *window = &table->query;
  if (!table->normalizes || window->tensor->dtype != NDG_FLOAT64) {
    ndgi_decode(ndg_format_at(window->tensor->dtype), window->shown, count, query + column);
    return;
  }
  const double before = column > 0 ? table->unit : GREATEST_UNIT;
  table->unit = ndgi_unit_for(window->shown, count, before);
  ndgi_rescale(query, column, table->unit / before);
  ndgi_narrow(window->shown, count, table->unit, query + column);
}

// Decodes the next group of queries.
static ndg_status load_queries(ndg_job *job) {
  ndgi_table_job *table = &job->table;
  const size_t columns = (size_t)table->columns, length = query_length(table);
  const size_t size =
      (size_t)min64(table->query_count - table->queries_done, (int64_t)table->most_queries);
  if (table->loaded == 0) ndgi_fill_floats(table->queries, size * length, 0);
  while (table->loaded < size * columns) {
    const size_t query = table->loaded / columns, column = table->loaded % columns;
    const size_t count = min_size(columns - column, WINDOW_LENGTH);
    const int64_t first = table->queries_done * table->columns + (int64_t)table->loaded;
    TRY(ndgi_show(&table->query, first, (int64_t)count, &job->report.request));
    float *floats = table->queries + query * length;
    decode_query(table, floats, column, count);
    if (table->normalizes && column + count == columns) ndgi_normalize(floats, columns);
    table->loaded += count;
  }
  table->group_size = table->delivered = size;
  return NDG_OK;
}

// Asks the host to take one query's scores for the batch.
static ndg_status deliver_scores(ndg_job *job) {
  ndgi_table_job *table = &job->table;
  const size_t query = table->delivered++;
  const int64_t picks = (int64_t)table->batch.picks, width = sizeof(float);
  const int64_t line = (table->queries_done + (int64_t)query) * table->id_count;
  return ndgi_deliver(&job->report.request, table->finished + query * BATCH_LENGTH,
                      (line + table->ids_done - picks) * width, picks * width, false);
}

static ndg_status step_scores(ndg_job *job) {
  ndgi_table_job *table = &job->table;
  while (table->queries_done < table->query_count) {
    if (table->group_size == 0) TRY(load_queries(job));
    if (table->delivered < table->group_size) return deliver_scores(job);
    if (table->outputs_done == table->output_count) {
      table->queries_done += (int64_t)table->group_size;
      table->ids_done = table->outputs_done = 0;
      table->loaded = table->group_size = 0;
      continue;
    }
    const int64_t first = table->queries_done * table->id_count + table->outputs_done;
    TRY(next_batch(job));
    if (job->out) {
      ndgi_score_batch(table, (float *)job->out + first, (size_t)table->id_count);
    } else {
      ndgi_score_batch(table, table->finished, BATCH_LENGTH);
      table->delivered = 0;
    }
  }
  return NDG_OK;
}

static ndg_status step(ndg_job *job) {
  return job->table.task == DOT && job->report.count > 0 ? step_scores(job) : step_rows(job);
}

const ndgi_runner ndgi_table_runner = {start, step};
