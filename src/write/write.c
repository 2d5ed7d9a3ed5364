// Runs a write, pass by pass. write.h gives the method.
#include "../lower/lower.h"
#include "combine.h"

enum {
  VALUE_ROOM_BYTES = 512 << 10,
  // So little of x is copied in and back whatever is written to it.
  SMALL_SPAN = 4096,
};

static const ndg_tensor *values_of(const ndgi_write_job *write) {
  return write->value_plan.stream[DATA].tensor;
}

static bool is_staged(const ndgi_write_job *write) { return write->memory && !write->x->storage; }

// Whether the host copies the values straight to x, since it holds both and the runs are wide.
static bool is_left_to_host(const ndg_job *job) {
  const ndgi_write_job *write = &job->write;
  return !write->x->storage && !values_of(write)->storage && write->reduction == NDG_REPLACE &&
         job->plan.run >= HOST_PACED_RUN && write->value_plan.run == write->runs * job->plan.run;
}

static void next_pass(ndgi_write_job *write) {
  write->has_begun = false;
  write->pass++;
  const bool has_totals = write->total_bytes > 0;
  if (write->pass == RESET &&
      (write->includes_self || write->reduction == NDG_REPLACE || has_totals))
    write->pass++;
  if (write->pass == ROUND && !has_totals) write->pass++;
}

// The bytes [*low, *high) of x that a plan can reach.
static void find_reach(const ndgi_plan *plan, int64_t *low, int64_t *high) {
  ndgi_box whole;
  ndgi_whole_box(plan, &whole);
  ndgi_box_span(plan, &whole, DATA, low, high);
}

// Stages all that the write can reach of x, unless too little of it is written.
static void try_staging(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  int64_t low = 0, high = 0;
  find_reach(&job->plan, &low, &high);
  const int64_t span = high - low;
  // Where a loop moves through x, each batch is better staged by itself, while it is in cache.
  const bool is_worth_it =
      span <= SMALL_SPAN ||
      (job->plan.operands > 0 && span / ndgi_host_run_cost(job->plan.run) <
                                     write->runs / 2 * (write->reduction == NDG_REPLACE ? 1 : 3));
  if (write->exact || is_empty(write->x) || !is_worth_it || span + 128 > job->route.slab.bytes)
    return;
  write->memory = cut_for_delivery(&job->route.slab, span);
  write->low = low;
  write->span = span;
  write->awaits_x = true;
}

static void start(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  if (job->phase != RUNNING) return;
  ndgi_room *slab = &job->route.slab;
  write->value_room = (ndgi_room){cut_from(slab, VALUE_ROOM_BYTES), VALUE_ROOM_BYTES};
  if (write->total_bytes > 0) {
    const bool is_extra = job->report.extra_bytes > 0;
    ndgi_start_totals(&write->totals, is_extra ? job->extra : cut_from(slab, write->total_bytes));
  }
  write->memory = (uint8_t *)write->x->storage;
  write->low = 0;
  write->awaits_x = write->has_begun = false;
  if (!write->memory && !is_left_to_host(job)) try_staging(job);
  write->pass = JUDGE;
  // A staged x is not written back if an index is refused.
  if (is_staged(write)) next_pass(write);
}

// Fills as much of `repeated` as the write needs with the element at its start.
static void repeat_value(ndg_job *job) {
  uint8_t *repeated = job->write.repeated;
  const size_t width = dtype_bytes(job->write.x->dtype);
  const size_t needed =
      (size_t)min64(job->report.count * (int64_t)width + 16, sizeof job->write.repeated);
  for (size_t done = width; done < needed; done *= 2) memcpy(repeated + done, repeated, done);
}

