// Brings the rows of a batch to where the decoders can read them: in memory, with their columns
// next to one another. A matrix that the host holds is copied whole, or a batch's span at a time,
// or the host moves just the batch's rows.
#include "../host/cost.h"
#include "../microkernels/move.h"
#include "table.h"

enum {
  // The rows of a batch, and those of its result, then stay in the second-level cache.
  AREA_BYTES = 128 << 10,
  MOST_RUNS = 4096,  // that are moved at once
};

int64_t ndgi_fit_rows(int64_t row_bytes, size_t *most_rows) {
  *most_rows = (size_t)min64((int64_t)*most_rows, max64(AREA_BYTES / max64(row_bytes, 1), 1));
  return (int64_t)*most_rows * row_bytes;
}

static bool has_adjacent_columns(const ndg_tensor *matrix) {
  return matrix->shape[1] == 1 || ndgi_stride(matrix, 1) == 1;
}

// A row is one run, or else each of its elements is.
static int64_t runs_in_row(const ndgi_part *part) {
  return has_adjacent_columns(part->tensor) ? 1 : part->tensor->shape[1];
}

// How to reach `rows` rows in `span` bytes, given memory that holds `capacity`.
static ndgi_way way_to(const ndgi_part *part, int64_t rows, int64_t span, int64_t capacity) {
  const int64_t runs = runs_in_row(part);
  const ndgi_transfer transfer = {LOAD, rows * runs, part->row_bytes / runs, span, 1, false};
  return ndgi_cheapest_way(&transfer, capacity);
}

// What a row takes of its part's area. That includes the gap after it, where consecutive rows would
// be copied as a span.
static int64_t pitch_of(const ndgi_part *part) {
  const int64_t stride = min64(abs64(ndgi_byte_stride(part->tensor, 0)), AREA_BYTES);
  const bool keeps_gaps = has_adjacent_columns(part->tensor) &&
                          way_to(part, BATCH_LENGTH, BATCH_LENGTH * stride, INT64_MAX) == COPY_SPAN;
  return max64(part->row_bytes, keeps_gaps ? stride : 0);
}

void ndgi_reserve_stages(ndgi_table_job *table, ndgi_scratch *scratch) {
  bool stages_any = false;
  for (ndgi_part *part = table->part; part < table->part + PARTS; part++) {
    const ndg_tensor *matrix = part->tensor;
    if (!matrix || is_empty(matrix) || (matrix->storage && has_adjacent_columns(matrix))) continue;
    part->area_bytes = ndgi_fit_rows(pitch_of(part), &table->most_picks);
    part->area = ndgi_allocate(scratch, part->area_bytes);
    stages_any = true;
  }
  table->run_offsets = ndgi_allocate(scratch, stages_any ? MOST_RUNS * sizeof(double) : 0);
}

// The offset of a row's first element in the storage.
static int64_t offset_of_row(const ndg_tensor *matrix, int64_t row) {
  return matrix->offset * (int64_t)dtype_bytes(matrix->dtype) + row * ndgi_byte_stride(matrix, 0);
}

// How many bytes of the storage, from `*low`, hold the rows from `lowest` to `highest`.
static int64_t span_of_rows(const ndg_tensor *matrix, int64_t lowest, int64_t highest,
                            int64_t *low) {
  const int64_t down = (highest - lowest) * ndgi_byte_stride(matrix, 0);
  const int64_t across = (matrix->shape[1] - 1) * ndgi_byte_stride(matrix, 1);
  *low = offset_of_row(matrix, lowest) + min64(down, 0) + min64(across, 0);
  return abs64(down) + abs64(across) + (int64_t)dtype_bytes(matrix->dtype);
}

// Has the rows, from `lowest` on, read where they lie in the part's memory.
static void read_as_range(ndgi_part *part, int32_t lowest) {
  part->by_pick = false;
  part->lowest = lowest;
  part->first = part->memory + (offset_of_row(part->tensor, lowest) - part->low);
  part->stride = ndgi_byte_stride(part->tensor, 0);
}

// How to reach all of a part that the host holds, which lies in `*span` bytes from its `low`.
static ndgi_way way_to_whole(const ndgi_table_job *table, ndgi_part *part, int64_t slab_bytes,
                             int64_t *span) {
  *span = span_of_rows(part->tensor, 0, table->rows - 1, &part->low);
  // Generated ids come in order, and their rows are better fetched while they are needed.
  const bool streams = table->ids.tensor->dtype == NDG_IOTA && has_adjacent_columns(part->tensor) &&
                       *span > AREA_BYTES;
  return streams ? MOVE_RUNS : way_to(part, table->id_count, *span, slab_bytes - CACHE_LINE);
}

int64_t ndgi_slab_for_table(const ndg_job *job, int64_t slab_bytes) {
  ndgi_table_job *table = table_of(job);
  int64_t wanted = 0, span = 0;
  for (ndgi_part *part = table->part; part < table->part + PARTS; part++) {
    if (job->report.count > 0 && part->tensor && host_holds(part->tensor) &&
        way_to_whole(table, part, slab_bytes, &span) != MOVE_RUNS)
      wanted += span + INT64_C(2) * CACHE_LINE;
  }
  return wanted > slab_bytes ? wanted : 0;
}

static void choose_source(ndg_job *job, ndgi_part *part) {
  const ndg_tensor *matrix = part->tensor;
  part->memory = matrix->storage;
  if (part->memory == NULL) {
    int64_t span = 0;
    part->awaits_fetch = way_to_whole(table_of(job), part, job->slab.bytes, &span) == COPY_SPAN;
    if (part->awaits_fetch) part->memory = ndgi_allocate(&job->slab, span);
  }
  part->is_whole = part->memory != NULL;
  part->is_staged = !part->is_whole || !has_adjacent_columns(matrix);
  if (part->is_staged) return;
  read_as_range(part, 0);
  if (matrix->storage) note_method(&job->report.methods, NDG_ROWS_IN_PLACE);
}

