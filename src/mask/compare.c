// Compares two tensors, element by element.
#include "../job/zip.h"
#include "../microkernels/relate.h"

typedef struct {
  ndgi_zip zip;
  ndg_dtype common;
  ndgi_test test;
} compare_job;

FAMILY_STATE(compare_job, compare_of)

static ndg_status compare_stretch(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  const compare_job *compare = compare_of(job);
  const ndg_dtype common = compare->common;
  // Floats are compared as they are, so that NaN is in no order.
  const uint8_t *sides[2];
  for (int i = 0; i < 2; i++)
    sides[i] =
        (is_float(common) ? ndgi_widen : ndgi_keys)(inputs[i], common, compare->zip.spare[i]);
  ndgi_relate(sides[0], sides[1], inputs->count, common, compare->test, out);

  for (size_t i = 0; common == PAIRED && i < inputs->count; i++) {
    const size_t at = i * dtype_bytes(PAIRED);
    if (is_nan_key(sides[0] + at, common) || is_nan_key(sides[1] + at, common))
      out[i] = compare->test.inverts;
  }
  return NDG_OK;
}

static ndg_status describe(ndg_job *job, const ndg_tensor *a, ndg_relation relation,
                           const ndg_tensor *b) {
  const bool swaps = relation == NDG_GREATER || relation == NDG_GREATER_EQUAL;
  TRY(ndgi_zip_tensors(job, compare_stretch, (const ndg_tensor *[]){swaps ? b : a, swaps ? a : b},
                       2));
  REQUIRE_ARGUMENT(is_real(a->dtype) && is_real(b->dtype) && (unsigned)relation <= NDG_NOT_EQUAL);
  compare_of(job)->common = ndgi_common_dtype(a->dtype, b->dtype);
  compare_of(job)->test = (ndgi_test){
      .less = relation < NDG_EQUAL,
      .equal = relation != NDG_LESS && relation != NDG_GREATER,
      .inverts = relation == NDG_NOT_EQUAL,
  };
  return ndgi_end_zip(job, NDG_BOOL);
}

ndg_status ndg_compare(ndg_job *job, const ndg_tensor *a, ndg_relation relation,
                       const ndg_tensor *b) {
  static const ndgi_family family = ZIP_FAMILY(compare_job);
  return ndgi_described(job, &family, describe(job, a, relation, b));
}