static void begin_pass(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  const ndg_tensor *values = values_of(write);
  const int64_t width = (int64_t)dtype_bytes(values->dtype);
  write->has_begun = true;
  if (write->pass == JUDGE) {
    ndgi_diagnosis_start(job);
    return;
  }
  write->runs_left = write->batch.count = 0;
  write->batch.shift = write->blended = write->blend_stage = 0;
  ndgi_route_start(&job->route, &job->plan, ndgi_offsets_for(write->x), write->runs, NULL);
  write->repeats_value = write->pass != COMBINE || (values->storage && size_of(values) == 1);
  if (write->pass == RESET) {
    ndgi_write_identity(write->repeated, values->dtype, write->reduction);
  } else if (write->repeats_value) {
    if (write->pass == COMBINE)
      memcpy(write->repeated, (const uint8_t *)values->storage + values->offset * width,
             (size_t)width);
  } else {
    write->value_route.scratch = &write->value_scratch;
    write->value_route.slab = write->value_room;
    ndgi_feed_start(&job->feed, &write->value_route, &write->value_plan,
                    job->report.count * width / write->value_plan.run);
  }
  if (write->repeats_value && write->pass != ROUND) repeat_value(job);
}

// Takes the route's next tile of offsets, which has none after the last.
static ndg_status next_tile(ndg_job *job) {
  const int64_t before = job->route.written;
  const ndg_status status = ndgi_route_step(&job->route, &job->report.request);
  if (!is_request(status) || job->route.written == before) return status;
  job->write.runs_left = (size_t)(job->route.written - before);
  job->write.batch.offsets = job->scratch.out;
  return NDG_OK;
}

// Pairs as many whole runs as there are values for, or else a part of one run.
static ndg_status next_batch(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  ndgi_write_batch *batch = &write->batch;
  ndgi_feed *feed = &job->feed;
  const size_t width = dtype_bytes(write->x->dtype);
  size_t at_hand = sizeof write->repeated;
  batch->values = write->repeated;
  if (!write->repeats_value) {
    TRY(ndgi_feed_more(feed, &job->report.request));
    batch->values = feed->piece + feed->taken * width;
    at_hand = (feed->count - feed->taken) * width;
  }
  batch->bytes = (size_t)min64(job->plan.run - batch->shift, (int64_t)at_hand);
  batch->count = (int64_t)batch->bytes < job->plan.run
                     ? 1
                     : min_size(at_hand / batch->bytes, write->runs_left);
  if (!is_direct(write, &job->route)) batch->count = min_size(batch->count, MOST_SCATTERED_RUNS);
  batch->state = UNREAD;
  feed->taken += batch->count * batch->bytes / width;
  return NDG_OK;
}

// Asks the host to scatter the values of the whole tile.
static ndg_status send_tile(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  const int64_t runs = (int64_t)write->runs_left, run = job->plan.run;
  const int64_t first = write->value_plan.stream[DATA].origin + (job->route.written - runs) * run;
  job->report.request = (ndg_request){
      .from = {.tensor = values_of(write), .offset = first},
      .to = {.tensor = write->x},
      .bytes = run,
      .runs = runs,
      .offsets = write->batch.offsets,
      .wide = job->route.task.yield == WIDE_OFFSETS,
  };
  write->runs_left = 0;
  return NDG_SCATTER_RUNS;
}

static ndg_status run_pass(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  ndgi_write_batch *batch = &write->batch;
  for (;;) {
    if (write->runs_left == 0) TRY(next_tile(job));
    if (write->runs_left == 0) return NDG_OK;
    if (is_left_to_host(job)) return send_tile(job);
    if (batch->count == 0) TRY(next_batch(job));
    TRY(ndgi_apply_batch(job));
    if ((batch->shift += (int64_t)batch->bytes) == job->plan.run) {
      batch->shift = 0;
      batch->offsets += batch->count * job->route.task.width;
      write->runs_left -= batch->count;
    }
    batch->count = 0;
  }
}

