// The coordinates of a mask's true entries.
#include "../base/mask.h"
#include "../host/writer.h"
#include "../job/feed.h"
#include "../lower/gathers.h"
#include "../lower/lower.h"

enum { STRETCH = 1024 };

typedef struct {
  ndgi_feed feed;
  ndgi_writer writer;
  int32_t coordinates[NDG_MAX_RANK];  // of the feed's next entry
  int64_t unwritten;                  // rows of the result
} argwhere_job;

FAMILY_STATE(argwhere_job, argwhere_of)

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  if (job->report.count == 0) return;
  ndgi_reserve_feed(&argwhere_of(job)->feed, scratch);
  ndgi_open_writer(&argwhere_of(job)->writer, job->out, bytes_to_deliver(job), scratch);
}

static void start(ndg_job *job) {
  argwhere_job *argwhere = argwhere_of(job);
  for (int axis = 0; axis < NDG_MAX_RANK; axis++) argwhere->coordinates[axis] = 0;
  argwhere->unwritten = job->report.shape[0];
  if (job->report.count > 0) ndgi_start_feed(job, &argwhere->feed);
}

// Adds each of `count` steps, of at most STRETCH, to a coordinate on an axis of `size`. The sum
// goes to every `rank`-th word of `out`, and what it carries to the axis before replaces the step.
static void add_steps(uint32_t *steps, size_t count, uint32_t coordinate, uint32_t size,
                      int32_t *out, size_t rank) {
  // Exact for a sum under 2 * STRETCH. A longer axis carries 0 or 1.
  const uint32_t inverse = (1 << 21) / size + 1;
  for (size_t i = 0; i < count; i++, out += rank) {
    const uint32_t sum = coordinate + steps[i];
    steps[i] = size > STRETCH ? sum >= size : sum * inverse >> 21;
    *out = (int32_t)(sum - steps[i] * size);
  }
}

static ndg_status take_stretch(ndg_job *job) {
  argwhere_job *argwhere = argwhere_of(job);
  ndgi_feed *feed = &argwhere->feed;
  const ndg_tensor *mask = data_of(job);
  const size_t count = min_size(feed->count - feed->taken, STRETCH), rank = (size_t)mask->rank;
  TRY(ndgi_make_space(&argwhere->writer, count * rank * sizeof(int32_t), &job->report.request));
  uint8_t spare[STRETCH];
  const uint8_t *truths =
      ndgi_truths(feed->piece + feed->taken * dtype_bytes(mask->dtype), mask->dtype, count, spare);
  uint32_t steps[STRETCH], onward = (uint32_t)count;
  size_t kept = 0;
  for (uint32_t i = 0; i < count; kept += truths[i++] != 0) steps[kept] = i;
  if ((argwhere->unwritten -= (int64_t)kept) < 0) return NDG_INPUT_CHANGED;

  for (size_t axis = rank; axis-- > 0;) {
    int32_t *next = &argwhere->coordinates[axis];
    const uint32_t size = (uint32_t)mask->shape[axis];
    add_steps(steps, kept, (uint32_t)*next, size, (int32_t *)argwhere->writer.next + axis, rank);
    add_steps(&onward, 1, (uint32_t)*next, size, next, 0);
  }
  argwhere->writer.next += kept * rank * sizeof(int32_t);
  feed->taken += count;
  return NDG_OK;
}

static ndg_status step(ndg_job *job) {
  argwhere_job *argwhere = argwhere_of(job);
  if (job->report.count == 0) return NDG_OK;
  for (;;) {
    TRY(ndgi_feed_more(&argwhere->feed, &job->report.request));
    if (argwhere->feed.count == 0) break;
    TRY(take_stretch(job));
  }
  if (argwhere->unwritten > 0) return NDG_INPUT_CHANGED;
  return ndgi_close_writer(&argwhere->writer, &job->report.request);
}

static ndg_status lower(ndgi_plan *plan, ndg_report *report, const ndg_tensor *mask, int64_t kept) {
  TRY(ndgi_lower_copy(plan, report, mask));
  REQUIRE_ARGUMENT(mask->dtype < NDG_OPAQUE && kept >= 0 && kept <= size_of(mask));
  for (int axis = 0; axis < mask->rank; axis++) TRY(ndgi_check_line(report, mask->shape[axis]));
  report->rank = 2;
  report->shape[0] = kept;
  report->shape[1] = mask->rank;
  TRY(ndgi_end_as(plan, report, NDG_INT32));
  if (report->count > 0) ndgi_plan_end(plan);
  return NDG_OK;
}

ndg_status ndg_argwhere(ndg_job *job, const ndg_tensor *mask, int64_t kept) {
  static const ndgi_family family = {
      .state_bytes = sizeof(argwhere_job), .reserve = reserve, .start = start, .step = step};
  const ndg_status status = lower(&job->plan, &job->report, mask, kept);
  if (status == NDG_OK) ndgi_feed_plan(&argwhere_of(job)->feed, job, size_of(mask));
  return ndgi_described(job, &family, status);
}
