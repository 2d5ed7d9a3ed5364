// Applies one batch of a write. If the host holds x, the batch's span is copied in and back, or if
// that is mostly other bytes, just its runs are.
#include "../base/simd.h"
#include "../microkernels/combine.h"
#include "write.h"

static ndg_reduction reduction_of(const ndgi_write_job *write) {
  return write->pass == RESET ? NDG_REPLACE : write->reduction;
}

// `base` is the address of the offset `origin`.
static void apply(ndg_job *job, uint8_t *base, const uint32_t *offsets, int64_t origin) {
  ndgi_write_job *write = write_of(job);
  const ndgi_write_batch *batch = &write->batch;
  const ndgi_runs runs = {(uintptr_t)base - (uintptr_t)origin, offsets, (size_t)batch->runs.count,
                          (size_t)batch->runs.bytes, job->route.task.fills};
  if (write->total_bytes > 0) {
    note_method(&job->report.methods, NDG_WRITE_TOTALS);
    const ndgi_run_parts parts = {batch->runs, batch->shift, runs};
    ndgi_apply_to_totals(&write->totals, &parts, write->pass == ROUND ? NULL : batch->values);
  } else {
    ndgi_combine(&runs, batch->values, write->x->dtype, reduction_of(write), write->clamps);
  }
}

// Applies the batch to memory that holds x from its byte `low` on.
static void apply_within(ndg_job *job, uint8_t *memory, int64_t low) {
  ndgi_write_job *write = write_of(job);
  const ndgi_write_batch *batch = &write->batch;
  if (!batch->runs.wide) {
    apply(job, memory, batch->runs.offsets, low - batch->shift);
    return;
  }
  for (size_t i = 0; i < (size_t)batch->runs.count; i++) {
    const int64_t offset = offset_in(&batch->runs, i);
    write->local_offsets[i] = offset < 0 ? DROPPED : (uint32_t)(offset + batch->shift - low);
  }
  apply(job, memory, write->local_offsets, 0);
}

// Finds the bytes of x that hold the batch's runs, which are none if all are dropped.
static void find_span(ndgi_write_batch *batch) {
  const size_t count = (size_t)batch->runs.count;
  int64_t lowest = INT64_MAX, highest = -1;
  size_t i = 0;
  if (!batch->runs.wide && count >= 4) {
    // As an unsigned number, the -1 of a dropped run is never the lowest.
    v128_t low = wasm_i32x4_splat(-1), high = low;
    for (const int32_t *offsets = batch->runs.offsets; i + 4 <= count; i += 4) {
      const v128_t four = wasm_v128_load(offsets + i);
      low = wasm_u32x4_min(low, four);
      high = wasm_i32x4_max(high, four);
    }
    int32_t lanes[2][4];
    wasm_v128_store(lanes[0], low);
    wasm_v128_store(lanes[1], high);
    for (size_t lane = 0; lane < 4; lane++) {
      lowest = min64(lowest, (uint32_t)lanes[0][lane]);
      highest = max64(highest, lanes[1][lane]);
    }
  }
  for (; i < count; i++) {
    const int64_t offset = offset_in(&batch->runs, i);
    if (offset >= 0) lowest = min64(lowest, offset);
    highest = max64(highest, offset);
  }
  batch->low = highest < 0 ? 0 : lowest + batch->shift;
  batch->span = highest < 0 ? 0 : highest - lowest + batch->runs.bytes;
}

// Gives each distinct run a place in `fetched`, so that duplicates meet there.
static void place_distinct_runs(ndgi_write_job *write) {
  ndgi_write_batch *batch = &write->batch;
  const ndgi_hash_map places = empty_map(write->fetched, map_bits(batch->runs.count));
  ndgi_run_list *distinct = &batch->distinct;
  *distinct =
      (ndgi_run_list){write->distinct_offsets, batch->runs.wide, 0, batch->runs.bytes, NULL};
  for (size_t i = 0; i < (size_t)batch->runs.count; i++) {
    const int64_t offset = offset_in(&batch->runs, i);
    write->local_offsets[i] = DROPPED;
    if (offset < 0) continue;
    int64_t *place = number_for(places, offset);
    if (*place == 0) {
      set_offset_in(distinct, (size_t)distinct->count, offset);
      *place = ++distinct->count;
    }
    write->local_offsets[i] = (uint32_t)((*place - 1) * batch->runs.bytes);
  }
}

// What the offsets of the batch's runs count from.
static ndg_place place_in_x(const ndgi_write_job *write) {
  return (ndg_place){.tensor = write->x, .offset = write->batch.shift};
}

// Makes the batch's first request of the host, if it needs one.
static ndg_status begin_batch(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  ndgi_write_batch *batch = &write->batch;
  ndg_report *report = &job->report;
  find_span(batch);
  if (batch->span == 0) return NDG_OK;
  const ndgi_transfer transfer = {
      access_for(reduction_of(write)), batch->runs.count, batch->runs.bytes, batch->span, 1, false};
  if (!write->exact && ndgi_cheapest_way(&transfer, job->slab.bytes) == COPY_SPAN) {
    batch->state = SPAN_READ;
    note_method(&report->methods, NDG_WRITE_STAGED_SPANS);
    return ndgi_fetch(&report->request, write->x, batch->low, batch->span, job->slab.at);
  }
  if (transfer.access == REPLACE) {
    batch->state = WRITTEN;
    note_method(&report->methods, NDG_WRITE_SCATTERED);
    return ndgi_scatter_runs(&report->request, (ndg_place){.memory = (void *)batch->values},
                             place_in_x(write), &batch->runs);
  }
  batch->state = RUNS_READ;
  note_method(&report->methods, NDG_WRITE_STAGED_RUNS);
  place_distinct_runs(write);
  return ndgi_gather_runs(&report->request, place_in_x(write),
                          (ndg_place){.memory = write->fetched}, &batch->distinct, false);
}

ndg_status ndgi_apply_batch(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  ndgi_write_batch *batch = &write->batch;
  ndg_request *request = &job->report.request;
  if (write->memory) {
    note_method(&job->report.methods,
                write->x->storage ? NDG_WRITE_IN_PLACE : NDG_WRITE_STAGED_WHOLE);
    apply_within(job, write->memory, write->low);
    return NDG_OK;
  }
  switch (batch->state) {
    case UNREAD: return begin_batch(job);
    case SPAN_READ:
      apply_within(job, job->slab.at, batch->low);
      batch->state = WRITTEN;
      return ndgi_write_back(request, job->slab.at, write->x, batch->low, batch->span);
    case RUNS_READ:
      apply(job, write->fetched, write->local_offsets, 0);
      batch->state = WRITTEN;
      return ndgi_scatter_runs(request, (ndg_place){.memory = write->fetched}, place_in_x(write),
                               &batch->distinct);
    default: return NDG_OK;
  }
}
