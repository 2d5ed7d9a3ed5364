#include "zip.h"

// Widens a shape, whose axes are the last of NDG_MAX_RANK, to hold a tensor's too.
static ndg_status broadcast(ndg_report *report, const ndg_tensor *tensor, int64_t *shape,
                            int rank) {
  for (int back = 1; back <= tensor->rank; back++) {
    const int64_t size = tensor->shape[tensor->rank - back];
    int64_t *common = &shape[NDG_MAX_RANK - back];
    if (*common == 1) *common = size;
    if (size != 1 && size != *common) return ndgi_fail(report, NDG_NO_BROADCAST, rank - back, 0);
  }
  return NDG_OK;
}

ndg_status ndgi_zip_tensors(ndg_job *job, ndgi_zipper *work, const ndg_tensor *const *tensors,
                            int count) {
  ndgi_zip *zip = zip_of(job);
  ndg_report *report = &job->report;
  TRY(ndgi_begin(&job->plan, report, &ndgi_no_data, &NDG_DEFAULT_RULE));
  int rank = 0;
  for (int i = 0; i < count; i++) {
    TRY(ndgi_check_view(report, tensors[i]));
    REQUIRE_ARGUMENT(tensors[i]->dtype < NDG_OPAQUE);
    if (tensors[i]->rank > rank) rank = tensors[i]->rank;
  }
  int64_t shape[NDG_MAX_RANK];
  for (int axis = 0; axis < NDG_MAX_RANK; axis++) shape[axis] = 1;
  for (int i = 0; i < count; i++) TRY(broadcast(report, tensors[i], shape, rank));
  for (int axis = NDG_MAX_RANK - rank; axis < NDG_MAX_RANK; axis++)
    ndgi_add_axis(&job->plan, report, shape[axis]);

  zip->work = work;
  zip->inputs = count;
  zip->length = ndgi_product(report->shape, rank);
  if (zip->length < 0) return NDG_SIZE_LIMIT;
  for (int i = 0; i < count; i++) ndgi_feed_tensor(&zip->feed[i], tensors[i], report->shape, rank);
  return ndgi_check_visits(report, report->shape, rank);
}

ndg_status ndgi_end_zip(ndg_job *job, ndg_dtype dtype) {
  ndgi_zip *zip = zip_of(job);
  TRY(ndgi_end_as(&job->plan, &job->report, dtype));
  zip->out_bytes = (size_t)(job->report.count / max64(zip->length, 1)) * dtype_bytes(dtype);
  return NDG_OK;
}

void ndgi_reserve_zip(ndg_job *job, ndgi_scratch *scratch) {
  ndgi_zip *zip = zip_of(job);
  for (int i = 0; i < zip->inputs && zip->length > 0; i++) {
    ndgi_reserve_feed(&zip->feed[i], scratch);
    zip->spare[i] = ndgi_allocate(scratch, min64(zip->length, ZIP_LENGTH) * WIDEST_ELEMENT);
  }
  ndgi_open_writer(&zip->writer, job->out, bytes_to_deliver(job), scratch);
}

void ndgi_start_zip(ndg_job *job) {
  ndgi_zip *zip = zip_of(job);
  zip->done = 0;
  for (int i = 0; i < zip->inputs && zip->length > 0; i++) ndgi_start_feed(job, &zip->feed[i]);
}

ndg_status ndgi_step_zip(ndg_job *job) {
  ndgi_zip *zip = zip_of(job);
  ndg_request *request = &job->report.request;
  while (zip->done < zip->length) {
    size_t count = (size_t)min64(zip->length - zip->done, ZIP_LENGTH);
    for (ndgi_feed *feed = zip->feed; feed < zip->feed + zip->inputs; feed++) {
      TRY(ndgi_feed_more(feed, request));
      count = min_size(count, feed->count - feed->taken);
    }
    TRY(ndgi_make_space(&zip->writer, count * zip->out_bytes, request));

    ndgi_numbers inputs[MOST_ZIPPED] = {{.count = count}};
    for (int i = 0; i < zip->inputs; i++) inputs[i] = numbers_at_hand(&zip->feed[i], count);
    TRY(zip->work(job, inputs, zip->writer.next));

    for (int i = 0; i < zip->inputs; i++) zip->feed[i].taken += count;
    if (zip->out_bytes > 0) zip->writer.next += count * zip->out_bytes;
    zip->done += (int64_t)count;
  }
  return ndgi_close_writer(&zip->writer, request);
}
