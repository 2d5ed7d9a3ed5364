// Orders rows by several keys: a sort that keeps the order of equals, for each key from the last.
#include "../host/writer.h"
#include "../lower/lower.h"
#include "../microkernels/sort.h"
#include "key_list.h"

typedef struct {
  const ndg_sort_key *keys;
  int left;  // the keys that have yet to be sorted by
  bool is_key_begun;
  ndgi_key_list list;
  ndgi_scratch list_memory;  // which each key uses in turn
  void *item_memory;
  ndgi_row_order order;
  ndgi_writer writer;
  size_t written;
} order_by_job;

FAMILY_STATE(order_by_job, order_by_of)

static void reserve_key(ndgi_key_list *list, const ndg_tensor *values, ndgi_scratch *scratch) {
  list->common = ndgi_common_dtype(values->dtype, values->dtype);
  ndgi_feed_tensor(&list->feed, values, values->shape, 1);
  ndgi_reserve_keys(list, scratch);
}

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  order_by_job *sort = order_by_of(job);
  int64_t most = 0;
  for (int key = 0; key < sort->left; key++) {
    ndgi_scratch measure = {NULL, 0};
    reserve_key(&sort->list, sort->keys[key].values, &measure);
    most = max64(most, -measure.bytes);
  }
  sort->list_memory = (ndgi_scratch){ndgi_allocate(scratch, most), most};
  sort->item_memory = ndgi_allocate(scratch, 2 * job->report.count * (int64_t)sizeof(int64_t));
  ndgi_open_writer(&sort->writer, job->out, bytes_to_deliver(job), scratch);
}

static void start(ndg_job *job) {
  order_by_job *sort = order_by_of(job);
  sort->order = ndgi_first_order(sort->item_memory, (size_t)job->report.count);
  sort->is_key_begun = false;
  sort->written = 0;
  if (job->report.count == 0) sort->left = 0;
}

// Turns the order of the keys round, but for those of NaN if they are to stay last.
static void reverse(const ndgi_key_list *list, bool keeps_nans) {
  const size_t width = dtype_bytes(list->common);
  for (uint8_t *key = list->keys; key < list->keys + (size_t)list->loaded * width; key += width) {
    if (keeps_nans && is_nan_key(key, list->common)) continue;
    if (width == 4) *(uint32_t *)key ^= UINT32_MAX;
    if (width == 8) *(uint64_t *)key ^= UINT64_MAX;
  }
}

static ndg_status sort_by_next_key(ndg_job *job) {
  order_by_job *sort = order_by_of(job);
  const ndg_sort_key *key = &sort->keys[sort->left - 1];
  ndgi_key_list *list = &sort->list;
  if (!sort->is_key_begun) {
    ndgi_scratch memory = sort->list_memory;
    reserve_key(list, key->values, &memory);
    ndgi_start_keys(job, list);
    sort->is_key_begun = true;
  }
  TRY(ndgi_load_keys(list, &job->report.request));
  if (key->direction != NDG_ASCENDING) reverse(list, key->direction == NDG_DESCENDING_NANS_LAST);
  ndgi_sort_rows(&sort->order, list->keys, dtype_bytes(list->common), dtype_bytes(list->common));
  sort->is_key_begun = false;
  return NDG_OK;
}

static ndg_status step(ndg_job *job) {
  order_by_job *sort = order_by_of(job);
  for (; sort->left > 0; sort->left--) TRY(sort_by_next_key(job));
  while (sort->written < sort->order.count) {
    const size_t count = min_size(sort->order.count - sort->written, TILE_BYTES / sizeof(int32_t));
    TRY(ndgi_make_space(&sort->writer, count * sizeof(int32_t), &job->report.request));
    const int64_t *items = sort->order.items + sort->written;
    uint32_t *out = (uint32_t *)sort->writer.next;
    for (size_t i = 0; i < count; i++) out[i] = number_of(items[i]);
    sort->writer.next = (uint8_t *)(out + count);
    sort->written += count;
  }
  return ndgi_close_writer(&sort->writer, &job->report.request);
}

static ndg_status describe(ndg_job *job, const ndg_sort_key *keys, int count) {
  ndg_report *report = &job->report;
  REQUIRE_ARGUMENT(count >= 1 && count <= NDG_MAX_SORT_KEYS);
  TRY(ndgi_begin(&job->plan, report, &ndgi_no_data, &NDG_DEFAULT_RULE));
  for (int key = 0; key < count; key++) {
    const ndg_tensor *values = keys[key].values;
    TRY(ndgi_check_view(report, values));
    REQUIRE_ARGUMENT(is_real(values->dtype) &&
                     (unsigned)keys[key].direction <= NDG_DESCENDING_NANS_LAST);
    if (values->rank != 1) return ndgi_fail(report, NDG_NOT_A_LIST, key, -1);
    const int64_t length = keys->values->shape[0];
    if (values->shape[0] != length) return ndgi_fail(report, NDG_NOT_A_LIST, key, length);
  }
  TRY(ndgi_check_line(report, keys->values->shape[0]));
  order_by_of(job)->keys = keys;
  order_by_of(job)->left = count;
  ndgi_add_axis(&job->plan, report, keys->values->shape[0]);
  return ndgi_end_as(&job->plan, report, NDG_INT32);
}

ndg_status ndg_order_by(ndg_job *job, const ndg_sort_key *keys, int count) {
  static const ndgi_family family = {
      .state_bytes = sizeof(order_by_job), .reserve = reserve, .start = start, .step = step};
  return ndgi_described(job, &family, describe(job, keys, count));
}
