#include "route.h"

#include "cost.h"

// A stream's share of the index area may be passed by one tuple of 64-bit indices.
enum { TUPLE_BYTES = NDG_MAX_RANK * 8 };

static int count_staged_indices(const ndgi_plan *plan) {
  int staged = 0;
  for (int s = DATA + 1; s < plan->streams; s++) staged += host_holds(plan->stream[s].tensor);
  return staged;
}

void ndgi_reserve_route(ndgi_route *route, const ndgi_plan *plan, int64_t yield_bytes,
                        ndgi_scratch *scratch) {
  const int64_t staged = count_staged_indices(plan);
  route->buffer = ndgi_allocate_for_delivery(scratch, min64(yield_bytes, TILE_BYTES));
  route->index_area = ndgi_allocate(scratch, staged > 0 ? TILE_BYTES + staged * TUPLE_BYTES : 0);
}

int64_t ndgi_most_yield(const ndgi_plan *plan, int64_t count) {
  const int64_t runs = count * (int64_t)dtype_bytes(plan->stream[DATA].tensor->dtype) / plan->run;
  return runs * max64(plan->run, sizeof(double));
}

int64_t ndgi_slab_for_gather(const ndgi_plan *plan, int64_t count, int64_t slab_bytes) {
  const ndg_tensor *data = plan->stream[DATA].tensor;
  if (!host_holds(data) || data->dtype == NDG_OPAQUE) return 0;
  // The run is not yet known, but is seldom wider than the least stride.
  ndgi_transfer transfer = {.access = GATHER, .run = WIDE_RUN, .spans = 1};
  for (const ndgi_operand *op = plan->operand; op < plan->operand + plan->operands; op++) {
    if (op->unravels) return 0;
    if (op->size < 2 || op->stride == 0) continue;
    transfer.span = max64(transfer.span, op->size * abs64(op->stride));
    transfer.run = min64(transfer.run, abs64(op->stride));
  }
  transfer.runs = count * (int64_t)dtype_bytes(data->dtype) / transfer.run;
  // The loops of a tile reach a little further than its indices.
  return ndgi_cheapest_way(&transfer, slab_bytes) == BORROW_SLAB ? transfer.span + TILE_BYTES : 0;
}

static void set_yield(ndgi_task *task, ndgi_yield yield) {
  task->yield = yield;
  task->width = yield == BYTES ? (size_t)task->plan->run : yield == WIDE_OFFSETS ? 8 : 4;
}

static bool is_buffered(const ndgi_route *route) {
  return route->host_moves || route->routing.destination != TO_MEMORY;
}

// Shares the index area among the streams that need it, and starts on the largest tiles that fit.
static void fit_tiles(ndgi_route *route, const ndgi_box *whole, int64_t data_travel) {
  const ndgi_plan *plan = route->task.plan;
  const int staged = count_staged_indices(plan);
  const size_t share = staged > 0 ? (size_t)(TILE_BYTES / staged / CACHE_LINE * CACHE_LINE) : 0;

  int64_t travel[MAX_STREAMS];
  travel[DATA] = data_travel;
  uint8_t *area = route->index_area;
  for (int s = DATA + 1; s < plan->streams; s++) {
    travel[s] = INT64_MAX;
    if (!host_holds(plan->stream[s].tensor)) continue;
    route->stage[s].area = area;
    travel[s] = (int64_t)share - 1;
    area += share + TUPLE_BYTES;
  }
  const bool runs_must_fit = route->host_moves && route->routing.destination == TO_JOB;
  const int64_t width = max64((int64_t)route->task.width, runs_must_fit ? plan->run : 1);
  ndgi_cursor_fit(&route->boxes, plan, whole, is_buffered(route) ? TILE_BYTES / width : INT64_MAX,
                  travel);
}

// Staging the data for each box of this size in turn. Boxes that differ only in their indices share
// one span.
static ndgi_transfer transfer_by(const ndgi_route *route, const ndgi_box *box) {
  const ndgi_plan *plan = route->task.plan;
  int64_t low = 0, high = 0;
  ndgi_box_span(plan, box, DATA, &low, &high);
  double boxes = 1, spans = 1;
  for (int loop = 0; loop <= box->level; loop++) {
    boxes *= (double)plan->extent[loop] / (double)(loop == box->level ? box->count : 1);
    if (plan->stream[DATA].step[loop] != 0) spans = boxes;
  }
  return (ndgi_transfer){GATHER, route->routing.runs, plan->run, high - low, spans, false};
}

// Stages the data, whole or by the tile, unless too little of it is read.
static bool try_staging(ndgi_route *route, const ndgi_box *whole) {
  const ndgi_scratch slab = route->routing.slab;
  if (route->task.plan->run >= WIDE_RUN) return false;  // it may not even fit a tile
  fit_tiles(route, whole, TILE_BYTES);
  const ndgi_transfer by_tile = transfer_by(route, &route->boxes.box),
                      at_once = transfer_by(route, whole);
  const bool may_stage_whole = ndgi_cheapest_way(&at_once, slab.bytes) == COPY_SPAN;
  if (!may_stage_whole && ndgi_cheapest_way(&by_tile, slab.bytes) != COPY_SPAN) return false;
  route->stages_whole_data = may_stage_whole && ndgi_prefers_whole(&at_once, &by_tile);
  if (route->stages_whole_data) fit_tiles(route, whole, INT64_MAX);
  route->stage[DATA].area = slab.at;
  return true;
}

