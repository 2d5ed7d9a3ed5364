// Runs a write, pass by pass. write.h gives the method.
#include "write.h"

#include "../microkernels/combine.h"

static bool is_staged(const ndgi_write_job *write) { return write->memory && !write->x->storage; }

// Whether the host copies the values straight to x, since it holds both and the runs are wide.
static bool is_left_to_host(const ndg_job *job) {
  const ndgi_write_job *write = write_of(job);
  const ndgi_values *values = &write->values;
  return !write->x->storage && !values->tensor->storage && values->tensor->dtype == values->dtype &&
         write->reduction == NDG_REPLACE && job->plan.run >= DIRECT_COPY_RUN &&
         values->feed.plan->run == write->runs * job->plan.run;
}

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  ndgi_write_job *write = write_of(job);
  const ndgi_plan *plan = &job->plan;
  const int64_t runs = min64(write->runs, MOST_SCATTERED_RUNS);
  ndgi_reserve_route(&job->route, plan, write->runs * (int64_t)sizeof(double), scratch);
  ndgi_reserve_values(&write->values, scratch);
  if (runs == 0) return;
  write->total_memory = ndgi_allocate(scratch, write->total_bytes);
  if (plan->masked && host_holds(plan->stream[MASK].tensor))
    write->fetched_mask = ndgi_allocate(scratch, TILE_BYTES);
  if (!write->x->storage || has_wide_offsets(write->x))
    write->local_offsets = ndgi_allocate(scratch, runs * (int64_t)sizeof(uint32_t));
  if (write->x->storage) return;
  write->distinct_offsets = ndgi_allocate(scratch, runs * (int64_t)sizeof(double));
  write->fetched =
      ndgi_allocate_for_delivery(scratch, max64(map_bytes(map_bits(runs)), TILE_BYTES));
}

// How to reach all that the write may touch of x. MOVE_RUNS leaves the choice to each batch.
static ndgi_way way_to_whole(const ndg_job *job, int64_t slab_bytes) {
  const ndgi_write_job *write = write_of(job);
  if (write->runs == 0 || !host_holds(write->x) || write->exact || is_left_to_host(job))
    return MOVE_RUNS;
  const ndgi_transfer transfer = {
      .access = access_for(write->reduction),
      // Where only loops move through x, a batch costs no more when it is staged by itself.
      .runs = job->plan.operands > 0 ? write->runs : 0,
      .run = job->plan.run,
      .span = write->span,
      .spans = 1,
      .spares_judging = true,
  };
  return ndgi_cheapest_way(&transfer, slab_bytes - DELIVERY_SKEW);
}

static int64_t slab_to_borrow(const ndg_job *job, int64_t slab_bytes) {
  return way_to_whole(job, slab_bytes) == BORROW_SLAB ? write_of(job)->span + DELIVERY_SKEW : 0;
}

static void next_pass(ndgi_write_job *write) {
  write->is_pass_begun = false;
  write->pass++;
  const bool has_totals = write->total_bytes > 0;
  if (write->pass == RESET &&
      (write->includes_self || write->reduction == NDG_REPLACE || has_totals))
    write->pass++;
  if (write->pass == ROUND && !has_totals) write->pass++;
}

static void start(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  ndgi_start_check(job, &write->values);
  if (write->runs == 0) return;
  if (write->total_bytes > 0) ndgi_start_totals(&write->totals, write->total_memory);
  write->awaits_x = way_to_whole(job, job->slab.bytes) == COPY_SPAN;
  write->memory = write->awaits_x ? job->slab.at + DELIVERY_SKEW : write->x->storage;
  if (!write->awaits_x) write->low = 0;
  write->pass = JUDGE;
  write->is_pass_begun = false;
  // A staged x is not written back if an index is refused.
  if (is_staged(write)) next_pass(write);
}

static void begin_pass(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  write->is_pass_begun = true;
  if (write->pass == JUDGE) {
    ndgi_start_diagnosis(job);
    return;
  }
  write->runs_done = write->batch.runs.count = write->batch.shift = write->blended = 0;
  write->blend_step = FETCH_MASK;
  const ndgi_routing routing = {.plan = &job->plan,
                                .yield = offsets_for(write->x),
                                .runs = write->runs,
                                .destination = TO_JOB};
  ndgi_start_route(job, &job->route, &routing, NULL);
  if (write->pass == COMBINE) {
    ndgi_supply_values(job, &write->values);
  } else {
    ndgi_supply_identity(&write->values, write->reduction);  // which ROUND does not read
  }
}

// Pairs as many whole runs as there are values for, or else a part of one run.
static ndg_status next_batch(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  ndgi_write_batch *batch = &write->batch;
  size_t at_hand = 0;
  TRY(ndgi_values_at_hand(&write->values, &at_hand, &job->report.request));
  const ndgi_run_list tile = ndgi_runs_of_tile(&job->route);
  const int64_t bytes = min64(tile.bytes - batch->shift, (int64_t)at_hand);
  int64_t count =
      bytes < tile.bytes ? 1 : min64((int64_t)at_hand / bytes, tile.count - write->runs_done);
  if (!write->memory || tile.wide) count = min64(count, MOST_SCATTERED_RUNS);
  uint8_t *offsets = (uint8_t *)tile.offsets + (size_t)write->runs_done * job->route.task.width;
  batch->runs = (ndgi_run_list){offsets, tile.wide, count, bytes, NULL};
  batch->values = ndgi_take_values(&write->values, (size_t)(count * bytes));
  batch->state = UNREAD;
  return NDG_OK;
}

