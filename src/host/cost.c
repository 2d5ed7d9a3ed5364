#include "cost.h"

// The unit of cost is the time in which the host copies one byte of a long span. Where these were
// measured (tests/bench/studies/sweep.js), that was about 1/35 of a nanosecond.
enum {
  // A request for a span, before any byte is copied.
  REQUEST_COST = 2048,
  // The host's loop takes 3 ns for each run, and 0.25 ns for each of its bytes.
  RUN_COST = 96,
  RUN_BYTE_COST = 8,
  // For a wider run it calls a bulk copy instead, which takes at least 90 ns.
  BULK_COPY_COST = 3072,
  // An update moves each run in and out, and first looks it up in a hash map.
  MOVES_PER_UPDATE = 3,
  // Starting a pass that judges the indices. For this, a write of anything stages 4 KB of x.
  JUDGING_COST = 2 * (4096 + REQUEST_COST),
  // More for each byte of a borrowed slab, which leaves the caches and may lie in new pages.
  BORROWED_BYTE_COST = 3,
  MOST_BORROWED = 64 << 20,
};

// Tiles stay in cache, which is worth copying this many times as much.
static const double TILE_ADVANTAGE = 1.5;

static double cost_of_spans(const ndgi_transfer *t) {
  const double copies = t->access >= REPLACE ? 2 * t->spans : t->spans;
  return copies * (double)(t->span + REQUEST_COST);
}

static double cost_of_runs(const ndgi_transfer *t) {
  int64_t each = RUN_COST + max64(min64(RUN_BYTE_COST * t->run, BULK_COPY_COST), t->run);
  if (t->access == UPDATE) each *= MOVES_PER_UPDATE;
  if (t->access == GATHER) each -= t->run;  // the kernel's copy, which the host saves
  return (double)t->runs * (double)each + (t->spares_judging ? JUDGING_COST : 0);
}

ndgi_way ndgi_cheapest_way(const ndgi_transfer *transfer, int64_t slab_bytes) {
  if (transfer->access == GATHER && transfer->run >= WIDE_RUN) return MOVE_RUNS;
  const double saving = cost_of_runs(transfer) - cost_of_spans(transfer);
  if (transfer->span <= slab_bytes) return saving >= 0 ? COPY_SPAN : MOVE_RUNS;
  const bool repays = saving >= (double)transfer->span * (double)BORROWED_BYTE_COST;
  return repays && transfer->span <= MOST_BORROWED ? BORROW_SLAB : MOVE_RUNS;
}

bool ndgi_prefers_whole(const ndgi_transfer *whole, const ndgi_transfer *tiles) {
  return cost_of_spans(whole) * TILE_ADVANTAGE < cost_of_spans(tiles);
}
