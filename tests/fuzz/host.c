#include "host.h"

#include <string.h>

static _Alignas(64) uint8_t workspace[NDG_WORKSPACE_BYTES];

ndg_job *new_job(void) {
  // The rest is scratch space, which is too large to clear for each case.
  memset(workspace, 0xa5, 64 << 10);
  return ndg_job_in(workspace);
}

static bool is_within(int64_t offset, int64_t bytes, int64_t size) {
  return offset >= 0 && bytes > 0 && bytes <= size - offset;
}

static void check_scratch(const void *at, int64_t bytes) {
  CHECK(is_within((int64_t)((uintptr_t)at - (uintptr_t)workspace), bytes, sizeof workspace));
}

static void copy_from(const tensor *t, int64_t offset, int64_t bytes, uint8_t *to) {
  const int64_t width = (int64_t)width_of(t->view.dtype);
  CHECK(t->view.dtype != NDG_IOTA && offset % width == 0 && bytes % width == 0);
  CHECK(is_within(offset, bytes, t->view.length * width));
  if (to) read_elements(t, offset / width, bytes / width, to);
}

static void fetch(const gather *g, const ndg_request *request, bool meddles) {
  tensor *t = request->tensor == &g->x->view ? g->x : g->mask;
  for (const pick *p = g->pick; p < g->pick + g->picks; p++) {
    if (request->tensor == &p->from->view) t = p->from;
  }
  CHECK(t != NULL && request->tensor == &t->view && t->view.storage == NULL);
  check_scratch(request->at, request->bytes);
  if (meddles) t->seed = scramble(t->seed);
  copy_from(t, request->offset, request->bytes, request->at);
}

static void move(const gather *g, const ndg_request *request, uint8_t *to) {
  const size_t width = width_of(g->x->view.dtype);
  CHECK(request->tensor == &g->x->view);
  check_scratch(request->at, request->runs * (request->wide ? 8 : 4));
  for (int64_t run = 0; run < request->runs; run++) {
    const int64_t offset = request->wide ? (int64_t)((const double *)request->at)[run]
                                         : ((const int32_t *)request->at)[run];
    if (offset == -1) {
      CHECK(request->fills);
      for (size_t b = 0; to && b < (size_t)request->bytes; b++) to[b] = g->rule.fill[b % width];
    } else {
      copy_from(g->x, offset, request->bytes, to);
    }
    if (to) to += request->bytes;
  }
}

ndg_status run_job(ndg_job *job, const gather *g, uint8_t *result, int64_t steps, bool meddles) {
  const ndg_report *report = ndg_report_of(job);
  const ndg_request *request = &report->request;
  const int64_t result_bytes = report->count * (int64_t)width_of(report->dtype);
  uint8_t *const out = one_in(2) ? result : NULL;
  ndg_start(job, out);
  ndg_status status = NDG_OK;
  // A widely strided tensor is fetched with its gaps, which can come to gigabytes.
  int64_t bytes_left = 32 << 20;
  for (bool ended = false; steps > 0 && bytes_left > 0; steps--) {
    status = ndg_step(job);
    CHECK(!ended || status == NDG_OK);
    if (status == NDG_FETCH) {
      fetch(g, request, meddles);
      bytes_left -= request->bytes;
      continue;
    }
    if (status != NDG_DELIVER && status != NDG_MOVE) break;
    CHECK(is_within(request->offset, request->bytes * (status == NDG_MOVE ? request->runs : 1),
                    result_bytes));
    uint8_t *to = result ? result + request->offset : NULL;
    if (status == NDG_MOVE) {
      move(g, request, to);
    } else {
      CHECK(out == NULL);
      check_scratch(request->at, request->bytes);
      if (to) memcpy(to, request->at, (size_t)request->bytes);
    }
    ended = request->last;
  }
  return status;
}
