// Orders each line of a tensor, or its first k elements. order.h gives the method.
#include "../formats/decode.h"
#include "../lower/lower.h"
#include "sort.h"

enum {
  STRETCH = 1024,  // elements decoded at once
  GROUP = 16,      // elements that are skipped, or looked at, together
  WHOLE_GROUP = (1 << GROUP) - 1,
  LONGEST_SCANNED = 256,  // of the lines whose one best element is found among all their keys
  FEWEST_SPARE_CANDIDATES = 24,
  MOST_SPARE_CANDIDATES = 4096,
};

static ndg_dtype dtype_of(const ndg_job *job) { return job->plan.stream[DATA].tensor->dtype; }

// An integer in the same order as the element. Only a dtype of 8 bytes uses its low word.
SPECIALISED int64_t key_at(const uint8_t *elements, const float *floats, size_t i,
                           ndg_dtype dtype) {
  if (fits_float(dtype)) {
    const union {
      float value;
      int32_t bits;
      // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): such dtypes are decoded
    } number = {floats[i] + 0.0F};  // -0 becomes 0
    const int32_t key = number.bits ^ (number.bits >> 31 & INT32_MAX);
    return item_of(__builtin_isnan(number.value) ? INT32_MAX : key, 0);
  }
  if (dtype_bytes(dtype) == 4) {
    return item_of(((const int32_t *)elements)[i] ^ (dtype == NDG_UINT32 ? INT32_MIN : 0), 0);
  }
  const int64_t bits = ((const int64_t *)elements)[i], magnitude = bits & INT64_MAX;
  if (dtype != NDG_FLOAT64) return bits ^ (dtype == NDG_UINT64 ? INT64_MIN : 0);
  return magnitude > INT64_C(0x7ff) << 52 ? INT64_MAX : bits < 0 ? -magnitude : magnitude;
}

static uint32_t low_key_of(const ndgi_order_job *order, uint32_t number) {
  return order->selects ? order->candidates[number].low_key : order->low_keys[number];
}

// Sorts the items that share the high word of a key by its low word.
static void break_ties(ndgi_order_job *order) {
  int64_t *items = order->items;
  for (size_t first = 0, end; first < order->count; first = end) {
    const int32_t high = key_of(items[first]);
    for (end = first + 1; end < order->count && key_of(items[end]) == high;) end++;
    if (end - first == 1) continue;
    for (size_t i = first; i < end; i++) {
      const uint32_t number = number_of(items[i]);
      items[i] = item_of((int32_t)(low_key_of(order, number) ^ 0x80000000U), number);
    }
    const int64_t *sorted = ndgi_sort(items + first, order->spare, end - first);
    for (size_t i = first; i < end; i++) items[i] = item_of(high, number_of(sorted[i - first]));
  }
}

// Brings the best k to the front, in order.
static void sort_candidates(ndg_job *job) {
  ndgi_order_job *order = &job->order;
  if (order->k == 1 && dtype_bytes(dtype_of(job)) < 8) {
    int64_t best = order->items[0];
    for (size_t i = 1; i < order->count; i++) best = min64(best, order->items[i]);
    order->items[0] = best;
    return;
  }
  int64_t *sorted = ndgi_sort(order->items, order->spare, order->count);
  if (sorted == order->spare) order->spare = order->items;
  order->items = sorted;
  if (dtype_bytes(dtype_of(job)) == 8) break_ties(order);
}

static void prune(ndg_job *job) {
  ndgi_order_job *order = &job->order;
  sort_candidates(job);
  ndgi_candidate *kept = order->spare_candidates;
  for (uint32_t i = 0; i < order->k; i++) {
    kept[i] = order->candidates[number_of(order->items[i])];
    order->items[i] = item_of(key_of(order->items[i]), i);
  }
  order->spare_candidates = order->candidates;
  order->candidates = kept;
  order->count = order->k;

  const ndgi_candidate *last = &kept[order->k - 1];
  order->bound = item_of(key_of(order->items[order->k - 1]), last->low_key);
  order->rough_bound = order->descending ? last->rough : -last->rough;
  // A better value may round to the same float. No float lies below -infinity, but NaN skips none.
  if (!fits_float(dtype_of(job))) {
    order->rough_bound -= __builtin_fabsf(last->rough) * 0x1p-22F + 0x1p-126F;
    if (order->rough_bound == -__builtin_inff()) order->rough_bound = __builtin_nanf("");
  }
  // Where nearly every element is a candidate, as in sorted input, longer sorts cost less for each.
  if (order->pruned_at > 0 && order->position - order->pruned_at < order->position / 8) {
    order->most = min_size(2 * order->most, order->capacity);
  }
  order->pruned_at = order->position;
}

