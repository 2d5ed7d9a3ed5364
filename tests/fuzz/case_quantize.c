// ndg_quantize.
#include <math.h>

#include "cases.h"
#include "encodings.h"
#include "formats.h"
#include "tables.h"
#include "values.h"

static const char *const ENCODED[] = {"int8", "q8_0", "q4_0", "bit"};

static bool is_encoded(size_t format) {
  for (int i = 0; i < COUNT_OF(ENCODED); i++) {
    if (format == format_named(ENCODED[i])) return true;
  }
  return false;
}

// The least magnitude whose scale overflows, or for int8, whose code times its scale does.
static double least_refused(size_t format) {
  if (format == format_named("q4_0")) return 65520.0 * 8;
  if (format == format_named("q8_0")) return 65520.0 * 127;
  return format == NDG_INT8 ? 0x1.fffffep127 : INFINITY;
}

// Reads a row as float32, and returns whether it can be encoded. For bits, only the signs count.
static bool read_row(const tensor *x, int64_t row, size_t format, float *out) {
  const bool wants_signs = format == format_named("bit");
  const int64_t columns = size_on(x, x->view.rank - 1);
  for (int64_t c = 0, at[NDG_MAX_RANK]; c < columns; c++) {
    unravel(row * columns + c, x->view.shape, x->view.rank, at);
    const double value =
        converted_at(x, position_at(x, at), wants_signs ? NDG_FLOAT64 : NDG_FLOAT32);
    if (!(fabs(value) < least_refused(format))) return false;
    out[c] = wants_signs ? (float)(value > 0) : (float)value;
  }
  return true;
}

static void check_rows(const ndg_job *job, ndg_status ended, const tensor *x, size_t number,
                       const uint8_t *result) {
  const ndg_format *format = ndg_format_at(number);
  const int last = x->view.rank - 1;
  const int64_t rows = (int64_t)count_of(x->view.shape, last),
                columns = rows > 0 ? size_on(x, last) : 0;
  float *values = allocate((size_t)(rows * columns) * sizeof *values);
  for (int64_t row = 0; row < rows; row++) {
    if (read_row(x, row, number, values + row * columns)) continue;
    check_failure(job, ended, NDG_NOT_FINITE, row);
    return;
  }
  CHECK(ended == NDG_OK);
  if (number == NDG_INT8) {
    const float *scales = ndg_report_of(job)->floats;
    for (int64_t row = 0; row < rows; row++)
      check_int8(values + row * columns, columns, result + row * columns, scales[row]);
    return;
  }
  void (*const check_block)(const float *, const uint8_t *) =
      number == format_named("q8_0")   ? check_q8_0
      : number == format_named("q4_0") ? check_q4_0
                                       : check_bit;
  for (int64_t i = 0; i < rows * columns;
       i += (int64_t)format->block_length, result += format->block_bytes)
    check_block(values + i, result);
}

// Values at or beside the halfway points between codes, in units of any size.
static tensor *draw_halfway(const shape *s) {
  const int64_t count = 1 + draw_below(40), top = one_in(2) ? 127 : 8;
  const double unit = ldexp(one_in(2) ? 1 : 1 + (double)draw_below(1000) / 1000,
                            one_in(2) ? (int)draw_below(40) - 26 : (int)draw_below(276) - 156);
  int64_t *list = allocate((size_t)count * sizeof *list);
  for (int64_t i = 0; i < count; i++) {
    const int64_t halves = i % 16 == 0 ? 2 * top : draw_below(2 * top + 1);
    float size = (float)((double)halves / 2 * unit);
    if (i % 16 != 0 && one_in(3)) size = nextafterf(size, one_in(2) ? 0 : INFINITY);
    list[i] = bits_of(one_in(2) ? size : -size);
  }
  return draw_listed(NDG_FLOAT32, s, STRIDED, list, count);
}

static tensor *draw_rows(int64_t block_length) {
  shape s = draw_shape(one_in(4) ? draw_rank() : 2);
  if (s.rank > 0 && !one_in(12)) {
    // The longest rows take several pieces to read, and several tiles to write.
    const int64_t most_columns = one_in(30) ? 40000 : one_in(3) ? 600 : 70;
    s.sizes[s.rank - 1] = block_length * draw_below(2 + most_columns / block_length);
  }
  if (one_in(3)) return draw_halfway(&s);
  if (s.rank > 0 && one_in(8)) return draw_far_doubles(&s, STRIDED);
  return one_in(4) ? draw_values(&s) : draw_numbers(draw_real_dtype(), &s, STRIDED);
}

void fuzz_quantize(ndg_job *job) {
  const size_t wanted = format_named(ENCODED[draw_below(COUNT_OF(ENCODED))]);
  tensor *x = draw_rows((int64_t)ndg_format_at(wanted)->block_length);
  const size_t number = (size_t)spoil((int64_t)wanted);
  const ndg_status described = ndg_quantize(job, &x->view, number);

  const ndg_format *format = ndg_format_at(number);
  const int last = are_numbers(x) ? x->view.rank - 1 : NONE;
  const bool valid =
      last >= 0 && is_encoded(number) && size_on(x, last) % (int64_t)format->block_length == 0;
  shape s = {0};
  double visits = 0;
  if (valid) {
    s = shape_of(x);
    s.sizes[last] = s.sizes[last] / (int64_t)format->block_length * (int64_t)format->block_bytes;
    // Even a row of no columns has a scale.
    visits = fmax((double)length_of(x), count_of(s.sizes, last));
  }
  const ndg_dtype dtype = number == NDG_INT8 ? NDG_INT8 : NDG_UINT8;
  if (!judge_description(job, described, valid, dtype, &s, visits)) return;
  host h = {.inputs = {x}, .input_count = 1};
  const ndg_status status = run_if_short(job, &h, visits);
  if (status == UNFINISHED) return;
  CHECK(status == NDG_OK || status == NDG_NOT_FINITE);
  if (!h.meddles) check_rows(job, status, x, number, h.result);
}
