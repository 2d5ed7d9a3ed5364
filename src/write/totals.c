#include "totals.h"

#include "../base/indices.h"
#include "../base/simd.h"
#include "../formats/floats.h"

// A total has one word, or two for a dtype of 8 bytes. An integer's second word has its high bits.
// A float's has the sum of the values times SHRINK, which stays finite where the first overflows.
typedef union {
  uint64_t bits;
  double real;
} word;

static const double SHRINK = 0x1p-64;

static size_t words_in_total(ndg_dtype dtype) { return dtype_bytes(dtype) == 8 ? 2 : 1; }

static int64_t bytes_of_places(const ndgi_totals *totals) {
  return totals->places.bits > 0 ? map_bytes(totals->places.bits) : 0;
}

int64_t ndgi_plan_totals(ndgi_totals *totals, int64_t runs, int64_t low, int64_t high) {
  const int64_t elements = totals->run / (int64_t)dtype_bytes(totals->dtype);
  const int64_t record = (1 + elements * (int64_t)words_in_total(totals->dtype)) * 8;
  totals->density = (uint64_t)(((INT64_C(1) << 32) + totals->run - 1) / totals->run);
  const uint64_t span = (uint64_t)max64(high - low, 0);
  const int64_t if_dense = (int64_t)(span * totals->density >> 32) + 1;
  const bool is_dense =
      span <= INT32_MAX && if_dense * record <= runs * record + map_bytes(map_bits(runs));
  totals->low = low;
  totals->record_bytes = record;
  totals->places.bits = is_dense ? 0 : map_bits(runs);
  totals->capacity = is_dense ? if_dense : runs;
  return bytes_of_places(totals) + totals->capacity * record;
}

void ndgi_start_totals(ndgi_totals *totals, uint8_t *memory) {
  totals->places.entries = (ndgi_map_entry *)memory;
  totals->records = memory + bytes_of_places(totals);
  totals->used = totals->unfinished = 0;
  memset(memory, 0, (size_t)(bytes_of_places(totals) + totals->capacity * totals->record_bytes));
}

// The number of a run's record, where they are not dense. One that has none gets it if `adds`, and
// otherwise gives -1: the host may have changed its indices since the values were added.
static ptrdiff_t number_of_record(ndgi_totals *totals, int64_t offset, bool adds) {
  if (!adds) return (ptrdiff_t)entry_for(totals->places, offset)->number - 1;
  int64_t *place = number_for(totals->places, offset);
  if (*place == 0) *place = ++totals->used;
  return (ptrdiff_t)*place - 1;
}

SPECIALISED double real_at(const uint8_t *at, ndg_dtype dtype) {
  return dtype == NDG_FLOAT64   ? *(const double *)at
         : dtype == NDG_FLOAT32 ? *(const float *)at
                                : ndgi_load_short_float(at, dtype);
}

static void add_integers(word *total, const uint8_t *values, size_t count, ndg_dtype dtype) {
  const size_t width = dtype_bytes(dtype), words = words_in_total(dtype);
  for (size_t i = 0; i < count; i++, total += words) {
    const int64_t value = ndgi_read_index(values + i * width, dtype);
    total[0].bits += (uint64_t)value;
    if (words == 1) continue;
    const bool carries = total[0].bits < (uint64_t)value;
    total[1].bits += (uint64_t)carries - (is_signed(dtype) && value < 0);
  }
}

static void add_floats(const ndgi_totals *totals, word *total, const uint8_t *values,
                       size_t count) {
  const ndg_dtype dtype = totals->dtype;
  for (size_t i = 0; i < count; i++) {
    const double value = real_at(values + i * dtype_bytes(dtype), dtype), old = total[i].real;
    const double exact = totals->reduction == NDG_PROD ? old * value : old + value;
    total[i].real = totals->like_pytorch ? (float)exact : exact;
  }
}

// Adds `count` values to each of some lists of totals, but for one that is NULL.
HOT void add(const ndgi_totals *totals, word *const *lists, size_t length, const uint8_t *values,
             size_t count) {
  const ndg_dtype dtype = totals->dtype;
  const size_t bytes = count * dtype_bytes(dtype);
  const bool is_plain_single = dtype == NDG_FLOAT32 && !totals->like_pytorch;
  for (word *const *end = lists + length; lists < end; lists++, values += bytes) {
    word *total = *lists;
    if (total == NULL) continue;
    if (dtype == NDG_FLOAT64) {
      for (size_t i = 0; i < count; i++) {
        const double value = ((const double *)values)[i];
        total[2 * i].real += value;
        total[2 * i + 1].real += value * SHRINK;
      }
    } else if (is_plain_single) {
      for (size_t i = 0; i < count; i++) total[i].real += ((const float *)values)[i];
    } else if (is_integer(dtype)) {
      add_integers(total, values, count, dtype);
    } else {
      add_floats(totals, total, values, count);
    }
  }
}

static void begin(const ndgi_totals *totals, word *total, const uint8_t *elements, size_t count) {
  // Adding to -0 changes nothing, where adding to 0 would make -0 positive.
  for (size_t i = 0; !is_integer(totals->dtype) && i < count * words_in_total(totals->dtype); i++)
    total[i].real = totals->reduction == NDG_PROD ? 1 : -0.0;
  if (totals->includes_self) add(totals, &total, 1, elements, count);
}

