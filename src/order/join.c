// Finds elements in a list of keys, through a table of those.
#include "../job/zip.h"
#include "key_list.h"
#include "key_table.h"

typedef struct {
  ndgi_zip zip;
  ndgi_key_list list;
  ndgi_key_table table;
  bool has_table;
  int32_t *positions;  // in the list, by number in the table; before them, what a miss gives
} join_job;

FAMILY_STATE(join_job, join_of)

static ndg_status find_stretch(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  join_job *join = join_of(job);
  int32_t numbers[ZIP_LENGTH];
  const uint8_t *keys = ndgi_keys(*inputs, join->list.common, join->zip.spare[0]);
  ndgi_find_rows(&join->table, keys, inputs->count, numbers);
  const int32_t *positions = join->positions + 1, miss = positions[-1];
  const size_t count = inputs->count;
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
  ndgi_reserve_table(&join->table, length, scratch);
  join->positions = ndgi_allocate(scratch, (length + 1) * (int64_t)sizeof(int32_t));
}

static void start(ndg_job *job) {
  join_of(job)->has_table = false;
  ndgi_start_zip(job);
  ndgi_start_keys(job, &join_of(job)->list);
}

static void make_table(join_job *join) {
  const ndgi_key_list *list = &join->list;
  const size_t length = (size_t)list->loaded, width = dtype_bytes(list->common);
  int32_t *positions = join->positions + 1;
  ndgi_number_rows(&join->table, list->keys, length, width, positions);
  ndgi_list_firsts(positions, length, positions);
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
