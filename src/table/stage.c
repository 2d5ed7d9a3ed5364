// Brings the rows of a batch to where the decoders can read them.
#include "../job/job.h"

enum {
  // The rows of a batch, and those of its result, then stay in the second-level cache.
  AREA_BYTES = 128 << 10,
  // The host moves one row in the time that it would copy this many more bytes.
  HOST_ROW_COST = 1024,
};

// The size of an area for rows of this size. Lowers `*most_rows` to what that holds.
static int64_t area_for(int64_t row_bytes, size_t *most_rows) {
  const int64_t bytes = max64(AREA_BYTES, row_bytes);
  *most_rows = (size_t)min64((int64_t)*most_rows, bytes / max64(row_bytes, 1));
  return bytes;
}

static bool has_adjacent_columns(const ndg_tensor *matrix) {
  return matrix->shape[1] == 1 || matrix->strides[1] == 1;
}

static bool is_read_in_place(const ndg_tensor *matrix) {
  return is_empty(matrix) || (matrix->storage && has_adjacent_columns(matrix));
}

void ndgi_cut_buffers(ndgi_table_job *table, ndgi_room *room) {
  table->most_picks = table->most_outputs = BATCH_LENGTH;
  for (ndgi_part *part = table->part; part < table->part + PARTS; part++) {
    if (part->tensor == NULL || is_read_in_place(part->tensor)) continue;
    part->area = cut_from(room, area_for(part->row_bytes, &table->most_picks));
  }
  const int64_t float_bytes = max64(table->columns, 16) * (int64_t)sizeof(float);
  table->row = cut_from(room, float_bytes);
  if (table->task == POOL && keeps_direction(table))
    table->doubles = cut_from(room, 2 * table->columns * (int64_t)sizeof(double));
  if (table->task != DOT) {
    table->finished = cut_for_delivery(
        room, area_for(table->columns * (int64_t)sizeof(float), &table->most_outputs));
    return;
  }
  table->most_queries = MOST_QUERIES;
  table->queries = cut_from(room, area_for(float_bytes, &table->most_queries));
  table->finished =
      cut_for_delivery(room, (int64_t)table->most_queries * BATCH_LENGTH * (int64_t)sizeof(float));
}

// The bytes of a matrix's storage that hold its elements.
static int64_t span_of(const ndg_tensor *matrix, int64_t *low) {
  const int64_t width = (int64_t)dtype_bytes(matrix->dtype);
  int64_t lowest = 0, highest = 0;
  ndgi_extremes(matrix, &lowest, &highest);
  *low = lowest * width;
  return (highest - lowest + 1) * width;
}

static void choose_source(ndg_job *job, ndgi_part *part) {
  const ndg_tensor *matrix = part->tensor;
  part->source = IN_PLACE;
  part->by_pick = false;
  part->lowest = 0;
  if (is_empty(matrix)) return;
  const int64_t origin = matrix->offset * (int64_t)dtype_bytes(matrix->dtype);
  part->stride = ndgi_byte_stride(matrix, 0);
  if (is_read_in_place(matrix)) {
    part->first = (const uint8_t *)matrix->storage + origin;
    return;
  }
  int64_t low = 0;
  const int64_t span = span_of(matrix, &low);
  // Generated ids come in order, and their rows are better fetched while they are needed.
  const bool is_mostly_read = span / (part->row_bytes + HOST_ROW_COST) < job->table.id_count &&
                              (job->table.ids.tensor->dtype != NDG_IOTA || span <= AREA_BYTES);
  if (has_adjacent_columns(matrix) && is_mostly_read && span + 64 <= job->route.slab.bytes) {
    part->source = FETCHED_WHOLE;
    part->area = cut_from(&job->route.slab, span);
    part->first = part->area + (origin - low);
  } else {
    part->source = GATHERED;
    part->first = part->area;
    part->stride = part->row_bytes;
  }
}

void ndgi_choose_sources(ndg_job *job) {
  for (int part = PARTS - 1; part >= VALUES; part--) {
    if (job->table.part[part].tensor) choose_source(job, &job->table.part[part]);
  }
}

// The rows of a part to gather: the batch's own, or the range that they span if that costs less.
static void choose_rows(ndg_job *job, ndgi_part *part) {
  static const int64_t one = 1;
  ndgi_table_job *table = &job->table;
  const int32_t *rows = table->batch.rows;
  const int64_t picks = (int64_t)table->batch.picks;
  int32_t lowest = INT32_MAX, highest = 0;
  for (int64_t i = 0; i < picks; i++) {
    if (rows[i] < lowest) lowest = rows[i] < 0 ? 0 : rows[i];
    if (rows[i] > highest) highest = rows[i];
  }
  const int64_t range = (int64_t)highest - lowest + 1;
  part->by_pick = range > (int64_t)table->most_picks ||
                  range * part->row_bytes > picks * (part->row_bytes + HOST_ROW_COST);
  part->lowest = lowest;
  table->gathered_rows = part->by_pick ? picks : range;
  job->generated = (ndg_tensor){
      .storage = part->by_pick ? rows : NULL,
      .length = picks,
      .dtype = part->by_pick ? NDG_INT32 : NDG_IOTA,
      .rank = 1,
      .shape = &table->gathered_rows,
      .strides = &one,
      .offset = part->by_pick ? 0 : lowest,
  };
}

// Starts the route on a take of those rows. One that is filled reads row 0, and is not used.
static void start_gather(ndg_job *job, ndgi_part *part) {
  ndgi_plan *plan = &job->plan;
  choose_rows(job, part);
  const int64_t rows = job->table.gathered_rows;
  ndgi_plan_begin(plan, part->tensor, &(ndg_rule){.mode = NDG_CLIP});
  const int stream = ndgi_add_stream(plan, &job->generated);
  ndgi_add_operand(plan, stream, 0, 1);
  ndgi_add_loop(plan, rows);
  ndgi_walk(plan, stream, stream + 1, 0);
  ndgi_add_loop(plan, part->tensor->shape[1]);
  ndgi_walk(plan, DATA, DATA + 1, 1);
  ndgi_fold(plan);
  ndgi_plan_end(plan);
  ndgi_route_start(&job->route, plan, BYTES, rows * part->row_bytes / plan->run, part->area);
}

static ndg_status stage_part(ndg_job *job, ndgi_part *part) {
  ndg_request *request = &job->report.request;
  if (part->source == IN_PLACE) return NDG_OK;
  if (part->source == FETCHED_WHOLE) {
    int64_t low = 0;
    const int64_t span = span_of(part->tensor, &low);
    part->source = IN_PLACE;
    return ndgi_fetch(request, part->tensor, low, span, part->area);
  }
  if (!job->table.gathering) start_gather(job, part);
  const ndg_status status = ndgi_route_step(&job->route, request);
  job->table.gathering = is_request(status);
  request->last = false;
  return status;
}

ndg_status ndgi_stage_batch(ndg_job *job) {
  ndgi_table_job *table = &job->table;
  for (; table->batch.picks > 0 && table->parts_staged < PARTS; table->parts_staged++) {
    ndgi_part *part = &table->part[table->parts_staged];
    if (part->tensor) TRY(stage_part(job, part));
  }
  table->parts_staged = 0;
  return NDG_OK;
}
