#include "selector.h"

#include "../base/simd.h"

enum {
  GROUP = 16,  // elements that are skipped, or looked at, together
  WHOLE_GROUP = (1 << GROUP) - 1,
  LONGEST_SCANNED = 256,  // of the lines whose one best element is found among all their keys
  FEWEST_SPARE_CANDIDATES = 24,
  MOST_SPARE_CANDIDATES = 4096,
};

// An integer in the same order as the element. Only a dtype of 8 bytes uses its low word.
SPECIALISED int64_t key_at(const uint8_t *elements, const float *floats, size_t i, ndg_dtype dtype,
                           int64_t nan_key) {
  if (fits_float(dtype)) {
    const union {
      float value;
      int32_t bits;
      // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): such dtypes are decoded
    } number = {floats[i] + 0.0F};  // -0 becomes 0
    const int32_t key = number.bits ^ (number.bits >> 31 & INT32_MAX);
    return item_of(__builtin_isnan(number.value) ? key_of(nan_key) : key, 0);
  }
  if (dtype_bytes(dtype) == 4) {
    return item_of(((const int32_t *)elements)[i] ^ (dtype == NDG_UINT32 ? INT32_MIN : 0), 0);
  }
  const int64_t bits = ((const int64_t *)elements)[i], magnitude = bits & INT64_MAX;
  if (dtype != NDG_FLOAT64) return bits ^ (dtype == NDG_UINT64 ? INT64_MIN : 0);
  return magnitude > INT64_C(0x7ff) << 52 ? nan_key : bits < 0 ? -magnitude : magnitude;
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
  if (selector->k == 1 && dtype_bytes(selector->dtype) < 8) {
    int64_t best = selector->items[0];
    for (size_t i = 1; i < selector->count; i++) best = min64(best, selector->items[i]);
    selector->items[0] = best;
    return;
  }
  int64_t *sorted = ndgi_sort(selector->items, selector->spare, selector->count);
  if (sorted == selector->spare) selector->spare = selector->items;
  selector->items = sorted;
  if (dtype_bytes(selector->dtype) == 8) break_ties(selector);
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

  const ndgi_candidate *last = &kept[selector->k - 1];
  selector->bound = item_of(key_of(selector->items[selector->k - 1]), last->low_key);
  selector->rough_bound = selector->descending ? last->rough : -last->rough;
  // A better value may round to the same float. No float lies below -infinity, but NaN skips none.
  if (!fits_float(selector->dtype)) {
    selector->rough_bound -= __builtin_fabsf(last->rough) * 0x1p-22F + 0x1p-126F;
    if (selector->rough_bound == -__builtin_inff()) selector->rough_bound = __builtin_nanf("");
  }
  // Where nearly every element is a candidate, as in sorted input, longer sorts cost less for each.
  if (selector->pruned_at > 0 &&
      selector->position - selector->pruned_at < selector->position / 8) {
    selector->prune_count = min_size(2 * selector->prune_count, selector->capacity);
  }
  selector->pruned_at = selector->position;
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

// Makes candidates of the elements that may be among the best k.
HOT void select_from(ndgi_selector *selector, const uint8_t *elements, const float *floats,
                     size_t count) {
  const ndg_dtype dtype = selector->dtype;
  const int64_t flip = selector->descending ? -1 : 0;
  const size_t first = selector->position;
  for (size_t group = 0; group < count; group += GROUP) {
    unsigned contenders = WHOLE_GROUP;
    if (selector->pruned_at > 0)
      contenders &=
          find_contenders(floats, &group, count, selector->rough_bound, selector->descending);
    if (count - group < GROUP) contenders &= (1U << (count - group)) - 1;
    for (; contenders != 0; contenders &= contenders - 1) {
      const size_t i = group + (size_t)__builtin_ctz(contenders);
      const int64_t key = key_at(elements, floats, i, dtype, selector->nan_key) ^ flip;
      if (selector->pruned_at > 0 && key >= selector->bound) continue;
      selector->candidates[selector->count] =
          (ndgi_candidate){(int32_t)(first + i), (uint32_t)key, floats[i]};
      selector->items[selector->count] = item_of(key_of(key), (uint32_t)selector->count);
      selector->position = first + i + 1;
      if (++selector->count == selector->prune_count) prune(selector);
    }
  }
  selector->position = first + count;
}

// Makes the items of floats, with the keys that key_at gives, in fours. Returns how many it made.
SPECIALISED size_t collect_fours(int64_t *items, const float *floats, size_t count, size_t first,
                                 int32_t flip, int32_t nan_key) {
  const v128_t greatest = WORDS_OF(INT32_MAX), zero = FLOATS_OF(0), four = WORDS_OF(4);
  const v128_t flips = wasm_i32x4_splat(flip), nans = wasm_i32x4_splat(nan_key);
  v128_t numbers = wasm_i32x4_add(wasm_i32x4_splat((int32_t)first), wasm_i32x4_make(0, 1, 2, 3));
  size_t i = 0;
  for (; i + 4 <= count; i += 4, numbers = wasm_i32x4_add(numbers, four)) {
    const v128_t bits = wasm_f32x4_add(wasm_v128_load(floats + i), zero);
    v128_t keys = wasm_v128_xor(bits, wasm_v128_and(wasm_i32x4_shr(bits, 31), greatest));
    keys = wasm_v128_xor(wasm_v128_bitselect(keys, nans, wasm_f32x4_eq(bits, bits)), flips);
    wasm_v128_store(items + i, wasm_i32x4_shuffle(numbers, keys, 0, 4, 1, 5));
    wasm_v128_store(items + i + 2, wasm_i32x4_shuffle(numbers, keys, 2, 6, 3, 7));
  }
  return i;
}

HOT void collect(ndgi_selector *selector, const uint8_t *elements, const float *floats,
                 size_t count) {
  const ndg_dtype dtype = selector->dtype;
  const int64_t flip = selector->descending ? -1 : 0;
  const size_t first = selector->position;
  int64_t *items = selector->items + first;
  uint32_t *low_keys = selector->low_keys;
  size_t i = fits_float(dtype) ? collect_fours(items, floats, count, first, (int32_t)flip,
                                               key_of(selector->nan_key))
                               : 0;
  for (; i < count; i++) {
    const int64_t key = key_at(elements, floats, i, dtype, selector->nan_key) ^ flip;
    items[i] = item_of(key_of(key), (uint32_t)(first + i));
    if (dtype_bytes(dtype) == 8) low_keys[first + i] = (uint32_t)key;
  }
  selector->count = selector->position = first + count;
}

static void begin_line(ndgi_selector *selector) {
  selector->position = selector->count = selector->pruned_at = 0;
  selector->prune_count = min_size(3 * selector->k + FEWEST_SPARE_CANDIDATES, selector->capacity);
}

ndgi_selector ndgi_selector_for(ndg_dtype dtype, int64_t length, int64_t k,
                                ndg_direction direction) {
  const bool scans = k == 1 && dtype_bytes(dtype) < 8;
  const bool prunes = length > (scans ? LONGEST_SCANNED : 8 * k + FEWEST_SPARE_CANDIDATES);
  ndgi_selector selector = {
      .dtype = dtype,
      .length = (size_t)length,
      .k = (size_t)k,
      .descending = direction != NDG_ASCENDING,
      .nan_key = direction == NDG_DESCENDING_NANS_LAST ? INT64_MIN : INT64_MAX,
      .prunes = prunes,
      .capacity = (size_t)(prunes ? min64(4 * k + MOST_SPARE_CANDIDATES, length) : length),
  };
  begin_line(&selector);
  return selector;
}

void ndgi_reserve_selector(ndgi_selector *selector, ndgi_scratch *scratch) {
  const int64_t capacity = (int64_t)selector->capacity;
  selector->items = ndgi_allocate(scratch, capacity * (int64_t)sizeof(int64_t));
  selector->spare = ndgi_allocate(scratch, capacity * (int64_t)sizeof(int64_t));
  if (selector->prunes) {
    selector->candidates = ndgi_allocate(scratch, capacity * (int64_t)sizeof(ndgi_candidate));
    selector->spare_candidates = ndgi_allocate(scratch, capacity * (int64_t)sizeof(ndgi_candidate));
  } else if (dtype_bytes(selector->dtype) == 8) {
    selector->low_keys = ndgi_allocate(scratch, capacity * (int64_t)sizeof(uint32_t));
  }
}

bool ndgi_add_elements(ndgi_selector *selector, const uint8_t *elements, const float *floats,
                       size_t count) {
  (selector->prunes ? select_from : collect)(selector, elements, floats, count);
  if (selector->position < selector->length) return false;
  sort_candidates(selector);
  begin_line(selector);
  return true;
}

void ndgi_write_positions(const ndgi_selector *selector, size_t first, size_t count, int32_t *out) {
  const int64_t *items = selector->items + first;
  for (size_t i = 0; i < count; i++) {
    const uint32_t number = number_of(items[i]);
    out[i] = selector->prunes ? selector->candidates[number].position : (int32_t)number;
  }
}
