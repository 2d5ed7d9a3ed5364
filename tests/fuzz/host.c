#include "host.h"

#include <string.h>

enum {
  RUBBISH = 0xa5,
  // A widely strided tensor is fetched with its gaps, which can come to gigabytes.
  MOST_BYTES = 32 << 20,
};

static uint8_t *workspace;
static size_t workspace_bytes;

uint32_t methods_seen;

// A job that has started.
typedef struct {
  const host *host;
  const ndg_report *report;
  uint8_t *out, *extra;  // as given to ndg_start
  int64_t result_bytes, scratch_written;
} running_job;

static uint8_t *misaligned(size_t bytes) {
  const size_t skipped = (size_t)draw_aside(64);
  return (uint8_t *)allocate(skipped + bytes) + skipped;
}

ndg_job *new_job(void) {
  static uint8_t full[NDG_WORKSPACE_BYTES];
  // In a small one, small tensors meet the limits of the slab, and ASan sees any overrun.
  const bool is_small = draw_aside(3) == 0;
  workspace_bytes =
      is_small ? NDG_JOB_BYTES + (size_t)(draw_aside(2) * draw_aside(300000)) : sizeof full;
  workspace = is_small ? misaligned(workspace_bytes) : full;
  // The slab, which is the rest, is too large to clear for each case.
  memset(workspace, RUBBISH, is_small ? workspace_bytes : NDG_WORKSPACE_BYTES - NDG_SLAB_BYTES);
  CHECK(ndg_job_in(workspace, NDG_JOB_BYTES - 1) == NULL);
  return ndg_job_in(workspace, workspace_bytes);
}

void add_input(host *h, tensor *t) {
  if (t) h->inputs[h->input_count++] = t;
}

static int64_t result_bytes_of(const ndg_report *report) {
  return report->count * (int64_t)width_of(report->dtype);
}

uint8_t *new_result(const ndg_job *job) {
  const size_t bytes = (size_t)result_bytes_of(ndg_report_of(job));
  return memset(allocate(bytes), RUBBISH, bytes);
}

static bool is_within(int64_t offset, int64_t bytes, int64_t size) {
  return offset >= 0 && bytes > 0 && bytes <= size - offset;
}

static int64_t distance(const void *from, const void *to) {
  return (intptr_t)((uintptr_t)to - (uintptr_t)from);
}

static bool are_apart(const void *a, int64_t a_bytes, const void *b, int64_t b_bytes) {
  return distance(a, b) >= a_bytes || distance(b, a) >= b_bytes;
}

// Checks that a place is the job's own memory, and not the report, which holds the request.
static uint8_t *scratch_at(const running_job *run, ndg_place place, int64_t bytes) {
  const ndg_report *report = run->report;
  CHECK(place.memory != NULL && place.offset >= 0);
  CHECK(is_within(distance(workspace, place.memory) + place.offset, bytes,
                  (int64_t)workspace_bytes) ||
        is_within(distance(run->extra, place.memory) + place.offset, bytes, report->extra_bytes));
  uint8_t *at = (uint8_t *)place.memory + place.offset;
  CHECK(are_apart(at, bytes, report, sizeof *report));
  return at;
}

static tensor *input_at(const running_job *run, ndg_place place) {
  tensor *found = NULL;
  for (int i = 0; i < run->host->input_count; i++) {
    if (place.tensor == &run->host->inputs[i]->view) found = run->host->inputs[i];
  }
  CHECK(place.memory == NULL && found != NULL && found->view.dtype != NDG_IOTA);
  if (run->host->meddles && found->view.storage == NULL) meddle_with(found);
  return found;
}

