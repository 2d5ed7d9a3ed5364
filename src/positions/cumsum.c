// Running sums. The tensor is read in row-major order, as blocks of `rows` rows that each have
// `columns` numbers, with a total for each column.
#include "../base/simd.h"
#include "../formats/keys.h"
#include "../job/zip.h"

typedef struct {
  ndgi_zip zip;
  ndg_dtype summed_as;  // integers are summed in 64 bits, and a complex number as two floats
  int64_t rows, columns;
  int64_t row;  // of the next number
  size_t column;
  uint8_t *totals;
} cumsum_job;

FAMILY_STATE(cumsum_job, cumsum_of)

// Adds up `count` numbers, until a sum is `wrong`. Adding to `zero` changes nothing, not even -0. A
// lone column's total stays in a register.
#define SUMMER(name, type, zero, wrong)                                                 \
  HOT size_t name(cumsum_job *job, const uint8_t *numbers, size_t count, uint8_t *sums, \
                  ndg_dtype dtype) {                                                    \
    typedef type number;                                                                \
    number *totals = (number *)job->totals, sum = job->row > 0 ? *totals : (zero);      \
    const size_t columns = (size_t)job->columns;                                        \
    const int64_t rows = job->rows;                                                     \
    int64_t row = job->row;                                                             \
    size_t column = job->column;                                                        \
    (void)dtype;                                                                        \
    for (size_t i = 0; i < count; i++) {                                                \
      const number value = ((const number *)numbers)[i];                                \
      if (row == 0) {                                                                   \
        sum = (zero);                                                                   \
      } else if (columns > 1) {                                                         \
        sum = totals[column];                                                           \
      }                                                                                 \
      ((number *)sums)[i] = totals[column] = sum += value;                              \
      if (wrong) return i;                                                              \
      if (++column < columns) continue;                                                 \
      column = 0;                                                                       \
      if (++row == rows) row = 0;                                                       \
    }                                                                                   \
    job->row = row;                                                                     \
    job->column = column;                                                               \
    return count;                                                                       \
  }

SPECIALISED bool has_overflowed(uint64_t sum, uint64_t value, ndg_dtype dtype) {
  if (dtype == NDG_INT32) return (int64_t)sum != (int32_t)sum;
  return dtype == NDG_UINT64 ? sum < value : (((sum - value) ^ sum) & (value ^ sum)) >> 63;
}

SUMMER(add_floats, float, -0.0F, false)
SUMMER(add_doubles, double, -0.0, false)
SUMMER(add_integers, uint64_t, 0, has_overflowed(sum, value, dtype))

static ndg_status add_stretch(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  cumsum_job *cumsum = cumsum_of(job);
  const ndg_dtype dtype = job->report.dtype, summed_as = cumsum->summed_as;
  const ndgi_numbers numbers =
      is_real(dtype) ? *inputs : (ndgi_numbers){inputs->first, summed_as, 2 * inputs->count};
  uint8_t *sums = dtype == NDG_INT32 ? cumsum->zip.spare[0] : out;
  const size_t added = (summed_as == NDG_FLOAT32   ? add_floats
                        : summed_as == NDG_FLOAT64 ? add_doubles
                                                   : add_integers)(
      cumsum, ndgi_widen(numbers, summed_as, sums), numbers.count, sums, dtype);
  if (added < numbers.count)
    return ndgi_fail(&job->report, NDG_SUM_OVERFLOW, cumsum->zip.done + (int64_t)added, 0);
  if (sums != out) ndgi_cast((ndgi_numbers){sums, summed_as, added}, out, dtype);
  return NDG_OK;
}

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  cumsum_job *cumsum = cumsum_of(job);
  ndgi_reserve_zip(job, scratch);
  if (job->report.count > 0)
    cumsum->totals =
        ndgi_allocate(scratch, cumsum->columns * (int64_t)dtype_bytes(cumsum->summed_as));
}

static ndg_status describe(ndg_job *job, const ndg_tensor *x, const int64_t *axis) {
  cumsum_job *cumsum = cumsum_of(job);
  ndg_report *report = &job->report;
  TRY(ndgi_zip_tensors(job, add_stretch, &x, 1));
  int along = 0;
  // As in NumPy, a 0-d x has an axis of length 1.
  if (axis) TRY(ndgi_check_axis(report, *axis, x->rank > 0 ? x->rank : 1, &along));
  if (!axis || x->rank == 0) report->rank = 1, report->shape[0] = cumsum->zip.length;

  const ndg_dtype dtype = x->dtype <= NDG_UINT32     ? NDG_INT32
                          : is_short_float(x->dtype) ? NDG_FLOAT32
                                                     : x->dtype;
  cumsum->summed_as = dtype == NDG_INT32        ? NDG_INT64
                      : dtype == NDG_COMPLEX64  ? NDG_FLOAT32
                      : dtype == NDG_COMPLEX128 ? NDG_FLOAT64
                                                : dtype;
  cumsum->rows = report->shape[along];
  cumsum->columns =
      ndgi_product(report->shape + along + 1, report->rank - along - 1) * (is_real(dtype) ? 1 : 2);
  cumsum->row = 0;
  cumsum->column = 0;
  return ndgi_end_zip(job, dtype);
}

ndg_status ndg_cumsum(ndg_job *job, const ndg_tensor *x, const int64_t *axis) {
  static const ndgi_family family = {.state_bytes = sizeof(cumsum_job),
                                     .reserve = reserve,
                                     .start = ndgi_start_zip,
                                     .step = ndgi_step_zip};
  return ndgi_described(job, &family, describe(job, x, axis));
}
