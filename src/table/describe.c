// Describes the operations on a table. Their plan only counts the result's axes, and is never run.
#include "../lower/lower.h"
#include "table.h"

static ndg_status set_part(ndg_job *job, int part, const ndg_tensor *matrix, size_t format) {
  TRY(ndgi_check_view(&job->report, matrix));
  REQUIRE_ARGUMENT(matrix->rank == 2 && is_real(matrix->dtype) && ndg_format_at(format));
  table_of(job)->part[part] = (ndgi_part){
      .tensor = matrix,
      .format = ndg_format_at(format),
      .row_bytes = matrix->shape[1] * (int64_t)dtype_bytes(matrix->dtype),
  };
  return NDG_OK;
}

static ndg_status set_values(ndg_job *job, const ndg_tensor *values, size_t format) {
  ndgi_table_job *table = table_of(job);
  TRY(set_part(job, VALUES, values, format));
  const ndgi_part *part = &table->part[VALUES];
  const int64_t blocks = part->row_bytes / (int64_t)part->format->block_bytes;
  REQUIRE_ARGUMENT(format <= NDG_FLOAT64 ? format == values->dtype
                                         : dtype_bytes(values->dtype) == 1);
  REQUIRE_ARGUMENT(blocks * (int64_t)part->format->block_bytes == part->row_bytes);
  REQUIRE_ARGUMENT(values->shape[0] <= NDG_MAX_TABLE_ROWS);
  table->rows = values->shape[0];
  table->columns = blocks * (int64_t)part->format->block_length;
  return table->columns <= NDG_MAX_SIZE ? NDG_OK : NDG_SIZE_LIMIT;
}

static ndg_status set_factors(ndg_job *job, int part, ndg_factors factors) {
  ndgi_table_job *table = table_of(job);
  table->part[part].tensor = NULL;
  if (factors.matrix == NULL) return NDG_OK;
  TRY(set_part(job, part, factors.matrix, factors.matrix->dtype));
  REQUIRE_ARGUMENT(factors.block_size >= 1 && factors.matrix->shape[0] == table->rows);
  const int64_t block_size = min64(factors.block_size, max64(table->columns, 1));
  REQUIRE_ARGUMENT(factors.matrix->shape[1] >= (table->columns + block_size - 1) / block_size);
  table->part[part].block_size = (size_t)block_size;
  return NDG_OK;
}

// Checks a tensor that is read through a window, if there is one.
static ndg_status open_list(ndg_job *job, ndgi_window *window, const ndg_tensor *list,
                            int64_t length) {
  open_window(window, list);
  if (list == NULL) return NDG_OK;
  TRY(ndgi_check_view(&job->report, list));
  REQUIRE_ARGUMENT(size_of(list) == length && (list->dtype != NDG_IOTA || ndgi_is_row_major(list)));
  return NDG_OK;
}

static ndg_status begin(ndg_job *job, const ndg_table *given, const ndg_tensor *ids,
                        const ndg_rule *rule, bool normalize) {
  ndgi_table_job *table = table_of(job);
  TRY(ndgi_begin(&job->plan, &job->report, &ndgi_no_data, rule));
  TRY(set_values(job, given->values, given->format));
  TRY(set_factors(job, ZERO_POINTS, given->zero_points));
  TRY(set_factors(job, SCALES, given->scales));
  TRY(set_factors(job, BIASES, given->biases));
  TRY(ndgi_check_indices(&job->report, ids));

  table->rule = *rule;
  table->task = EMBED;
  table->search.has_own_lists = false;
  table->normalizes = normalize;
  table->id_count = table->output_count = size_of(ids);
  open_window(&table->offsets, NULL);
  open_window(&table->weights, NULL);
  open_window(&table->mask, NULL);
  open_window(&table->query, NULL);
  return open_list(job, &table->ids, ids, table->id_count);
}

static ndg_status end(ndg_job *job) {
  if (table_of(job)->task < DOT) ndgi_add_axis(&job->plan, &job->report, table_of(job)->columns);
  TRY(ndgi_end_as(&job->plan, &job->report,
                  table_of(job)->task == NEAREST ? NDG_INT32 : NDG_FLOAT32));
  const int64_t width = job->report.count > 0 ? max64(table_of(job)->columns, 1) : 1;
  return ndgi_check_visits(&job->report, (const int64_t[]){table_of(job)->id_count, width}, 2);
}

static void add_axes(ndg_job *job, const ndg_tensor *tensor, int count) {
  for (int axis = 0; axis < count; axis++)
    ndgi_add_axis(&job->plan, &job->report, tensor->shape[axis]);
}

static ndg_status describe_embed(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                                 const ndg_rule *rule, bool normalize) {
  TRY(begin(job, table, ids, rule, normalize));
  add_axes(job, ids, ids->rank);
  return end(job);
}

