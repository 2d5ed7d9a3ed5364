#include "selector.h"

#include "../base/simd.h"
#include "../microkernels/contend.h"

enum {
  LONGEST_SCANNED = 256,  // of the lines whose one best element is found among all their keys
  FEWEST_SPARE_CANDIDATES = 24,
};

static const int64_t FLOAT32_INFINITY = 0xff << 23, FLOAT64_INFINITY = INT64_C(0x7ff) << 52;

static bool is_wide(const ndgi_selector *selector) { return dtype_bytes(selector->dtype) == 8; }

// A float's key is its magnitude with its sign, so that -0 and 0 share one.
SPECIALISED int64_t key_at(const ndgi_selector *selector, const uint8_t *values, size_t i) {
  const ndg_dtype dtype = selector->dtype;
  const bool is_long = is_wide(selector);
  const int64_t bits =
      (is_long ? ((const int64_t *)values)[i] : ((const int32_t *)values)[i]) ^ selector->flip;
  if (!is_float(dtype)) return bits;
  const int64_t magnitude = bits & (is_long ? INT64_MAX : INT32_MAX);
  if (magnitude > (is_long ? FLOAT64_INFINITY : FLOAT32_INFINITY)) return selector->nan_key;
  return bits < 0 ? -magnitude : magnitude;
}

static uint32_t low_key_of(const ndgi_selector *selector, uint32_t number) {
  return selector->prunes ? selector->candidates[number].low_key : selector->low_keys[number];
}

// Sorts the items that share the high word of a key by its low word.
static void break_ties(ndgi_selector *selector) {
  int64_t *items = selector->items;
  for (size_t first = 0, end; first < selector->count; first = end) {
    const int32_t high = key_of(items[first]);
    for (end = first + 1; end < selector->count && key_of(items[end]) == high;) end++;
    if (end - first == 1) continue;
    for (size_t i = first; i < end; i++) {
      const uint32_t number = number_of(items[i]);
      items[i] = item_of((int32_t)(low_key_of(selector, number) ^ 0x80000000U), number);
    }
    const int64_t *sorted = ndgi_sort(items + first, selector->spare, end - first);
    for (size_t i = first; i < end; i++) items[i] = item_of(high, number_of(sorted[i - first]));
  }
}

// Brings the best k to the front, in order.
static void sort_candidates(ndgi_selector *selector) {
  if (selector->k == 1 && !is_wide(selector)) {
    int64_t best = selector->items[0];
    for (size_t i = 1; i < selector->count; i++) best = min64(best, selector->items[i]);
    selector->items[0] = best;
    return;
  }
  int64_t *sorted = ndgi_sort(selector->items, selector->spare, selector->count);
  if (sorted == selector->spare) selector->spare = selector->items;
  selector->items = sorted;
  if (is_wide(selector)) break_ties(selector);
}

static void prune(ndgi_selector *selector) {
  sort_candidates(selector);
  ndgi_candidate *kept = selector->spare_candidates;
  for (uint32_t i = 0; i < selector->k; i++) {
    kept[i] = selector->candidates[number_of(selector->items[i])];
    selector->items[i] = item_of(key_of(selector->items[i]), i);
  }
  selector->spare_candidates = selector->candidates;
  selector->candidates = kept;
  selector->count = selector->k;

  const int32_t high = key_of(selector->items[selector->k - 1]);
  const int64_t last = is_wide(selector) ? item_of(high, kept[selector->k - 1].low_key) : high;
  // A tie goes to the earlier element.
  selector->is_settled = last == (is_wide(selector) ? INT64_MIN : INT32_MIN);
  if (!selector->is_settled) selector->limit = min64(selector->limit, last - 1);
}

// Any k values bound the result. Where a line keeps improving, its last ones bound it best.
static void look_ahead(ndgi_selector *selector, const uint8_t *values, size_t count) {
  if (count < 4 * selector->k) return;
  int64_t worst = INT64_MIN;
  for (size_t i = count - selector->k; i < count && worst < selector->limit; i++)
    worst = max64(worst, key_at(selector, values, i));
  selector->limit = min64(selector->limit, worst);
}

// Makes candidates of the values that may be among the best k.
HOT void select_from(ndgi_selector *selector, const uint8_t *values, size_t count) {
  look_ahead(selector, values, count);
  for (size_t group = 0; group < count && !selector->is_settled; group += CONTEST_GROUP) {
    unsigned contenders = ndgi_find_contenders((ndgi_numbers){values, selector->dtype, count},
                                               &group, selector->flip, selector->limit);
    for (; contenders != 0; contenders &= contenders - 1) {
      const size_t i = group + (size_t)__builtin_ctz(contenders), number = selector->count;
      const int64_t key = key_at(selector, values, i);
      if (key > selector->limit) continue;
      selector->candidates[number] =
          (ndgi_candidate){(int32_t)(selector->position + i), (uint32_t)key};
      selector->items[number] =
          item_of(is_wide(selector) ? key_of(key) : (int32_t)key, (uint32_t)number);
      if (++selector->count == selector->capacity) prune(selector);
    }
  }
}