static ndg_status run(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  ndg_request *request = &job->report.request;
  if (write->awaits_x) {
    write->awaits_x = false;
    return ndgi_fetch(request, write->x, write->low, write->span, write->memory);
  }
  for (; write->pass < FINISHED; next_pass(write)) {
    if (!write->has_begun) begin_pass(job);
    TRY(write->pass == JUDGE                    ? ndgi_diagnosis_step(job)
        : !is_staged(write) && ndgi_blends(job) ? ndgi_blend(job)
                                                : run_pass(job));
  }
  if (!is_staged(write)) return NDG_OK;
  uint8_t *staged = write->memory;
  write->memory = NULL;
  return ndgi_write_back(request, staged, write->x, write->low, write->span);
}

static ndg_status step(ndg_job *job) { return ndgi_step_plan(job, run); }

// Plans a copy of the values, broadcast to the shape that the gather would have given.
static ndg_status plan_values(ndg_job *job, const ndg_tensor *values) {
  const ndg_report *report = &job->report;
  ndgi_plan *plan = &job->write.value_plan;
  ndgi_plan_begin(plan, values, &(ndg_rule){.mode = NDG_RAISE});
  const int extra_axes = values->rank - report->rank;
  for (int axis = 0; axis < values->rank; axis++) {
    const int64_t size = values->shape[axis];
    if (size != 1 && (axis < extra_axes || size != report->shape[axis - extra_axes]))
      return NDG_VALUES_MISMATCH;
  }
  for (int axis = 0; axis < report->rank; axis++) {
    ndgi_add_loop(plan, report->shape[axis]);
    if (axis + extra_axes >= 0) ndgi_walk(plan, DATA, DATA + 1, axis + extra_axes);
  }
  if (report->count > 0) ndgi_plan_end(plan);
  return NDG_OK;
}

static void plan_totals(ndg_job *job, ndg_arithmetic arithmetic) {
  ndgi_write_job *write = &job->write;
  write->totals = (ndgi_totals){
      .dtype = write->x->dtype,
      .reduction = write->reduction,
      .includes_self = write->includes_self,
      .like_pytorch = arithmetic == NDG_LIKE_PYTORCH,
      .run = job->plan.run,
  };
  const int64_t runs_in_x =
      size_of(write->x) * (int64_t)dtype_bytes(write->x->dtype) / job->plan.run;
  int64_t low = 0, high = 0;
  find_reach(&job->plan, &low, &high);
  write->total_bytes =
      ndgi_plan_totals(&write->totals, min64(write->runs, max64(runs_in_x, 1)), low, high);
  ndgi_room counter = {NULL, 0};
  cut_from(&counter, write->total_bytes);
  ndgi_note_room(job, counter);
}

ndg_status ndg_write(ndg_job *job, const ndg_tensor *values, ndg_reduction reduction,
                     ndg_arithmetic arithmetic, bool includes_self, bool exact) {
  static const ndgi_runner runner = {start, step};
  ndgi_write_job *write = &job->write;
  const ndg_tensor *x = job->plan.stream[DATA].tensor;
  TRY(ndgi_check_view(job, values));
  REQUIRE_ARGUMENT(job->runner == &ndgi_gather_runner && values->dtype == x->dtype &&
                   ndgi_reduces(x->dtype, reduction));
  REQUIRE_ARGUMENT(arithmetic == NDG_CLAMPING ? x->dtype == NDG_UINT8
                                              : (unsigned)arithmetic <= NDG_LIKE_PYTORCH);
  TRY(plan_values(job, values));
  const bool has_totals = needs_totals(x->dtype, reduction, arithmetic);
  if (exact || has_totals) {
    job->report.extra_bytes = 0;
    job->report.extra_is_optional = false;
  }
  job->runner = &runner;
  write->x = x;
  write->reduction = reduction;
  write->includes_self = includes_self;
  write->exact = exact;
  write->clamps = arithmetic == NDG_CLAMPING;
  write->total_bytes = 0;
  job->plan.whole_runs = has_totals || (reduction != NDG_REPLACE && !x->storage);
  write->runs = ndgi_ready_plan(job);
  if (has_totals && write->runs > 0) plan_totals(job, arithmetic);
  return NDG_OK;
}
