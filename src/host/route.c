#include "route.h"

#include <string.h>

// Costs are in bytes copied, of which the sweep's machine does about 35 a nanosecond.
enum {
  // The host moves a run in 3 ns, and a quarter more for each byte, up to the 90 ns of one memcpy.
  HOST_RUN_COST = 96,
  HOST_BYTE_COST = 8,
  // For a result this small, the host's set-up costs more than a copy of wide runs through scratch.
  SMALL_RESULT = 16 << 10,
  // A fetch costs this much before it copies anything.
  FETCH_COST = 2048,
  // A slab that leaves the caches, and may lie in new pages, costs this much for each byte.
  BORROWED_BYTE_COST = 4,
  MOST_BORROWED = 64 << 20,
  // For the buffers that a write or a feed cuts from the slab.
  SLAB_MARGIN = 1 << 20,
};

ndgi_yield ndgi_offsets_for(const ndg_tensor *tensor) {
  return tensor->length > INT32_MAX / (int64_t)dtype_bytes(tensor->dtype) ? WIDE_OFFSETS : OFFSETS;
}

int64_t ndgi_host_run_cost(int64_t run) {
  return HOST_RUN_COST + min64(HOST_BYTE_COST * run, WIDE_RUN);
}

int64_t ndgi_slab_to_borrow(const ndgi_plan *plan, int64_t count) {
  const ndg_tensor *data = plan->stream[DATA].tensor;
  if (data->storage || data->dtype == NDG_OPAQUE) return 0;
  // The run is not yet known, but is seldom wider than the least stride.
  int64_t reach = 0, run = WIDE_RUN;
  for (const ndgi_operand *op = plan->operand; op < plan->operand + plan->operands; op++) {
    if (op->unravels) return 0;
    if (op->size < 2 || op->stride == 0) continue;
    reach = max64(reach, op->size * abs64(op->stride));
    run = min64(run, abs64(op->stride));
  }
  const int64_t runs = count * (int64_t)dtype_bytes(data->dtype) / run;
  const bool repays = run < WIDE_RUN && reach > NDG_SLAB_BYTES && reach <= MOST_BORROWED &&
                      runs > reach * BORROWED_BYTE_COST / (ndgi_host_run_cost(run) - run);
  return repays ? reach / 64 * 64 + SLAB_MARGIN : 0;
}

static void set_yield(ndgi_task *task, ndgi_yield yield) {
  task->yield = yield;
  task->width = yield == BYTES ? (size_t)task->plan->run : yield == WIDE_OFFSETS ? 8 : 4;
}

// Shares the index area among the streams that need it, and starts on the largest tiles that fit.
static void fit_tiles(ndgi_route *route, const ndgi_box *whole, int64_t data_travel) {
  const ndgi_plan *plan = route->task.plan;
  int staged = 0;
  for (int s = DATA + 1; s < plan->streams; s++) staged += host_holds(plan->stream[s].tensor);
  const size_t share = staged > 0 ? (size_t)(TILE_BYTES / staged / 64 * 64) : 0;

  int64_t travel[MAX_STREAMS];
  travel[DATA] = data_travel;
  uint8_t *area = route->scratch->indices;
  for (int s = DATA + 1; s < plan->streams; s++) {
    travel[s] = INT64_MAX;
    if (!host_holds(plan->stream[s].tensor)) continue;
    route->stage[s].area = area;
    travel[s] = (int64_t)share - 1;
    area += share + TILE_MARGIN;
  }
  const bool moves_into_tile = route->handover == HOST_MOVES && route->feeds;
  const int64_t width = max64((int64_t)route->task.width, moves_into_tile ? plan->run : 1);
  const int64_t points = route->handover == NO_HANDOVER ? INT64_MAX : TILE_BYTES / width;
  ndgi_cursor_fit(&route->tiles, plan, whole, points, travel);
}

// The cost, in bytes copied, of staging the data for each `box` in turn; infinite if it won't fit.
static double staging_cost(const ndgi_route *route, const ndgi_box *box) {
  const ndgi_plan *plan = route->task.plan;
  int64_t low = 0, high = 0;
  ndgi_box_span(plan, box, DATA, &low, &high);
  if (high - low > route->slab.bytes) return __builtin_inf();
  double boxes = 1, fetches = 1;
  for (int loop = 0; loop <= box->level; loop++) {
    const double turns = (double)plan->extent[loop] / (double)(loop == box->level ? box->count : 1);
    boxes *= turns;
    if (plan->stream[DATA].step[loop] != 0) fetches = boxes;
  }
  return fetches * (double)(high - low + FETCH_COST);
}

// Stages the data, whole or by the tile, unless too little of it is read.
static bool try_staging(ndgi_route *route, const ndgi_box *whole) {
  const ndgi_plan *plan = route->task.plan;
  fit_tiles(route, whole, TILE_BYTES);
  const double by_tile = staging_cost(route, &route->tiles.box),
               at_once = staging_cost(route, whole);
  // The host also saves the copy out of scratch.
  const int64_t run_cost = ndgi_host_run_cost(plan->run) - plan->run;
  const double by_host = (double)route->expected * (double)run_cost;
  if (by_host < by_tile && by_host < at_once) return false;
  // Tiles stay in cache, which is worth some overlap between them.
  route->stages_whole_data = at_once * 1.5 < by_tile;
  if (route->stages_whole_data) fit_tiles(route, whole, INT64_MAX);
  route->stage[DATA].area = route->slab.at;
  return true;
}