// Passes over the groups in which no float can beat the bound. Returns a bit for each float of the
// next group, from `*at`, that may.
HOT unsigned find_contenders(const float *floats, size_t *at, size_t count, float rough_bound,
                             bool descending) {
  const v128_t bound = wasm_f32x4_splat(rough_bound);
  const v128_t flip = wasm_i32x4_splat(descending ? 0 : INT32_MIN);
  size_t i = *at;
  unsigned beaten = 0;
  for (; i + GROUP <= count; i += GROUP, beaten = 0) {
    v128_t lanes[4];
    UNROLLED
    for (size_t v = 0; v < 4; v++) {
      lanes[v] = wasm_f32x4_le(wasm_v128_xor(wasm_v128_load(floats + i + 4 * v), flip), bound);
    }
    beaten = wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(
        wasm_i16x8_narrow_i32x4(lanes[0], lanes[1]), wasm_i16x8_narrow_i32x4(lanes[2], lanes[3])));
    if (beaten != WHOLE_GROUP) break;
  }
  *at = i;
  return ~beaten;
}

// Takes the line's next `count` elements, of which `floats` has the values as float32.
HOT void select_from(ndg_job *job, const uint8_t *elements, const float *floats, size_t count) {
  ndgi_order_job *order = &job->order;
  const ndg_dtype dtype = dtype_of(job);
  const int64_t flip = order->descending ? -1 : 0;
  const size_t first = order->position;
  for (size_t group = 0; group < count; group += GROUP) {
    unsigned contenders = WHOLE_GROUP;
    if (order->pruned_at > 0)
      contenders &= find_contenders(floats, &group, count, order->rough_bound, order->descending);
    if (count - group < GROUP) contenders &= (1U << (count - group)) - 1;
    for (; contenders != 0; contenders &= contenders - 1) {
      const size_t i = group + (size_t)__builtin_ctz(contenders);
      const int64_t key = key_at(elements, floats, i, dtype) ^ flip;
      if (order->pruned_at > 0 && key >= order->bound) continue;
      order->candidates[order->count] =
          (ndgi_candidate){(int32_t)(first + i), (uint32_t)key, floats[i]};
      order->items[order->count] = item_of(key_of(key), (uint32_t)order->count);
      order->position = first + i + 1;
      if (++order->count == order->most) prune(job);
    }
  }
  order->position = first + count;
}

// Makes the items of floats, with the keys that key_at gives, in fours. Returns how many it made.
SPECIALISED size_t collect_fours(int64_t *items, const float *floats, size_t count, size_t first,
                                 int32_t flip) {
  const v128_t greatest = WORDS_OF(INT32_MAX), zero = FLOATS_OF(0), four = WORDS_OF(4);
  const v128_t flips = wasm_i32x4_splat(flip);
  v128_t numbers = wasm_i32x4_add(wasm_i32x4_splat((int32_t)first), wasm_i32x4_make(0, 1, 2, 3));
  size_t i = 0;
  for (; i + 4 <= count; i += 4, numbers = wasm_i32x4_add(numbers, four)) {
    const v128_t bits = wasm_f32x4_add(wasm_v128_load(floats + i), zero);
    v128_t keys = wasm_v128_xor(bits, wasm_v128_and(wasm_i32x4_shr(bits, 31), greatest));
    keys = wasm_v128_xor(wasm_v128_bitselect(keys, greatest, wasm_f32x4_eq(bits, bits)), flips);
    wasm_v128_store(items + i, wasm_i32x4_shuffle(numbers, keys, 0, 4, 1, 5));
    wasm_v128_store(items + i + 2, wasm_i32x4_shuffle(numbers, keys, 2, 6, 3, 7));
  }
  return i;
}

HOT void collect(ndg_job *job, const uint8_t *elements, const float *floats, size_t count) {
  ndgi_order_job *order = &job->order;
  const ndg_dtype dtype = dtype_of(job);
  const int64_t flip = order->descending ? -1 : 0;
  const size_t first = order->position;
  int64_t *items = order->items + first;
  uint32_t *low_keys = order->low_keys;
  size_t i = fits_float(dtype) ? collect_fours(items, floats, count, first, (int32_t)flip) : 0;
  for (; i < count; i++) {
    const int64_t key = key_at(elements, floats, i, dtype) ^ flip;
    items[i] = item_of(key_of(key), (uint32_t)(first + i));
    if (dtype_bytes(dtype) == 8) low_keys[first + i] = (uint32_t)key;
  }
  order->count = order->position = first + count;
}

static void begin_line(ndgi_order_job *order) {
  order->position = order->count = order->pruned_at = 0;
  order->most = min_size(3 * order->k + FEWEST_SPARE_CANDIDATES, order->capacity);
}

