// Runs a dot product or a search: it loads a group of queries, and goes over the ids for them.
#include "table.h"

// Decodes the `count` entries that the window shows, to a query that has `column` so far.
static void decode_query(ndgi_table_job *table, float *query, size_t column, size_t count) {
  const ndgi_window *window = &table->query;
  if (table->metric == NDG_HAMMING) {
    memcpy((uint8_t *)query + column, window->shown, count);
    return;
  }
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
  ndgi_table_job *table = table_of(job);
  const ndg_tensor *given = table->query.tensor;
  const size_t columns = (size_t)given->shape[given->rank - 1], length = query_length(table);
  const size_t size =
      (size_t)min64(table->query_count - table->queries_done, (int64_t)table->most_queries);
  if (table->loaded == 0) ndgi_fill_floats(table->queries, size * length, 0);
  while (table->loaded < size * columns) {
    const size_t query = table->loaded / columns, column = table->loaded % columns;
    const size_t count = min_size(columns - column, WINDOW_LENGTH);
    const int64_t first = table->queries_done * (int64_t)columns + (int64_t)table->loaded;
    TRY(ndgi_show(&table->query, first, (int64_t)count, &job->report.request));
    float *floats = table->queries + query * length;
    decode_query(table, floats, column, count);
    if (table->normalizes && column + count == columns) ndgi_normalize(floats, columns);
    table->loaded += count;
  }
  table->group_size = table->delivered = size;
  table->has_tiny_entry = false;
  for (size_t i = 0; i < size * length && table->part[VALUES].format->decode == ndgi_decode_int8;
       i++)
    table->has_tiny_entry |=
        table->queries[i] != 0 && __builtin_fabsf(table->queries[i]) < 0x1p-100F;
  ndgi_fill_floats(table->row, 16, 0);  // the padding of a short row
  if (table->task == NEAREST) ndgi_begin_searches(job);
  return NDG_OK;
}

// Asks the host to take one query's scores for the batch.
static ndg_status deliver_scores(ndg_job *job) {
  ndgi_table_job *table = table_of(job);
  const size_t query = table->delivered++;
  const int64_t picks = (int64_t)table->batch.picks, width = sizeof(float);
  const int64_t line = (table->queries_done + (int64_t)query) * table->id_count;
  return ndgi_deliver(&job->report.request, table->finished + query * BATCH_LENGTH,
                      (line + table->ids_done - picks) * width, picks * width, false);
}

// Writes the batch's scores for each query of the group, `stride` floats apart.
static void score_batch(ndgi_table_job *table, float *out, size_t stride) {
  ndgi_chunk chunk;
  for (size_t first = 0; first < table->batch.picks; first += CHUNK_LENGTH) {
    ndgi_begin_chunk(table, first, &chunk);
    ndgi_score_chunk(table, &chunk, 0, table->group_size, out + first, stride);
  }
}

static void end_group(ndgi_table_job *table) {
  if (table->task == NEAREST) ndgi_end_searches(table);
  table->queries_done += (int64_t)table->group_size;
  table->outputs_done = 0;
  if (!table->search.has_own_lists) table->ids_done = 0;
  table->loaded = table->group_size = 0;
}

ndg_status ndgi_step_queries(ndg_job *job) {
  ndgi_table_job *table = table_of(job);
  while (table->queries_done < table->query_count) {
    if (table->group_size == 0) TRY(load_queries(job));
    if (table->delivered < table->group_size) return deliver_scores(job);
    if (table->outputs_done == table->output_count) {
      end_group(table);
      if (table->task == NEAREST && job->delivers && table->queries_done == table->query_count)
        return ndgi_deliver(&job->report.request, table->search.rows, 0, bytes_to_deliver(job),
                            true);
      continue;
    }
    const int64_t first = table->queries_done * table->id_count + table->outputs_done;
    TRY(ndgi_next_batch(job));
    if (table->task == NEAREST) {
      ndgi_search_batch(table);
    } else if (job->out) {
      score_batch(table, (float *)job->out + first, (size_t)table->id_count);
    } else {
      score_batch(table, table->finished, BATCH_LENGTH);
      table->delivered = 0;
    }
  }
  return NDG_OK;
}
