#include "box.h"

#include "../base/simd.h"

void ndgi_whole_box(const ndgi_plan *plan, ndgi_box *box) {
  box->level = 0;
  box->count = plan->extent[0];
  for (int s = 0; s < plan->streams; s++) box->origin[s] = plan->stream[s].origin;
}

void ndgi_box_span(const ndgi_plan *plan, const ndgi_box *box, int stream, int64_t *low,
                   int64_t *high) {
  *low = box->origin[stream] + plan->stream[stream].low;
  *high = box->origin[stream] + plan->stream[stream].high;
  for (int loop = box->level; loop < plan->loops; loop++) {
    const int64_t travel = (box_extent(plan, box, loop) - 1) * plan->stream[stream].step[loop];
    *(travel < 0 ? low : high) += travel;
  }
}

void ndgi_data_span(const ndgi_plan *plan, int64_t *low, int64_t *high) {
  const ndgi_box whole = {.count = plan->extent[0], .origin[DATA] = plan->stream[DATA].origin};
  ndgi_box_span(plan, &whole, DATA, low, high);
}

bool ndgi_is_even(const ndgi_plan *plan, const ndgi_box *box, int stream) {
  const int64_t *step = plan->stream[stream].step;
  for (int loop = box->level + (box->count == 1); loop + 1 < plan->loops; loop++) {
    if (step[loop] != step[loop + 1] * plan->extent[loop + 1]) return false;
  }
  return true;
}

void ndgi_copy_shifted(uint32_t *to, const uint32_t *from, size_t count, uint32_t shift) {
  const v128_t shifts = wasm_i32x4_splat((int32_t)shift);
  size_t i = 0;
  for (; i + 4 <= count; i += 4)
    wasm_v128_store(to + i, wasm_i32x4_add(wasm_v128_load(from + i), shifts));
  for (; i < count; i++) to[i] = from[i] + shift;
}

void ndgi_lay_out(const ndgi_plan *plan, const ndgi_box *box, int stream, uint32_t *offsets) {
  size_t inner = 1;
  offsets[0] = 0;
  for (int loop = plan->loops - 1; loop >= box->level; loop--) {
    const size_t extent = (size_t)box_extent(plan, box, loop);
    const uint32_t step = (uint32_t)plan->stream[stream].step[loop];
    // Doubling keeps the copies long, and so vectorised, however short the loop.
    for (size_t done = 1; done < extent; done *= 2) {
      const size_t turns = done < extent - done ? done : extent - done;
      ndgi_copy_shifted(offsets + done * inner, offsets, turns * inner, (uint32_t)done * step);
    }
    inner *= extent;
  }
}

void ndgi_cursor_start(ndgi_cursor *cursor, const ndgi_plan *plan, const ndgi_box *within,
                       int level, int64_t chunk) {
  cursor->top = within->level;
  cursor->top_count = within->count;
  cursor->box.level = level;
  cursor->box.count = cursor->chunk = min64(chunk, box_extent(plan, within, level));
  for (int s = 0; s < plan->streams; s++) cursor->box.origin[s] = within->origin[s];
  for (int loop = within->level; loop <= level; loop++) cursor->at[loop] = 0;
}

void ndgi_cursor_fit(ndgi_cursor *cursor, const ndgi_plan *plan, const ndgi_box *within,
                     int64_t points, const int64_t *travel) {
  int64_t left[MAX_STREAMS];
  const int limited = travel ? plan->streams : 0;
  for (int s = 0; s < limited; s++) left[s] = travel[s];

  for (int level = plan->loops - 1;; level--) {
    const int64_t extent = box_extent(plan, within, level);
    int64_t chunk = min64(extent, points);
    for (int s = 0; s < limited; s++) {
      const int64_t step = abs64(plan->stream[s].step[level]);
      if ((chunk - 1) * step > left[s]) chunk = 1 + left[s] / step;
      left[s] -= (chunk - 1) * step;
    }
    if (chunk < extent || level == within->level) {
      // Whole vectors in every box but the last.
      if (chunk < extent && chunk > 32) chunk -= chunk % 16;
      ndgi_cursor_start(cursor, plan, within, level, chunk);
      return;
    }
    points /= extent;
  }
}

bool ndgi_cursor_next(ndgi_cursor *cursor, const ndgi_plan *plan) {
  ndgi_box *box = &cursor->box;
  const int level = box->level;
  const int64_t level_extent = level == cursor->top ? cursor->top_count : plan->extent[level];
  for (int loop = level; loop >= cursor->top; loop--) {
    const int64_t extent = loop == cursor->top ? cursor->top_count : plan->extent[loop];
    const int64_t forward = loop == level ? cursor->chunk : 1;
    const bool more = cursor->at[loop] + forward < extent;
    const int64_t turns = more ? forward : -cursor->at[loop];
    cursor->at[loop] += turns;
    for (int s = 0; s < plan->streams; s++) box->origin[s] += turns * plan->stream[s].step[loop];
    if (more) {
      box->count = min64(cursor->chunk, level_extent - cursor->at[level]);
      return true;
    }
  }
  return false;
}