static ndg_status write_line(ndg_job *job) {
  ndgi_order_job *order = &job->order;
  while (order->unwritten > 0) {
    const size_t count = min_size(order->unwritten, OUTLET_BYTES / sizeof(int32_t));
    TRY(ndgi_make_room(&job->outlet, count * sizeof(int32_t), &job->report.request));
    const int64_t *items = order->items + (order->k - order->unwritten);
    int32_t *out = (int32_t *)job->outlet.next;
    for (size_t i = 0; i < count; i++) {
      const uint32_t number = number_of(items[i]);
      out[i] = order->selects ? order->candidates[number].position : (int32_t)number;
    }
    job->outlet.next += count * sizeof(int32_t);
    order->unwritten -= count;
  }
  return NDG_OK;
}

// Takes a stretch of the feed's piece, which may hold many lines.
static ndg_status take_stretch(ndg_job *job) {
  ndgi_order_job *order = &job->order;
  ndgi_feed *feed = &job->feed;
  const ndg_dtype dtype = dtype_of(job);
  const size_t width = dtype_bytes(dtype), count = min_size(feed->count - feed->taken, STRETCH);
  const uint8_t *elements = feed->piece + feed->taken * width;
  float decoded[STRETCH];
  const float *floats = dtype == NDG_FLOAT32 ? (const float *)elements : decoded;
  if (floats == decoded && (order->selects || fits_float(dtype))) {
    ndgi_decode(ndg_format_at(dtype), elements, count, decoded);
  }
  for (size_t i = 0, part; i < count; i += part) {
    part = min_size(count - i, order->length - order->position);
    (order->selects ? select_from : collect)(job, elements + i * width, floats + i, part);
    feed->taken += part;
    if (order->position < order->length) continue;
    sort_candidates(job);
    begin_line(order);
    order->unwritten = order->k;
    TRY(write_line(job));
  }
  return NDG_OK;
}

static ndg_status step(ndg_job *job) {
  if (job->report.count == 0) return NDG_OK;
  TRY(write_line(job));
  for (;;) {
    TRY(ndgi_feed_more(&job->feed, &job->report.request));
    if (job->feed.count == 0)
      return ndgi_make_room(&job->outlet, OUTLET_BYTES, &job->report.request);
    TRY(take_stretch(job));
  }
}

static void cut_buffers(ndg_job *job, ndgi_room *room) {
  ndgi_order_job *order = &job->order;
  const int64_t capacity = (int64_t)order->capacity;
  order->items = cut_from(room, capacity * (int64_t)sizeof(int64_t));
  order->spare = cut_from(room, capacity * (int64_t)sizeof(int64_t));
  if (order->selects) {
    order->candidates = cut_from(room, capacity * (int64_t)sizeof(ndgi_candidate));
    order->spare_candidates = cut_from(room, (int64_t)sizeof(ndgi_candidate) * capacity);
  } else if (dtype_bytes(dtype_of(job)) == 8) {
    order->low_keys = cut_from(room, capacity * (int64_t)sizeof(uint32_t));
  }
}

static void start(ndg_job *job) {
  if (job->report.count == 0) return;
  ndgi_room extra = {job->extra, job->report.extra_bytes};
  cut_buffers(job, extra.bytes > 0 ? &extra : &job->route.slab);
  open_outlet(&job->outlet, job->out, &job->route.slab);
  ndgi_feed_all(job);
  begin_line(&job->order);
  job->order.unwritten = 0;
}

ndg_status ndg_order(ndg_job *job, const ndg_tensor *x, int64_t axis, int64_t k, bool descending) {
  static const ndgi_runner runner = {start, step};
  TRY(ndgi_begin(job, x, &(ndg_rule){.mode = NDG_RAISE}));
  REQUIRE_ARGUMENT(is_real(x->dtype) && k >= 0);
  int along = 0;
  TRY(ndgi_check_axis(job, axis, x->rank, &along));
  const int64_t length = x->shape[along];
  if (length > INT32_MAX) return ndgi_fail(job, NDG_LINE_TOO_LONG, length, 0);
  ndgi_add_data_axes(job, 0, along);
  ndgi_add_data_axes(job, along + 1, x->rank);
  ndgi_add_data_axes(job, along, along + 1);
  k = job->report.shape[x->rank - 1] = min64(k, length);
  job->runner = &runner;

  const bool scans = k == 1 && dtype_bytes(x->dtype) < 8;
  const bool selects = length > (scans ? LONGEST_SCANNED : 8 * k + FEWEST_SPARE_CANDIDATES);
  const int64_t capacity = selects ? min64(4 * k + MOST_SPARE_CANDIDATES, length) : length;
  job->order = (ndgi_order_job){.length = (size_t)length,
                                .k = (size_t)k,
                                .descending = descending,
                                .selects = selects,
                                .capacity = (size_t)capacity};
  TRY(ndgi_end_as(job, NDG_INT32));
  ndgi_room counter = {NULL, 0};
  if (job->report.count > 0) cut_buffers(job, &counter);
  ndgi_note_room(job, counter);
  return NDG_OK;
}