void ndgi_choose_sources(ndg_job *job) {
  // The factors are small, so they have the first claim on the slab.
  for (int i = PARTS - 1; i >= VALUES; i--) {
    ndgi_part *part = &table_of(job)->part[i];
    if (part->tensor && !is_empty(part->tensor)) choose_source(job, part);
  }
}

// Asks for the span of the batch's rows, if that costs less than moving them.
static ndg_status try_span(ndg_job *job, ndgi_part *part) {
  const ndgi_batch *batch = &table_of(job)->batch;
  // As an unsigned number, the -1 of a filled id is never the lowest.
  uint32_t lowest = UINT32_MAX;
  int32_t highest = -1;
  for (size_t i = 0; i < batch->picks; i++) {
    if ((uint32_t)batch->rows[i] < lowest) lowest = (uint32_t)batch->rows[i];
    if (batch->rows[i] > highest) highest = batch->rows[i];
  }
  part->memory = NULL;
  if (highest < 0) return NDG_OK;
  // Columns with gaps go on to the area, so their span waits in the slab.
  const bool is_adjacent = has_adjacent_columns(part->tensor);
  const ndgi_scratch to = is_adjacent ? (ndgi_scratch){part->area, part->area_bytes} : job->slab;
  const int64_t span = span_of_rows(part->tensor, lowest, highest, &part->low);
  if (way_to(part, (int64_t)batch->picks, span, to.bytes) != COPY_SPAN) return NDG_OK;
  part->memory = to.at;
  part->lowest = (int32_t)lowest;
  if (is_adjacent) read_as_range(part, part->lowest);
  note_method(&job->report.methods, NDG_ROWS_STAGED_SPANS);
  return ndgi_fetch(&job->report.request, part->tensor, part->low, span, to.at);
}

// The next of the runs that make up the batch's rows: by their offsets in the part's memory if it
// has some, and otherwise in the storage. A filled pick reads row `lowest`, and is not used.
static ndgi_run_list next_runs(const ndgi_table_job *table, const ndgi_part *part) {
  const ndg_tensor *matrix = part->tensor;
  const int64_t in_row = runs_in_row(part);
  const int64_t down = ndgi_byte_stride(matrix, 0), across = ndgi_byte_stride(matrix, 1);
  const int64_t origin = offset_of_row(matrix, 0) - (part->memory ? part->low : 0);
  const ndgi_run_list runs = {
      .offsets = table->run_offsets,
      .wide = !part->memory && has_wide_offsets(matrix),
      .count = min64((int64_t)table->batch.picks * in_row - table->runs_staged, MOST_RUNS),
      .bytes = part->row_bytes / in_row,
  };
  const int32_t *row = table->batch.rows + table->runs_staged / in_row;
  for (int64_t i = 0, column = table->runs_staged % in_row; i < runs.count; i++) {
    set_offset_in(&runs, (size_t)i,
                  origin + (*row < 0 ? part->lowest : *row) * down + column * across);
    if (++column == in_row) column = 0, row++;
  }
  return runs;
}

// Copies a row for each pick to the area, or has the host do so.
static ndg_status collect_rows(ndg_job *job, ndgi_part *part) {
  ndgi_table_job *table = table_of(job);
  part->first = part->area;
  part->stride = part->row_bytes;
  note_method(&job->report.methods, part->memory ? NDG_ROWS_COMPACTED : NDG_ROWS_HOST_MOVES);
  while (table->runs_staged < (int64_t)table->batch.picks * runs_in_row(part)) {
    const ndgi_run_list runs = next_runs(table, part);
    uint8_t *to = part->area + table->runs_staged * runs.bytes;
    table->runs_staged += runs.count;
    if (part->memory == NULL)
      return ndgi_gather_runs(&job->report.request, (ndg_place){.tensor = part->tensor},
                              (ndg_place){.memory = to}, &runs, false);
    ndgi_mover_for((size_t)runs.bytes)(to, part->memory, runs.offsets, (size_t)runs.count,
                                       (size_t)runs.bytes);
  }
  return NDG_OK;
}

static ndg_status stage_part(ndg_job *job, ndgi_part *part) {
  ndgi_table_job *table = table_of(job);
  if (part->awaits_fetch) {
    part->awaits_fetch = false;
    note_method(&job->report.methods, NDG_ROWS_STAGED_WHOLE);
    const int64_t span = span_of_rows(part->tensor, 0, table->rows - 1, &part->low);
    return ndgi_fetch(&job->report.request, part->tensor, part->low, span, (void *)part->memory);
  }
  if (!part->is_staged) return NDG_OK;
  if (!table->is_part_begun) {
    table->is_part_begun = part->by_pick = true;
    table->runs_staged = 0;
    if (!part->is_whole) TRY(try_span(job, part));
  }
  if (part->by_pick) TRY(collect_rows(job, part));
  table->is_part_begun = false;
  return NDG_OK;
}

ndg_status ndgi_stage_batch(ndg_job *job) {
  ndgi_table_job *table = table_of(job);
  for (; table->batch.picks > 0 && table->parts_staged < PARTS; table->parts_staged++) {
    ndgi_part *part = &table->part[table->parts_staged];
    if (part->tensor) TRY(stage_part(job, part));
  }
  table->parts_staged = 0;
  return NDG_OK;
}