// Whether runs that are in memory should go straight to the host's result.
static bool skips_tiles(const ndgi_routing *routing) {
  const int64_t run = routing->plan->run;
  return routing->destination == TO_HOST && run >= DIRECT_COPY_RUN &&
         routing->runs * run > SMALL_RESULT;
}

// Picks the route for a yield of bytes.
static ndg_method route_bytes(ndgi_route *route, const ndgi_box *whole) {
  const ndg_tensor *data = route->task.plan->stream[DATA].tensor;
  const bool is_numeric = data->dtype != NDG_OPAQUE;
  if (is_numeric && host_holds(data) && try_staging(route, whole))
    return route->stages_whole_data ? NDG_ROUTE_STAGED_WHOLE : NDG_ROUTE_STAGED_TILES;
  route->host_moves = !is_numeric || host_holds(data) || skips_tiles(&route->routing);
  if (route->host_moves) set_yield(&route->task, offsets_for(data));
  fit_tiles(route, whole, INT64_MAX);
  return route->host_moves ? NDG_ROUTE_HOST_MOVES : NDG_ROUTE_IN_PLACE;
}

void ndgi_choose_route(ndgi_route *route, const ndgi_routing *routing) {
  const ndgi_plan *plan = routing->plan;
  ndgi_task *task = &route->task;
  task->plan = plan;
  task->out = routing->out;
  task->fill_flags = routing->fill_flags;
  task->visited = 0;
  task->is_cached = false;
  set_yield(task, routing->yield);
  for (int s = 0; s < plan->streams; s++) {
    task->memory[s] = plan->stream[s].tensor->storage;
    route->stage[s] = (ndgi_stage){NULL, 0, 0};
  }
  route->routing = *routing;
  route->tile.first = route->tile.runs = 0;
  route->host_moves = route->stages_whole_data = false;
  route->more = true;

  ndgi_box whole;
  ndgi_whole_box(plan, &whole);
  if (routing->yield == BYTES) {
    note_method(task->methods, route_bytes(route, &whole));
  } else {
    fit_tiles(route, &whole, INT64_MAX);
  }
}

// Asks for the first staged stream that lacks bytes which the current box reads.
static ndg_status request_input(ndgi_route *route, ndg_request *request) {
  const ndgi_plan *plan = route->task.plan;
  for (int s = 0; s < plan->streams; s++) {
    ndgi_stage *stage = &route->stage[s];
    if (stage->area == NULL) continue;
    int64_t low = 0, high = 0;
    ndgi_box_span(plan, &route->boxes.box, s, &low, &high);
    if (low >= stage->low && high <= stage->high) continue;
    if (s == DATA && route->stages_whole_data) ndgi_data_span(plan, &low, &high);
    stage->low = low;
    stage->high = high;
    route->task.memory[s] = stage->area;
    return ndgi_fetch(request, plan->stream[s].tensor, low, high - low, stage->area);
  }
  return NDG_OK;
}

// Runs the kernel on the current box, which gives the tile.
static ndg_status run_box(ndgi_route *route) {
  ndgi_task *task = &route->task;
  ndgi_box box;
  box.level = route->boxes.box.level;
  box.count = route->boxes.box.count;
  for (int s = 0; s < task->plan->streams; s++) {
    box.origin[s] = route->boxes.box.origin[s] - route->stage[s].low;
  }
  if (is_buffered(route)) task->out = route->buffer;
  const int64_t capacity =
      min64(route->routing.runs - route->tile.first, box_points(task->plan, &box));
  task->capacity = capacity;
  task->fills = false;
  if (task->fill_flags) task->fill_flags = memset(route->routing.fill_flags, 0, (size_t)capacity);
  TRY(route->kernel(task, &box));
  route->tile.runs = capacity - task->capacity;
  return NDG_OK;
}

ndg_status ndgi_next_tile(ndgi_route *route, ndg_request *request) {
  route->tile.first += route->tile.runs;
  route->tile.runs = 0;
  while (route->more) {
    TRY(request_input(route, request));
    TRY(run_box(route));
    route->more = ndgi_cursor_next(&route->boxes, route->task.plan);
    if (route->tile.runs > 0) return NDG_OK;
  }
  return route->task.yield == NOTHING || is_last_tile(route) ? NDG_OK : NDG_INPUT_CHANGED;
}

ndg_status ndgi_finish_route(ndgi_route *route, ndg_request *request) {
  do {
    TRY(ndgi_next_tile(route, request));
  } while (route->tile.runs > 0);
  return NDG_OK;
}

ndgi_run_list ndgi_runs_of_tile(const ndgi_route *route) {
  const ndgi_task *task = &route->task;
  return (ndgi_run_list){
      .offsets = route->buffer,
      .wide = task->yield == WIDE_OFFSETS,
      .count = route->tile.runs,
      .bytes = task->plan->run,
      .fill = task->fills ? task->plan->fill : NULL,
  };
}