// The floor of the integer `high` * 2^64 + `low` over a divisor from 1 to 2^47, if it fits 64 bits.
static uint64_t floored_quotient(int64_t high, uint64_t low, uint64_t divisor) {
  // The complement of a negative number is its magnitude less one, so this floors it.
  const uint64_t flip = high < 0 ? UINT64_MAX : 0;
  uint64_t rest = (uint64_t)high ^ flip, quotient = 0;
  if (rest == 0) return (low ^ flip) / divisor ^ flip;
  for (int shift = 48; shift >= 0; shift -= 16) {
    rest = rest << 16 | ((low ^ flip) >> shift & 0xffff);
    quotient = quotient << 16 | rest / divisor;
    rest %= divisor;
  }
  return quotient ^ flip;
}

// What a dtype makes of an integer that it may not hold.
static int64_t wrapped(uint64_t bits, ndg_dtype dtype) {
  uint64_t element = 0;
  store_integer((uint8_t *)&element, bits, dtype);
  return ndgi_read_index((const uint8_t *)&element, dtype);
}

static uint64_t integer_mean(const ndgi_totals *totals, const word *total, int64_t count) {
  const ndg_dtype dtype = totals->dtype;
  if (words_in_total(dtype) == 2 && !totals->like_pytorch)
    return floored_quotient((int64_t)total[1].bits, total[0].bits, (uint64_t)count);
  int64_t sum = (int64_t)total[0].bits;
  if (totals->like_pytorch) {
    sum = wrapped(total[0].bits, dtype);
    count = wrapped((uint64_t)count, dtype);
    if (count < 0) sum = -sum;
  }
  const int64_t high = is_signed(dtype) && sum < 0 ? -1 : 0;
  return floored_quotient(high, (uint64_t)sum, (uint64_t)max64(abs64(count), 1));
}

static double rounded(double value, ndg_dtype dtype) {
  double element = 0;
  ndgi_store_float((uint8_t *)&element, value, dtype);
  return real_at((const uint8_t *)&element, dtype);
}

static double real_result(const ndgi_totals *totals, const word *total, int64_t count) {
  const ndg_dtype dtype = totals->dtype;
  if (totals->reduction != NDG_MEAN) return total->real;
  if (totals->like_pytorch) {
    // It counts by adding ones, and a float32 stops growing at 2^24.
    const int64_t counted = dtype == NDG_FLOAT64 ? count : min64(count, 1 << 24);
    return rounded(total->real, dtype) / rounded((double)counted, dtype);
  }
  const bool has_overflowed = dtype == NDG_FLOAT64 && !__builtin_isfinite(total->real);
  return has_overflowed ? total[1].real / (double)count / SHRINK : total->real / (double)count;
}

static void finish(const ndgi_totals *totals, const word *total, int64_t values, uint8_t *element,
                   size_t count) {
  const ndg_dtype dtype = totals->dtype;
  for (; count > 0; count--, element += dtype_bytes(dtype), total += words_in_total(dtype)) {
    if (is_integer(dtype)) {
      store_integer(element, integer_mean(totals, total, values), dtype);
    } else {
      const double result = real_result(totals, total, values);
      // Which NaN a sum keeps depends on the processor.
      ndgi_store_float(element, __builtin_isnan(result) ? __builtin_nan("") : result, dtype);
    }
  }
}

// The record of the run at an offset, or NULL if the run is dropped or has none.
SPECIALISED word *record_of(ndgi_totals *totals, int64_t offset, bool adds) {
  if (offset < 0) return NULL;
  const ptrdiff_t number =
      totals->places.bits > 0
          ? number_of_record(totals, offset, adds)
          : (ptrdiff_t)((uint64_t)(offset - totals->low) * totals->density >> 32);
  return number < 0 ? NULL
                    : (word *)(totals->records + (size_t)number * (size_t)totals->record_bytes);
}

// The records of a stretch are found first, so that the adding has a tight loop to itself.
void ndgi_apply_to_totals(ndgi_totals *totals, const ndgi_run_parts *parts, const uint8_t *values) {
  enum { STRETCH = 256 };
  const ndgi_runs *runs = &parts->in_memory;
  const size_t width = dtype_bytes(totals->dtype), count = runs->bytes / width;
  const size_t first_word = 1 + (size_t)parts->shift / width * words_in_total(totals->dtype);
  const bool ends_run = parts->shift + (int64_t)runs->bytes == totals->run;
  for (size_t first = 0; first < runs->count && (values || totals->unfinished > 0);
       first += STRETCH) {
    const size_t length = min_size(runs->count - first, STRETCH);
    word *totals_at[STRETCH];
    for (size_t i = 0; i < length; i++) {
      word *record = record_of(totals, offset_in(&parts->in_x, first + i), values != NULL);
      totals_at[i] = record ? record + first_word : NULL;
      if (record == NULL) continue;
      uint8_t *elements = run_at(runs, runs->offsets[first + i]);
      if (values && record->bits == 0) {
        begin(totals, totals_at[i], elements, count);
        totals->unfinished += ends_run;
      } else if (!values && record->bits > 0) {
        finish(totals, totals_at[i], (int64_t)record->bits + totals->includes_self, elements,
               count);
        totals->unfinished -= ends_run;
      }
      if (ends_run) record->bits = values ? record->bits + 1 : 0;
    }
    if (values) add(totals, totals_at, length, values + first * runs->bytes, count);
  }
}
