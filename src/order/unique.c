// Groups equal elements, or equal slices: each is a row of keys.
#include "../lower/lower.h"
#include "../microkernels/sort.h"
#include "key_list.h"
#include "key_table.h"

typedef struct {
  ndgi_key_list list;
  ndgi_key_table table;
  bool sorts, is_grouped;
  int32_t *numbers, *sizes;
} unique_job;

FAMILY_STATE(unique_job, unique_of)

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  unique_job *unique = unique_of(job);
  const int64_t bytes = job->report.count * (int64_t)sizeof(int32_t);
  ndgi_reserve_keys(&unique->list, scratch);
  ndgi_reserve_table(&unique->table, job->report.count, scratch);
  unique->sizes = ndgi_allocate(scratch, bytes);
  unique->numbers =
      job->delivers ? ndgi_allocate_for_delivery(scratch, bytes) : (int32_t *)job->out;
}

static void start(ndg_job *job) {
  unique_job *unique = unique_of(job);
  unique->is_grouped = job->report.count == 0;
  job->report.groups = (ndg_groups){0, unique->table.firsts, unique->sizes};
  ndgi_start_keys(job, &unique->list);
}

// Renumbers the groups by their keys. The table's slots are no longer needed, and hold the sort.
static void sort_groups(unique_job *unique, size_t rows, size_t row_bytes) {
  const size_t width = dtype_bytes(unique->list.common);
  ndgi_row_order order = ndgi_first_order(unique->table.slots, unique->table.count);
  for (size_t end = row_bytes; end > 0; end -= width)
    ndgi_sort_rows(&order, unique->list.keys + end - width, row_bytes, width);

  int32_t *ranks = unique->sizes, *firsts = (int32_t *)order.spare, *numbers = unique->numbers;
  for (size_t rank = 0; rank < order.count; rank++) {
    ranks[number_of(order.items[rank])] = (int32_t)rank;
    firsts[rank] = unique->table.firsts[number_of(order.items[rank])];
  }
  memcpy(unique->table.firsts, firsts, order.count * sizeof *firsts);
  for (size_t row = 0; row < rows; row++) numbers[row] = ranks[numbers[row]];
}

static ndg_status step(ndg_job *job) {
  unique_job *unique = unique_of(job);
  if (unique->is_grouped) return NDG_OK;
  TRY(ndgi_load_keys(&unique->list, &job->report.request));
  unique->is_grouped = true;

  const size_t rows = (size_t)job->report.count;
  const size_t row_bytes = (size_t)unique->list.loaded / rows * dtype_bytes(unique->list.common);
  int32_t *numbers = unique->numbers, *sizes = unique->sizes;
  ndgi_number_rows(&unique->table, unique->list.keys, rows, row_bytes, numbers);
  if (unique->sorts) sort_groups(unique, rows, row_bytes);
  memset(sizes, 0, unique->table.count * sizeof *sizes);
  for (size_t row = 0; row < rows; row++) sizes[numbers[row]]++;

  job->report.groups.count = (int64_t)unique->table.count;
  if (!job->delivers) return NDG_OK;
  return ndgi_deliver(&job->report.request, numbers, 0, bytes_to_deliver(job), true);
}

// Plans a walk of x with `axis` outermost.
static ndg_status describe(ndg_job *job, const ndg_tensor *x, const int64_t *axis, bool sorted) {
  ndgi_plan *plan = &job->plan;
  ndg_report *report = &job->report;
  TRY(ndgi_begin(plan, report, x, &NDG_DEFAULT_RULE));
  REQUIRE_ARGUMENT(is_real(x->dtype));
  int along = 0;
  if (axis) TRY(ndgi_check_axis(report, *axis, x->rank, &along));
  if (axis) ndgi_add_data_axes(plan, report, along, along + 1);
  ndgi_add_data_axes(plan, report, 0, along);
  ndgi_add_data_axes(plan, report, axis ? along + 1 : 0, x->rank);
  if (axis) report->rank = 1;
  TRY(ndgi_check_line(report, axis ? x->shape[along] : size_of(x)));
  TRY(ndgi_end_as(plan, report, NDG_INT32));
  if (!is_empty(x)) ndgi_plan_end(plan);

  unique_job *unique = unique_of(job);
  unique->sorts = sorted;
  unique->list.common = ndgi_common_dtype(x->dtype, x->dtype);
  ndgi_feed_plan(&unique->list.feed, job, size_of(x));
  return NDG_OK;
}

ndg_status ndg_unique(ndg_job *job, const ndg_tensor *x, const int64_t *axis, bool sorted) {
  static const ndgi_family family = {
      .state_bytes = sizeof(unique_job), .reserve = reserve, .start = start, .step = step};
  return ndgi_described(job, &family, describe(job, x, axis, sorted));
}