// Checks the queries, and adds their leading axes.
static ndg_status set_queries(ndg_job *job, const ndg_tensor *query, ndg_metric metric) {
  ndgi_table_job *table = table_of(job);
  const ndgi_part *values = &table->part[VALUES];
  const bool is_bits = metric == NDG_HAMMING;
  TRY(ndgi_check_view(&job->report, query));
  REQUIRE_ARGUMENT(is_real(query->dtype) && query->rank > 0 && (unsigned)metric <= NDG_HAMMING);
  REQUIRE_ARGUMENT(query->shape[query->rank - 1] == (is_bits ? values->row_bytes : table->columns));
  REQUIRE_ARGUMENT(!is_bits || (values->format->decode == ndgi_decode_bit && is_bare(table) &&
                                dtype_bytes(query->dtype) == 1));
  TRY(open_list(job, &table->query, query, size_of(query)));
  TRY(ndgi_check_visits(&job->report, query->shape, query->rank));
  table->metric = metric;
  table->query_count = ndgi_product(query->shape, query->rank - 1);
  add_axes(job, query, query->rank - 1);
  return NDG_OK;
}

static ndg_status describe_dot(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                               const ndg_rule *rule, const ndg_tensor *query, bool normalize) {
  TRY(begin(job, table, ids, rule, normalize));
  TRY(set_queries(job, query, normalize ? NDG_COSINE : NDG_DOT));
  table_of(job)->task = DOT;
  add_axes(job, ids, ids->rank);
  return end(job);
}

static ndg_status describe_nearest(ndg_job *job, const ndg_table *given, const ndg_tensor *ids,
                                   const ndg_tensor *query, int64_t k, ndg_metric metric) {
  ndgi_table_job *table = table_of(job);
  TRY(begin(job, given, ids, &(ndg_rule){.mode = NDG_RAISE}, metric == NDG_COSINE));
  TRY(set_queries(job, query, metric));
  REQUIRE_ARGUMENT(k >= 0);
  TRY(ndgi_check_lists(&job->report, ids, query));
  const int64_t candidates = ids->shape[ids->rank - 1];
  TRY(ndgi_check_visits(&job->report, (const int64_t[]){max64(table->query_count, 0), candidates},
                        2));
  table->task = NEAREST;
  table->output_count = candidates;
  table->search.has_own_lists = ids->rank > 1;
  table->search.k = min64(k, candidates);
  ndgi_add_axis(&job->plan, &job->report, table->search.k);
  return end(job);
}

static ndg_status describe_pool(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                                const ndg_rule *rule, const ndg_bags *bags, bool normalize) {
  TRY(begin(job, table, ids, rule, normalize));
  const int64_t id_count = table_of(job)->id_count;
  REQUIRE_ARGUMENT(bags->count >= 0 && bags->count <= NDG_MAX_SIZE &&
                   (unsigned)bags->reduction <= NDG_MAX);
  REQUIRE_ARGUMENT(bags->count > 0 ? bags->offsets || id_count % bags->count == 0 : id_count == 0);
  TRY(open_list(job, &table_of(job)->offsets, bags->offsets, bags->count));
  TRY(open_list(job, &table_of(job)->weights, bags->weights, id_count));
  REQUIRE_ARGUMENT(!bags->offsets || is_integer(bags->offsets->dtype));
  REQUIRE_ARGUMENT(!bags->weights || is_real(bags->weights->dtype));
  TRY(open_list(job, &table_of(job)->mask, bags->mask, id_count));
  REQUIRE_ARGUMENT(!bags->mask || bags->mask->dtype < NDG_OPAQUE);
  table_of(job)->task = POOL;
  table_of(job)->reduction = bags->reduction;
  table_of(job)->output_count = bags->count;
  ndgi_add_axis(&job->plan, &job->report, bags->count);
  return end(job);
}

ndg_status ndg_embed(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                     const ndg_rule *rule, bool normalize) {
  return ndgi_described(job, &ndgi_table_family, describe_embed(job, table, ids, rule, normalize));
}

ndg_status ndg_dot(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                   const ndg_rule *rule, const ndg_tensor *query, bool normalize) {
  return ndgi_described(job, &ndgi_table_family,
                        describe_dot(job, table, ids, rule, query, normalize));
}

ndg_status ndg_nearest(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                       const ndg_tensor *query, int64_t k, ndg_metric metric) {
  return ndgi_described(job, &ndgi_table_family,
                        describe_nearest(job, table, ids, query, k, metric));
}

ndg_status ndg_pool(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                    const ndg_rule *rule, const ndg_bags *bags, bool normalize) {
  return ndgi_described(job, &ndgi_table_family,
                        describe_pool(job, table, ids, rule, bags, normalize));
}
