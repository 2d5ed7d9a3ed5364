// Applies one batch of a write. If the host holds x, the batch's span is copied in and back, or if
// that is mostly other bytes, just its runs are.
#include "../base/simd.h"
#include "../job/job.h"
#include "combine.h"

// A copy in and back costs this much before it copies anything.
enum { ROUND_TRIP_COST = 4096 };

static int64_t offset_of(const ndg_job *job, size_t run) {
  const uint8_t *offsets = job->write.batch.offsets;
  if (job->route.task.yield == OFFSETS) return ((const int32_t *)offsets)[run];
  return (int64_t)((const double *)offsets)[run];
}

static ndg_reduction reduction_of(const ndgi_write_job *write) {
  return write->pass == RESET ? NDG_REPLACE : write->reduction;
}

static void apply_to_totals(ndg_job *job, const ndgi_runs *runs) {
  ndgi_write_job *write = &job->write;
  ndgi_run_part part = {.shift = write->batch.shift, .bytes = runs->bytes};
  for (size_t i = 0; i < runs->count; i++) {
    if ((part.offset = offset_of(job, i)) < 0) continue;
    part.elements = run_at(runs, runs->offsets[i]);
    if (write->pass == ROUND) {
      ndgi_finish_totals(&write->totals, &part);
    } else {
      ndgi_add_to_totals(&write->totals, &part, write->batch.values + i * runs->bytes);
    }
  }
}

static void apply(ndg_job *job, uint8_t *base, const uint32_t *offsets, int64_t origin) {
  ndgi_write_job *write = &job->write;
  const ndgi_runs runs = {(uintptr_t)base - (uintptr_t)origin, offsets, write->batch.count,
                          write->batch.bytes, job->route.task.fills};
  if (write->total_bytes > 0) {
    apply_to_totals(job, &runs);
  } else {
    ndgi_combine(&runs, write->batch.values, write->x->dtype, reduction_of(write), write->clamps);
  }
}

// Applies the batch to memory that holds x from its byte `low` on.
static void apply_within(ndg_job *job, uint8_t *memory, int64_t low) {
  ndgi_write_job *write = &job->write;
  const ndgi_write_batch *batch = &write->batch;
  if (job->route.task.yield == OFFSETS) {
    apply(job, memory, (const uint32_t *)batch->offsets, low - batch->shift);
    return;
  }
  for (size_t i = 0; i < batch->count; i++) {
    const int64_t offset = offset_of(job, i);
    write->local_offsets[i] = offset < 0 ? DROPPED : (uint32_t)(offset + batch->shift - low);
  }
  apply(job, memory, write->local_offsets, 0);
}

// Finds the bytes of x that hold the batch's runs, which are none if all are dropped.
static void find_span(ndg_job *job) {
  ndgi_write_batch *batch = &job->write.batch;
  int64_t lowest = INT64_MAX, highest = -1;
  size_t i = 0;
  if (job->route.task.yield == OFFSETS && batch->count >= 4) {
    // As an unsigned number, the -1 of a dropped run is never the lowest.
    v128_t low = wasm_i32x4_splat(-1), high = low;
    for (; i + 4 <= batch->count; i += 4) {
      const v128_t four = wasm_v128_load(batch->offsets + 4 * i);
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
  for (; i < batch->count; i++) {
    const int64_t offset = offset_of(job, i);
    if (offset >= 0) lowest = min64(lowest, offset);
    highest = max64(highest, offset);
  }
  batch->low = highest < 0 ? 0 : lowest + batch->shift;
  batch->span = highest < 0 ? 0 : highest - lowest + (int64_t)batch->bytes;
}

// Gives each distinct run a place in the slab, so that duplicates meet there.
static void place_distinct_runs(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  ndgi_write_batch *batch = &write->batch;
  const ndgi_tally places = empty_tally(job->route.slab.at, tally_bits((int64_t)batch->count));
  batch->distinct = 0;
  for (size_t i = 0; i < batch->count; i++) {
    const int64_t offset = offset_of(job, i);
    write->local_offsets[i] = DROPPED;
    if (offset < 0) continue;
    int64_t *place = number_for(places, offset);
    if (*place == 0) {
      write->distinct_offsets[batch->distinct++] = (double)offset;
      *place = (int64_t)batch->distinct;
    }
    write->local_offsets[i] = (uint32_t)((size_t)(*place - 1) * batch->bytes);
  }
}

// Asks the host to move the batch's runs between x and `memory`: its own, or the distinct ones.
static ndg_status move_runs(ndg_job *job, ndg_status way, const uint8_t *memory, bool distinct) {
  ndgi_write_job *write = &job->write;
  const ndgi_write_batch *batch = &write->batch;
  const ndg_place in_x = {.tensor = write->x, .offset = batch->shift},
                  in_memory = {.memory = (void *)memory};
  job->report.request = (ndg_request){
      .from = way == NDG_GATHER_RUNS ? in_x : in_memory,
      .to = way == NDG_GATHER_RUNS ? in_memory : in_x,
      .bytes = (int64_t)batch->bytes,
      .runs = (int64_t)(distinct ? batch->distinct : batch->count),
      .offsets = distinct ? (void *)write->distinct_offsets : batch->offsets,
      .wide = distinct || job->route.task.yield == WIDE_OFFSETS,
  };
  return way;
}

static ndg_status read_from_host(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  ndgi_write_batch *batch = &write->batch;
  const bool replaces = reduction_of(write) == NDG_REPLACE;
  find_span(job);
  if (batch->span == 0) return NDG_OK;
  const int64_t by_runs =
      (int64_t)batch->count * ndgi_host_run_cost((int64_t)batch->bytes) * (replaces ? 1 : 3);
  if (!write->exact && batch->span <= job->route.slab.bytes &&
      2 * batch->span + ROUND_TRIP_COST < by_runs) {
    batch->state = SPAN_READ;
    return ndgi_fetch(&job->report.request, write->x, batch->low, batch->span, job->route.slab.at);
  }
  batch->state = replaces ? WRITTEN : RUNS_READ;
  if (replaces) return move_runs(job, NDG_SCATTER_RUNS, batch->values, false);
  place_distinct_runs(job);
  return move_runs(job, NDG_GATHER_RUNS, job->route.slab.at, true);
}

ndg_status ndgi_apply_batch(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  ndgi_write_batch *batch = &write->batch;
  uint8_t *slab = job->route.slab.at;
  if (write->memory) {
    apply_within(job, write->memory, write->low);
    return NDG_OK;
  }
  switch (batch->state) {
    case UNREAD: return read_from_host(job);
    case SPAN_READ:
      apply_within(job, slab, batch->low);
      batch->state = WRITTEN;
      return ndgi_write_back(&job->report.request, slab, write->x, batch->low, batch->span);
    case RUNS_READ:
      apply(job, slab, write->local_offsets, 0);
      batch->state = WRITTEN;
      return move_runs(job, NDG_SCATTER_RUNS, slab, true);
    default: return NDG_OK;
  }
}
