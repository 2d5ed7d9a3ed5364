// The coordinates of a mask's true entries.
#include "../base/mask.h"
#include "../lower/lower.h"

enum { STRETCH = 1024 };

static void start(ndg_job *job) {
  for (int axis = 0; axis < NDG_MAX_RANK; axis++) job->coordinates[axis] = 0;
  job->unwritten = job->report.shape[0];
  open_outlet(&job->outlet, job->out, &job->route.slab);
  if (job->report.count > 0) ndgi_feed_all(job);
}

// Moves the coordinates on by some entries, at most to the start of the next line.
static void move_on(int32_t *coordinates, const ndg_tensor *mask, size_t entries) {
  int axis = mask->rank - 1;
  coordinates[axis] += (int32_t)entries;
  for (; axis > 0 && coordinates[axis] == mask->shape[axis]; coordinates[--axis]++) {
    coordinates[axis] = 0;
  }
}

static ndg_status take_stretch(ndg_job *job) {
  ndgi_feed *feed = &job->feed;
  const ndg_tensor *mask = job->plan.stream[DATA].tensor;
  const size_t count = min_size(feed->count - feed->taken, STRETCH), rank = (size_t)mask->rank;
  TRY(ndgi_make_room(&job->outlet, count * rank * sizeof(int32_t), &job->report.request));
  uint8_t spare[STRETCH];
  const uint8_t *truths =
      ndgi_truths(feed->piece + feed->taken * dtype_bytes(mask->dtype), mask->dtype, count, spare);
  if ((job->unwritten -= (int64_t)ndgi_count_true(truths, count)) < 0) return NDG_INPUT_CHANGED;

  int32_t *out = (int32_t *)job->outlet.next;
  const size_t last = rank - 1;
  for (size_t first = 0, length; first < count; first += length) {
    const int32_t start = job->coordinates[last];
    length = min_size(count - first, (size_t)(mask->shape[last] - start));
    int32_t places[STRETCH + 1];
    size_t kept = 0;
    for (size_t i = 0; i < length; kept += truths[first + i++] != 0)
      places[kept] = start + (int32_t)i;
    for (size_t axis = 0; axis < rank; axis++) {
      const int32_t shared = job->coordinates[axis];
      for (size_t i = 0; i < kept; i++) out[i * rank + axis] = axis < last ? shared : places[i];
    }
    out += kept * rank;
    move_on(job->coordinates, mask, length);
  }
  job->outlet.next = (uint8_t *)out;
  feed->taken += count;
  return NDG_OK;
}

static ndg_status step(ndg_job *job) {
  if (job->report.count == 0) return NDG_OK;
  for (;;) {
    TRY(ndgi_feed_more(&job->feed, &job->report.request));
    if (job->feed.count == 0) break;
    TRY(take_stretch(job));
  }
  if (job->unwritten > 0) return NDG_INPUT_CHANGED;
  return ndgi_make_room(&job->outlet, OUTLET_BYTES, &job->report.request);
}

ndg_status ndg_argwhere(ndg_job *job, const ndg_tensor *mask, int64_t kept) {
  static const ndgi_runner runner = {start, step};
  TRY(ndg_copy(job, mask));
  REQUIRE_ARGUMENT(mask->dtype < NDG_OPAQUE && kept >= 0 && kept <= size_of(mask));
  for (int axis = 0; axis < mask->rank; axis++) {
    if (mask->shape[axis] > INT32_MAX)
      return ndgi_fail(job, NDG_LINE_TOO_LONG, mask->shape[axis], 0);
  }
  job->runner = &runner;
  job->report.rank = 2;
  job->report.shape[0] = kept;
  job->report.shape[1] = mask->rank;
  return ndgi_end_as(job, NDG_INT32);
}