// Where a request's bytes go, or NULL if they are dropped.
static uint8_t *destination_at(running_job *run, ndg_place place, int64_t bytes) {
  if (place.memory != NULL && place.memory != run->out) {
    run->scratch_written += bytes;
    return scratch_at(run, place, bytes);
  }
  // Writes to a tensor do not come here, so this is the result.
  CHECK(place.tensor == NULL && place.memory == run->out);
  CHECK(is_within(place.offset, bytes, run->result_bytes));
  return run->host->result ? run->host->result + place.offset : NULL;
}

// Checks that some bytes are whole elements of a tensor's storage, and returns their width.
static int64_t check_stretch(const tensor *t, int64_t offset, int64_t bytes) {
  const int64_t width = (int64_t)width_of(t->view.dtype);
  CHECK(offset % width == 0 && bytes % width == 0);
  CHECK(is_within(offset, bytes, t->view.length * width));
  return width;
}

static void copy_from(const running_job *run, const tensor *t, int64_t offset, int64_t bytes,
                      uint8_t *to) {
  const int64_t width = check_stretch(t, offset, bytes);
  const ledger *written = run->host->written;
  if (written && written->x == t) {
    CHECK(t->view.storage == NULL);
    load_elements(written, offset / width, bytes / width, to);
  } else if (to) {
    read_elements(t, offset / width, bytes / width, to);
  }
}

// Only a write changes a tensor, and it needs the host only for an x that the host holds.
static void copy_to_x(const running_job *run, ndg_place place, int64_t bytes, const uint8_t *from) {
  ledger *written = run->host->written;
  CHECK(written != NULL && place.memory == NULL && place.tensor == &written->x->view);
  CHECK(place.tensor->storage == NULL);
  const int64_t width = check_stretch(written->x, place.offset, bytes);
  store_elements(written, place.offset / width, bytes / width, from);
}

static void copy_bytes(running_job *run, const ndg_request *request) {
  // A job can copy within memory by itself.
  CHECK((request->from.memory == NULL) != (request->to.memory == NULL));
  if (request->to.tensor) {
    copy_to_x(run, request->to, request->bytes, scratch_at(run, request->from, request->bytes));
    return;
  }
  uint8_t *to = destination_at(run, request->to, request->bytes);
  if (request->from.memory) {
    const uint8_t *from = scratch_at(run, request->from, request->bytes);
    if (to) memcpy(to, from, (size_t)request->bytes);
  } else {
    const tensor *from = input_at(run, request->from);
    CHECK(from->view.storage == NULL);
    copy_from(run, from, request->from.offset, request->bytes, to);
  }
}

static int64_t offset_of_run(const ndg_request *request, int64_t i) {
  if (!request->wide) return ((const int32_t *)request->offsets)[i];
  const double offset = ((const double *)request->offsets)[i];
  CHECK((double)(int64_t)offset == offset);
  return (int64_t)offset;
}

static int64_t offset_bytes_of(const ndg_request *request) {
  return request->runs * (request->wide ? 8 : 4);
}

static uint8_t *checked_offsets(const running_job *run, const ndg_request *request) {
  CHECK(request->runs > 0 && request->bytes > 0 && request->bytes <= NDG_MAX_SIZE / request->runs);
  return scratch_at(run, (ndg_place){.memory = request->offsets}, offset_bytes_of(request));
}

static void gather_runs(running_job *run, const ndg_request *request) {
  uint8_t *offsets = checked_offsets(run, request);
  const int64_t bytes = request->runs * request->bytes, offset_bytes = offset_bytes_of(request);
  const tensor *from = input_at(run, request->from);
  uint8_t *to = destination_at(run, request->to, bytes);
  CHECK(to == NULL || are_apart(to, bytes, offsets, offset_bytes));
  for (int64_t i = 0; i < request->runs; i++) {
    const int64_t offset = offset_of_run(request, i);
    if (offset == -1) {
      CHECK(request->fill != NULL);
      for (int64_t b = 0; to && b < request->bytes; b++) to[b] = request->fill[b % 16];
    } else {
      CHECK(offset >= 0);
      copy_from(run, from, request->from.offset + offset, request->bytes, to);
    }
    if (to) to += request->bytes;
  }
  // Without a fill, a write or a search uses the offsets again.
  if (request->fill) memset(offsets, RUBBISH, (size_t)offset_bytes);
}