static void choose_route(ndgi_route *route, const ndgi_box *whole) {
  const ndgi_plan *plan = route->task.plan;
  const ndg_tensor *data = plan->stream[DATA].tensor;
  if (route->task.yield == BYTES) {
    const bool outside = host_holds(data);
    const bool large =
        route->handover == RESULT_TILES && route->expected * plan->run > SMALL_RESULT;
    bool host_moves = data->dtype == NDG_OPAQUE || (outside && plan->run >= WIDE_RUN) ||
                      (large && !outside && !route->feeds && plan->run >= HOST_PACED_RUN);
    if (outside && !host_moves) {
      if (try_staging(route, whole)) return;
      host_moves = true;
    }
    if (host_moves) {
      route->handover = HOST_MOVES;
      set_yield(&route->task, ndgi_offsets_for(data));
    }
  }
  fit_tiles(route, whole, INT64_MAX);
}

void ndgi_route_start(ndgi_route *route, const ndgi_plan *plan, ndgi_yield yield, int64_t runs,
                      uint8_t *out) {
  ndgi_task *task = &route->task;
  task->plan = plan;
  task->out = route->out = out;
  task->visited = 0;
  task->pairs = route->scratch->pairs;
  task->has_pairs = false;
  task->marks = route->feeds ? route->marks : NULL;
  set_yield(task, yield);
  for (int s = 0; s < plan->streams; s++) {
    task->memory[s] = plan->stream[s].tensor->storage;
    route->stage[s] = (ndgi_stage){NULL, 0, 0};
  }
  route->handover = out == NULL && yield != NOTHING ? RESULT_TILES : NO_HANDOVER;
  route->stages_whole_data = false;
  route->more = true;
  route->expected = runs;
  route->written = 0;

  ndgi_box whole;
  ndgi_whole_box(plan, &whole);
  choose_route(route, &whole);
  route->kernel = ndgi_choose(task, &route->tiles.box);
}

// Asks for the first staged stream that lacks bytes which the current tile reads.
static ndg_status request_input(ndgi_route *route, ndg_request *request) {
  const ndgi_plan *plan = route->task.plan;
  for (int s = 0; s < plan->streams; s++) {
    ndgi_stage *stage = &route->stage[s];
    if (stage->area == NULL) continue;
    int64_t low = 0, high = 0;
    ndgi_box_span(plan, &route->tiles.box, s, &low, &high);
    if (low >= stage->low && high <= stage->high) continue;
    if (s == DATA && route->stages_whole_data) {
      ndgi_box whole;
      ndgi_whole_box(plan, &whole);
      ndgi_box_span(plan, &whole, s, &low, &high);
    }
    stage->low = low;
    stage->high = high;
    route->task.memory[s] = stage->area;
    return ndgi_fetch(request, plan->stream[s].tensor, low, high - low, stage->area);
  }
  return NDG_OK;
}

// Runs the current tile, and counts what it wrote.
static ndg_status run_tile(ndgi_route *route) {
  ndgi_task *task = &route->task;
  ndgi_box tile;
  tile.level = route->tiles.box.level;
  tile.count = route->tiles.box.count;
  for (int s = 0; s < task->plan->streams; s++) {
    tile.origin[s] = route->tiles.box.origin[s] - route->stage[s].low;
  }
  if (route->handover != NO_HANDOVER) task->out = route->scratch->out;
  const int64_t room = min64(route->expected - route->written, box_points(task->plan, &tile));
  task->room = room;
  task->fills = false;
  if (task->marks) task->marks = memset(route->marks, 0, (size_t)room);
  const ndg_status status = route->kernel(task, &tile);
  route->written += room - task->room;
  return status;
}

// Asks the host to take the last `runs` runs that were written, or their offsets, out of scratch.
static ndg_status hand_over(ndgi_route *route, int64_t runs, ndg_request *request) {
  const ndgi_task *task = &route->task;
  const int64_t before = route->written - runs, width = (int64_t)task->width;
  const bool last = !route->more && route->written == route->expected;
  if (route->handover == RESULT_TILES) {
    return ndgi_deliver(request, route->scratch->out, before * width, runs * width, last);
  }
  *request = (ndg_request){
      .from = {.tensor = task->plan->stream[DATA].tensor},
      .to = {.memory = route->out, .offset = before * task->plan->run},
      .bytes = task->plan->run,
      .runs = runs,
      .offsets = route->scratch->out,
      .fill = task->fills ? task->plan->rule.fill : NULL,
      .wide = task->yield == WIDE_OFFSETS,
      .last = last,
  };
  return NDG_GATHER_RUNS;
}

ndg_status ndgi_route_step(ndgi_route *route, ndg_request *request) {
  const ndgi_task *task = &route->task;
  while (route->more) {
    TRY(request_input(route, request));
    const int64_t before = route->written;
    TRY(run_tile(route));
    route->more = ndgi_cursor_next(&route->tiles, task->plan);
    if (route->handover != NO_HANDOVER && route->written > before) {
      return hand_over(route, route->written - before, request);
    }
  }
  return task->yield == NOTHING || route->written == route->expected ? NDG_OK : NDG_INPUT_CHANGED;
}
