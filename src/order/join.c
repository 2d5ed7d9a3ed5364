// Finds elements in a list of keys, through a table of those.
#include "../job/zip.h"
#include "key_list.h"
#include "key_table.h"

typedef struct {
  ndgi_zip zip;
  ndgi_key_list list;
  ndgi_key_table table;
  bool has_table;
} join_job;

FAMILY_STATE(join_job, join_of)

static ndg_status find_stretch(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  join_job *join = join_of(job);
  const size_t count = inputs->count;
  uint8_t *padded = join->zip.spare[0];
  const uint8_t *keys = ndgi_keys(*inputs, join->list.common, padded);
  if (keys != padded) memcpy(padded, keys, count * dtype_bytes(join->list.common));
  int32_t numbers[ZIP_LENGTH];
  ndgi_find_rows(&join->table, padded, count, numbers);

  // A miss reads the entry before the first.
  const int32_t *positions = join->table.firsts, miss = positions[-1];
  if (job->report.dtype == NDG_BOOL) {
    for (size_t i = 0; i < count; i++) out[i] = positions[numbers[i]] != miss;
  } else {
    for (size_t i = 0; i < count; i++) ((int32_t *)out)[i] = positions[numbers[i]];
  }
  return NDG_OK;
}

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  join_job *join = join_of(job);
  const int64_t length = join->list.feed.elements;
  ndgi_reserve_zip(job, scratch);
  ndgi_reserve_keys(&join->list, scratch);
  ndgi_reserve_table(&join->table, length + 1, scratch);
}

static void start(ndg_job *job) {
  join_of(job)->has_table = false;
  ndgi_start_zip(job);
  ndgi_start_keys(job, &join_of(job)->list);
}

static void make_table(join_job *join) {
  const ndgi_key_list *list = &join->list;
  const size_t length = (size_t)list->loaded, width = dtype_bytes(list->common);
  int32_t *positions = ++join->table.firsts;
  ndgi_number_rows(&join->table, list->keys, length, width, NULL);
  positions[-1] = (int32_t)length;
  for (size_t number = 0; number < join->table.count; number++) {
    if (is_nan_key(list->keys + number * width, list->common)) positions[number] = positions[-1];
  }
  join->has_table = true;
}

static ndg_status step(ndg_job *job) {
  join_job *join = join_of(job);
  TRY(ndgi_load_keys(&join->list, &job->report.request));
  if (!join->has_table) make_table(join);
  return ndgi_step_zip(job);
}

static ndg_status describe(ndg_job *job, const ndg_tensor *x, const ndg_tensor *keys,
                           ndg_dtype dtype) {
  ndgi_key_list *list = &join_of(job)->list;
  TRY(ndgi_zip_tensors(job, find_stretch, &x, 1));
  TRY(ndgi_check_view(&job->report, keys));
  REQUIRE_ARGUMENT(is_real(x->dtype) && is_real(keys->dtype));
  if (keys->rank != 1) return ndgi_fail(&job->report, NDG_NOT_A_LIST, 1, -1);
  TRY(ndgi_check_line(&job->report, keys->shape[0]));
  list->common = ndgi_common_dtype(x->dtype, keys->dtype);
  ndgi_feed_tensor(&list->feed, keys, keys->shape, 1);
  if (is_empty(x)) list->feed.elements = 0;
  return ndgi_end_zip(job, dtype);
}

static const ndgi_family FAMILY = {
    .state_bytes = sizeof(join_job), .reserve = reserve, .start = start, .step = step};

ndg_status ndg_index_in(ndg_job *job, const ndg_tensor *x, const ndg_tensor *keys) {
  return ndgi_described(job, &FAMILY, describe(job, x, keys, NDG_INT32));
}

ndg_status ndg_is_in(ndg_job *job, const ndg_tensor *x, const ndg_tensor *keys) {
  return ndgi_described(job, &FAMILY, describe(job, x, keys, NDG_BOOL));
}