// Runs in memory are the job's own, or a tensor's.
static const uint8_t *runs_at(const running_job *run, ndg_place place, int64_t bytes) {
  for (int i = 0; i < run->host->input_count; i++) {
    const ndg_tensor *view = &run->host->inputs[i]->view;
    if (view->storage && is_within(distance(view->storage, place.memory) + place.offset, bytes,
                                   view->length * (int64_t)width_of(view->dtype)))
      return (const uint8_t *)place.memory + place.offset;
  }
  return scratch_at(run, place, bytes);
}

static void scatter_runs(const running_job *run, const ndg_request *request) {
  checked_offsets(run, request);
  const int64_t bytes = request->runs * request->bytes;
  uint8_t *fetched = request->from.memory ? NULL : allocate((size_t)bytes);
  if (fetched) copy_from(run, input_at(run, request->from), request->from.offset, bytes, fetched);
  const uint8_t *from = fetched ? fetched : runs_at(run, request->from, bytes);
  for (int64_t i = 0; i < request->runs; i++, from += request->bytes) {
    const int64_t offset = offset_of_run(request, i);
    CHECK(offset >= -1);
    ndg_place to = request->to;
    to.offset += offset;
    if (offset != -1) copy_to_x(run, to, request->bytes, from);
  }
}

static bool needs_no_host(const running_job *run) {
  for (int i = 0; i < run->host->input_count; i++) {
    const ndg_tensor *view = &run->host->inputs[i]->view;
    if (view->dtype == NDG_OPAQUE || (view->storage == NULL && view->dtype != NDG_IOTA))
      return false;
  }
  return run->out || run->host->written;
}

static ndg_status run_at_once(ndg_job *job, const running_job *run) {
  const ndg_status status = ndg_run(job, run->out, run->extra);
  methods_seen |= run->report->methods;
  CHECK(ndg_run(job, run->out, run->extra) == NDG_BAD_ARGUMENT);
  return status;
}

ndg_status run_job(ndg_job *job, const host *h, int64_t steps) {
  const ndg_report *report = ndg_report_of(job);
  CHECK(report->extra_bytes >= 0);
  const bool lends = report->extra_bytes > 0 && (!report->extra_is_optional || one_in(2));
  if (lends && report->extra_bytes > MOST_BYTES) return UNFINISHED;
  running_job run = {.host = h, .report = report};
  if (!h->written) run.result_bytes = result_bytes_of(report);
  const bool is_small = workspace_bytes < NDG_WORKSPACE_BYTES;
  if (one_in(2) || is_small) run.out = h->result;
  if (lends) run.extra = misaligned((size_t)report->extra_bytes);
  if (steps == INT64_MAX && needs_no_host(&run)) return run_at_once(job, &run);
  ndg_start(job, run.out, run.extra);
  for (; steps > 0 && run.scratch_written < MOST_BYTES; steps--) {
    const ndg_status status = ndg_step(job);
    methods_seen |= report->methods;
    // A small job may refuse a result that is too large for the fuzzer to hold.
    if (status == NDG_BAD_ARGUMENT && is_small && !run.out && !h->written && steps < 4) break;
    switch (status) {
      case NDG_COPY_BYTES: copy_bytes(&run, &report->request); break;
      case NDG_GATHER_RUNS: gather_runs(&run, &report->request); break;
      case NDG_SCATTER_RUNS: scatter_runs(&run, &report->request); break;
      default: return status;
    }
    if (!report->request.last) continue;
    // A further step is allowed, but not needed.
    if (one_in(2)) CHECK(ndg_step(job) == NDG_OK);
    return NDG_OK;
  }
  return UNFINISHED;
}