// Makes the items of values of 4 bytes, with the keys that key_at gives, in fours. Returns how many
// it made.
SPECIALISED size_t make_fours(const ndgi_selector *selector, const uint8_t *values, size_t count,
                              int64_t *items) {
  const v128_t greatest = WORDS_OF(INT32_MAX), four = WORDS_OF(4);
  const v128_t flip = wasm_i32x4_splat((int32_t)selector->flip);
  const v128_t nan_key = wasm_i32x4_splat((int32_t)selector->nan_key);
  const bool are_floats = selector->dtype == NDG_FLOAT32;
  v128_t numbers =
      wasm_i32x4_add(wasm_i32x4_splat((int32_t)selector->position), wasm_i32x4_make(0, 1, 2, 3));
  size_t i = 0;
  for (; i + 4 <= count; i += 4, numbers = wasm_i32x4_add(numbers, four)) {
    v128_t keys = wasm_v128_xor(wasm_v128_load(values + 4 * i), flip);
    if (are_floats) {
      const v128_t sign = wasm_i32x4_shr(keys, 31), is_number = wasm_f32x4_eq(keys, keys);
      keys = wasm_i32x4_sub(wasm_v128_xor(wasm_v128_and(keys, greatest), sign), sign);
      keys = wasm_v128_bitselect(keys, nan_key, is_number);
    }
    wasm_v128_store(items + i, wasm_i32x4_shuffle(numbers, keys, 0, 4, 1, 5));
    wasm_v128_store(items + i + 2, wasm_i32x4_shuffle(numbers, keys, 2, 6, 3, 7));
  }
  return i;
}

// Writes the item of each value, or for a value of 8 bytes, its key.
HOT void make_items(const ndgi_selector *selector, const uint8_t *values, size_t count,
                    int64_t *items) {
  const bool is_long = is_wide(selector);
  for (size_t i = is_long ? 0 : make_fours(selector, values, count, items); i < count; i++) {
    const int64_t key = key_at(selector, values, i);
    items[i] = is_long ? key : item_of((int32_t)key, (uint32_t)(selector->position + i));
  }
}

static void collect(ndgi_selector *selector, const uint8_t *values, size_t count) {
  int64_t *items = selector->items;
  make_items(selector, values, count, items + selector->position);
  selector->count += count;
  if (!is_wide(selector)) return;
  for (size_t i = selector->position; i < selector->count; i++) {
    selector->low_keys[i] = number_of(items[i]);
    items[i] = item_of(key_of(items[i]), (uint32_t)i);
  }
}

void ndgi_scan_lines(const ndgi_selector *selector, const uint8_t *values, size_t lines,
                     int32_t *out) {
  int64_t items[MOST_SCANNED];
  const size_t length = selector->length;
  make_items(selector, values, lines * length, items);
  ndgi_find_least(items, lines, length, out);
}

ndgi_selector ndgi_selector_for(ndg_dtype dtype, int64_t length, int64_t k,
                                ndg_direction direction) {
  if (dtype_bytes(dtype) < 4) dtype = NDG_FLOAT32;
  const bool prunes = length > (k == 1 ? LONGEST_SCANNED : 8 * k + FEWEST_SPARE_CANDIDATES);
  const int64_t sign = dtype_bytes(dtype) == 8 ? INT64_MIN : INT32_MIN;
  const int64_t reversal = direction == NDG_ASCENDING ? 0 : is_float(dtype) ? sign : -1;
  return (ndgi_selector){
      .dtype = dtype,
      .length = (size_t)length,
      .k = (size_t)k,
      .flip = is_float(dtype) || is_signed(dtype) ? reversal : reversal ^ sign,
      .nan_key = direction == NDG_DESCENDING ? sign : ~sign,
      .prunes = prunes,
      .capacity = (size_t)(prunes ? 3 * k + FEWEST_SPARE_CANDIDATES : length),
      .limit = INT64_MAX,
  };
}

void ndgi_reserve_selector(ndgi_selector *selector, ndgi_scratch *scratch) {
  const int64_t capacity = (int64_t)selector->capacity;
  selector->items = ndgi_allocate(scratch, capacity * (int64_t)sizeof(int64_t));
  selector->spare = ndgi_allocate(scratch, capacity * (int64_t)sizeof(int64_t));
  if (selector->prunes) {
    selector->candidates = ndgi_allocate(scratch, capacity * (int64_t)sizeof(ndgi_candidate));
    selector->spare_candidates = ndgi_allocate(scratch, capacity * (int64_t)sizeof(ndgi_candidate));
  } else if (is_wide(selector)) {
    selector->low_keys = ndgi_allocate(scratch, capacity * (int64_t)sizeof(uint32_t));
  }
}

bool ndgi_add_values(ndgi_selector *selector, const uint8_t *values, size_t count) {
  (selector->prunes ? select_from : collect)(selector, values, count);
  if ((selector->position += count) < selector->length) return false;
  sort_candidates(selector);
  selector->position = selector->count = 0;
  selector->limit = INT64_MAX;
  selector->is_settled = false;
  return true;
}

void ndgi_write_positions(const ndgi_selector *selector, size_t first, size_t count, int32_t *out) {
  const int64_t *items = selector->items + first;
  for (size_t i = 0; i < count; i++) {
    const uint32_t number = number_of(items[i]);
    out[i] = selector->prunes ? selector->candidates[number].position : (int32_t)number;
  }
}