// Asks the host to scatter its own values to the runs of the whole tile.
static ndg_status leave_tile_to_host(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  const ndgi_run_list runs = ndgi_runs_of_tile(&job->route);
  const int64_t first =
      write->values.feed.plan->stream[DATA].origin + job->route.tile.first * runs.bytes;
  write->runs_done = runs.count;
  note_method(&job->report.methods, NDG_WRITE_HOST_TO_HOST);
  return ndgi_scatter_runs(&job->report.request,
                           (ndg_place){.tensor = write->values.tensor, .offset = first},
                           (ndg_place){.tensor = write->x}, &runs);
}

static ndg_status run_pass(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  ndgi_write_batch *batch = &write->batch;
  for (;;) {
    if (write->runs_done == job->route.tile.runs) {
      write->runs_done = 0;
      TRY(ndgi_next_tile(&job->route, &job->report.request));
      if (job->route.tile.runs == 0) return NDG_OK;
    }
    if (is_left_to_host(job)) return leave_tile_to_host(job);
    if (batch->runs.count == 0) TRY(next_batch(job));
    TRY(ndgi_apply_batch(job));
    if ((batch->shift += batch->runs.bytes) == job->plan.run) {
      batch->shift = 0;
      write->runs_done += batch->runs.count;
    }
    batch->runs.count = 0;
  }
}

static ndg_status run(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  ndg_request *request = &job->report.request;
  if (write->awaits_x) {
    write->awaits_x = false;
    return ndgi_fetch(request, write->x, write->low, write->span, write->memory);
  }
  for (; write->pass < FINISHED; next_pass(write)) {
    if (!write->is_pass_begun) begin_pass(job);
    TRY(write->pass == JUDGE                    ? ndgi_step_diagnosis(job)
        : !is_staged(write) && ndgi_blends(job) ? ndgi_blend(job)
                                                : run_pass(job));
  }
  if (!is_staged(write)) return NDG_OK;
  uint8_t *staged = write->memory;
  write->memory = NULL;
  return ndgi_write_back(request, staged, write->x, write->low, write->span);
}

static ndg_status step(ndg_job *job) {
  TRY(ndgi_step_check(&write_of(job)->values, &job->report));
  return ndgi_step_plan(job, run);
}

static void plan_totals(ndgi_write_job *write, int64_t run_bytes, ndg_arithmetic arithmetic) {
  write->totals = (ndgi_totals){
      .dtype = write->x->dtype,
      .reduction = write->reduction,
      .includes_self = write->includes_self,
      .like_pytorch = arithmetic == NDG_LIKE_PYTORCH,
      .run = run_bytes,
  };
  const int64_t runs_in_x = size_of(write->x) * (int64_t)dtype_bytes(write->x->dtype) / run_bytes;
  write->total_bytes = ndgi_plan_totals(&write->totals, min64(write->runs, max64(runs_in_x, 1)),
                                        write->low, write->low + write->span);
}

static ndg_status describe(ndg_job *job, const ndg_tensor *values, ndg_reduction reduction,
                           ndg_arithmetic arithmetic, bool includes_self, bool exact) {
  REQUIRE_ARGUMENT(job->phase == DESCRIBED && job->family->is_gather);
  ndgi_write_job *write = write_of(job);
  const ndg_tensor *x = data_of(job);
  REQUIRE_ARGUMENT(ndgi_reduces(x->dtype, reduction));
  REQUIRE_ARGUMENT(arithmetic == NDG_CLAMPING ? x->dtype == NDG_UINT8
                                              : (unsigned)arithmetic <= NDG_LIKE_PYTORCH);
  TRY(ndgi_describe_values(&write->values, values, x->dtype, &job->report));
  write->x = x;
  write->reduction = reduction;
  write->includes_self = includes_self;
  write->exact = exact;
  write->clamps = arithmetic == NDG_CLAMPING;
  write->total_bytes = 0;

  const bool has_totals = needs_totals(x->dtype, reduction, arithmetic);
  job->plan.whole_runs = has_totals || (reduction != NDG_REPLACE && !x->storage);
  write->runs = ndgi_ready_plan(job);
  if (write->runs == 0) return NDG_OK;
  int64_t high = 0;
  ndgi_data_span(&job->plan, &write->low, &high);
  write->span = high - write->low;
  if (has_totals) plan_totals(write, job->plan.run, arithmetic);
  return NDG_OK;
}

ndg_status ndg_write(ndg_job *job, const ndg_tensor *values, ndg_reduction reduction,
                     ndg_arithmetic arithmetic, bool includes_self, bool exact) {
  static const ndgi_family family = {.state_bytes = sizeof(ndgi_write_job),
                                     .reserve = reserve,
                                     .start = start,
                                     .step = step,
                                     .slab_to_borrow = slab_to_borrow};
  return ndgi_described(job, &family,
                        describe(job, values, reduction, arithmetic, includes_self, exact));
}
