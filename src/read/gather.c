// The gathers: each is a lowering, whose plan is run straight into the result.
#include "../kernels/kernels.h"
#include "../lower/gathers.h"
#include "convert.h"

typedef struct {
  void *cache;
} gather_job;

FAMILY_STATE(gather_job, gather_of)

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  const ndg_tensor *data = data_of(job);
  const int64_t count = job->report.count;
  const bool is_buffered = job->delivers || host_holds(data) || data->dtype == NDG_OPAQUE;
  ndgi_reserve_route(&job->route, &job->plan, is_buffered ? ndgi_most_yield(&job->plan, count) : 0,
                     scratch);
  gather_of(job)->cache = ndgi_allocate(scratch, ndgi_cache_bytes(&job->plan, count));
}

static int64_t slab_to_borrow(const ndg_job *job, int64_t slab_bytes) {
  return ndgi_slab_for_gather(&job->plan, job->report.count, slab_bytes);
}

static void start(ndg_job *job) {
  const ndg_tensor *data = data_of(job);
  const ndgi_routing routing = {
      .plan = &job->plan,
      .yield = data->dtype == NDG_IOTA ? offsets_for(data) : BYTES,
      .runs = ndgi_ready_plan(job),
      .destination = job->delivers ? TO_HOST : TO_MEMORY,
      .out = job->out,
      .slab = job->slab,
  };
  if (routing.runs > 0) ndgi_start_route(job, &job->route, &routing, gather_of(job)->cache);
}

// Asks the host to bring the tile to the result, unless the kernel has put it there.
static ndg_status store_tile(ndg_job *job) {
  const ndgi_route *route = &job->route;
  ndg_request *request = &job->report.request;
  if (route->host_moves) {
    const ndgi_run_list runs = ndgi_runs_of_tile(route);
    const ndg_place to = {.memory = job->out, .offset = route->tile.first * runs.bytes};
    return ndgi_gather_runs(request, (ndg_place){.tensor = data_of(job)}, to, &runs,
                            is_last_tile(route));
  }
  if (!job->delivers) return NDG_OK;
  const int64_t width = (int64_t)route->task.width;
  return ndgi_deliver(request, route->buffer, route->tile.first * width, route->tile.runs * width,
                      is_last_tile(route));
}

static ndg_status run(ndg_job *job) {
  for (;;) {
    TRY(ndgi_next_tile(&job->route, &job->report.request));
    if (job->route.tile.runs == 0) return NDG_OK;
    TRY(store_tile(job));
  }
}

static ndg_status step(ndg_job *job) { return ndgi_step_plan(job, run); }

static ndg_status described(ndg_job *job, ndg_status lowered) {
  static const ndgi_family family = {
      .state_bytes = sizeof(gather_job),
      .reserve = reserve,
      .start = start,
      .step = step,
      .slab_to_borrow = slab_to_borrow,
      .convert = ndgi_convert_gather,
      .is_gather = true,
  };
  return ndgi_described(job, &family, lowered);
}

ndg_status ndg_copy(ndg_job *job, const ndg_tensor *x) {
  return described(job, ndgi_lower_copy(&job->plan, &job->report, x));
}

ndg_status ndg_take(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                    const ndg_rule *rule, const int64_t *axis, int64_t batch_dims) {
  return described(job,
                   ndgi_lower_take(&job->plan, &job->report, x, indices, rule, axis, batch_dims));
}

ndg_status ndg_take_along_axis(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                               const ndg_rule *rule, int64_t axis) {
  return described(job,
                   ndgi_lower_take_along_axis(&job->plan, &job->report, x, indices, rule, axis));
}

ndg_status ndg_gather_elements(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                               const ndg_rule *rule, int64_t axis) {
  return described(job,
                   ndgi_lower_gather_elements(&job->plan, &job->report, x, indices, rule, axis));
}

ndg_status ndg_gather_nd(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                         const ndg_rule *rule, int64_t batch_dims, bool tuples_first) {
  return described(job, ndgi_lower_gather_nd(&job->plan, &job->report, x, indices, rule, batch_dims,
                                             tuples_first));
}

ndg_status ndg_as_strided(ndg_job *job, const ndg_tensor *x, const ndg_tensor *view,
                          const ndg_rule *rule) {
  return described(job, ndgi_lower_as_strided(&job->plan, &job->report, x, view, rule));
}

ndg_status ndg_compress(ndg_job *job, const ndg_tensor *x, const ndg_tensor *mask, int64_t kept,
                        const int64_t *axis) {
  return described(job, ndgi_lower_compress(&job->plan, &job->report, x, mask, kept, axis));
}

ndg_status ndg_index(ndg_job *job, const ndg_tensor *x, const ndg_item *items, int count,
                     const ndg_rule *rule, bool integers_first) {
  return described(
      job, ndgi_lower_index(&job->plan, &job->report, x, items, count, rule, integers_first));
}

ndg_status ndg_gather_slices(ndg_job *job, const ndg_tensor *x, const ndg_tensor *starts,
                             const ndg_rule *rule, const ndg_slicing *slicing) {
  return described(job,
                   ndgi_lower_gather_slices(&job->plan, &job->report, x, starts, rule, slicing));
}
