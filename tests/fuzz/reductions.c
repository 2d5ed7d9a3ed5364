#include "reductions.h"

#include <math.h>
#include <string.h>

#include "formats.h"

enum { SHRUNK_BITS = 40 };

bool is_allowed(method m) {
  if ((unsigned)m.dtype >= NDG_OPAQUE || (unsigned)m.reduction > NDG_REPLACE) return false;
  if ((unsigned)m.arithmetic > NDG_LIKE_PYTORCH) return false;
  if (m.arithmetic == NDG_CLAMPING) return m.dtype == NDG_UINT8;
  if (m.dtype >= NDG_COMPLEX64) return m.reduction == NDG_SUM || m.reduction == NDG_REPLACE;
  return m.dtype != NDG_BOOL || m.reduction != NDG_MEAN;
}

static __int128 wrap(uint64_t bits, ndg_dtype dtype) {
  switch (dtype) {
    case NDG_BOOL: return bits != 0;
    case NDG_INT8: return (int8_t)bits;
    case NDG_UINT8: return (uint8_t)bits;
    case NDG_INT16: return (int16_t)bits;
    case NDG_UINT16: return (uint16_t)bits;
    case NDG_INT32: return (int32_t)bits;
    case NDG_UINT32: return (uint32_t)bits;
    case NDG_INT64: return (int64_t)bits;
    default: return bits;
  }
}

static __int128 integer_in(const uint8_t *element, ndg_dtype dtype) {
  uint64_t bits = 0;
  memcpy(&bits, element, width_of(dtype));
  return wrap(bits, dtype);
}

static __int128 integer_of(const outcome *o) {
  __int128 integer = 0;
  memcpy(&integer, o->integer, sizeof integer);
  return integer;
}

static __int128 reduce_integers(__int128 a, __int128 b, method m) {
  if (m.reduction == NDG_MIN) return a < b ? a : b;
  if (m.reduction == NDG_MAX) return a > b ? a : b;
  if (m.reduction == NDG_MEAN) return a + b;
  const uint64_t bits = m.reduction == NDG_PROD ? (uint64_t)a * (uint64_t)b : (uint64_t)(a + b);
  return m.arithmetic == NDG_CLAMPING && bits > UINT8_MAX ? UINT8_MAX : wrap(bits, m.dtype);
}

static __int128 final_integer(const outcome *o, method m) {
  __int128 total = integer_of(o), count = o->count;
  if (m.reduction != NDG_MEAN) return total;
  if (m.arithmetic == NDG_LIKE_PYTORCH) {
    total = wrap((uint64_t)total, m.dtype);
    count = wrap((uint64_t)count, m.dtype);
    if (count == 0) count = 1;  // as PyTorch takes it for an element with no values
  }
  const bool was_rounded_up = total % count != 0 && (total < 0) != (count < 0);
  return wrap((uint64_t)(total / count - was_rounded_up), m.dtype);
}

static ndg_dtype part_dtype(ndg_dtype dtype) {
  return dtype == NDG_COMPLEX64 ? NDG_FLOAT32 : dtype == NDG_COMPLEX128 ? NDG_FLOAT64 : dtype;
}

static size_t parts_of(ndg_dtype dtype) { return dtype >= NDG_COMPLEX64 ? 2 : 1; }

static double part_in(const uint8_t *element, ndg_dtype dtype, size_t part) {
  return float_in(element, part_dtype(dtype), (int64_t)part);
}

// The dtype that each step is rounded to.
static ndg_dtype working_dtype(method m) {
  if (m.arithmetic != NDG_LIKE_PYTORCH)
    return m.reduction == NDG_MEAN ? NDG_FLOAT64 : part_dtype(m.dtype);
  return width_of(m.dtype) == 2 ? NDG_FLOAT32 : part_dtype(m.dtype);
}

static double reduce_parts(double a, double b, method m) {
  if (isnan(a) || isnan(b)) return NAN;
  if (m.reduction == NDG_MIN) return a < b || (a == b && signbit(a)) ? a : b;
  if (m.reduction == NDG_MAX) return a > b || (a == b && !signbit(a)) ? a : b;
  return round_to(working_dtype(m), m.reduction == NDG_PROD ? a * b : a + b);
}

static double final_part(const outcome *o, size_t part, method m) {
  const ndg_dtype dtype = part_dtype(m.dtype);
  const double total = o->parts[part], count = (double)o->count;
  if (m.reduction != NDG_MEAN) return round_to(dtype, total);
  if (m.arithmetic == NDG_LIKE_PYTORCH)
    return round_to(dtype, round_to(dtype, total) / round_to(dtype, count));
  return round_to(dtype, isfinite(total) ? total / count : ldexp(o->shrunk / count, SHRUNK_BITS));
}

void apply_value(outcome *o, const uint8_t *value, method m) {
  const bool is_first = o->count++ == 0;
  if (m.reduction == NDG_REPLACE) {
    memcpy(o->bytes, value, width_of(m.dtype));
  } else if (m.dtype < NDG_FLOAT16) {
    const __int128 b = integer_in(value, m.dtype);
    const __int128 total = is_first ? b : reduce_integers(integer_of(o), b, m);
    memcpy(o->integer, &total, sizeof total);
  } else {
    for (size_t p = 0; p < parts_of(m.dtype); p++) {
      const double b = part_in(value, m.dtype, p);
      o->parts[p] = is_first ? b : reduce_parts(o->parts[p], b, m);
      if (m.reduction == NDG_MEAN) o->shrunk += ldexp(b, -SHRUNK_BITS);
    }
  }
}

void check_outcome(const outcome *o, const uint8_t *given, method m) {
  const ndg_dtype dtype = m.dtype;
  if (m.reduction == NDG_REPLACE) {
    // A NaN that has been converted may be any NaN.
    const bool is_nan = m.converts && dtype >= NDG_FLOAT16 && isnan(float_in(o->bytes, dtype, 0));
    CHECK(is_nan ? isnan(float_in(given, dtype, 0))
                 : memcmp(given, o->bytes, width_of(dtype)) == 0);
  } else if (dtype < NDG_FLOAT16) {
    CHECK(integer_in(given, dtype) == final_integer(o, m));
  } else {
    // SIMDe's minimum and maximum may give either zero, where wasm's put -0 first.
#ifdef __wasm__
    const bool orders_zeros = true;
#else
    const bool orders_zeros = m.reduction != NDG_MIN && m.reduction != NDG_MAX;
#endif
    for (size_t p = 0; p < parts_of(dtype); p++) {
      const double expected = final_part(o, p, m);
      const double part = part_in(given, dtype, p);
      CHECK(isnan(expected) ? isnan(part) : part == expected);
      CHECK(isnan(expected) || !orders_zeros || !signbit(part) == !signbit(expected));
    }
  }
}
