// Combines masks, and chooses between two tensors by one.
#include "../base/mask.h"
#include "../base/simd.h"
#include "../job/zip.h"
#include "../microkernels/where.h"

typedef struct {
  ndgi_zip zip;
  ndg_connective connective;
} logic_job;

FAMILY_STATE(logic_job, logic_of)

static const ndgi_family FAMILY = ZIP_FAMILY(logic_job);

static const uint8_t *truths_of(const ndg_job *job, const ndgi_numbers *inputs, int i) {
  return ndgi_truths(inputs[i].first, inputs[i].dtype, inputs[i].count, zip_of(job)->spare[i]);
}

static ndg_status combine_stretch(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  const ndg_connective connective = logic_of(job)->connective;
  const uint8_t *a = truths_of(job, inputs, 0);
  const uint8_t *b = connective == NDG_NOT ? a : truths_of(job, inputs, 1);
  const v128_t one = BYTES_OF(1), inverts = wasm_i8x16_splat((int8_t)(connective == NDG_NOT));
  for (size_t i = 0, piece; i < inputs->count; i += piece) {
    piece = i + 16 <= inputs->count ? 16 : 1;
    const v128_t left = load_piece(a + i, piece), right = load_piece(b + i, piece);
    const v128_t both =
        connective == NDG_AND ? wasm_u8x16_min(left, right) : wasm_v128_or(left, right);
    store_piece(out + i, wasm_v128_xor(wasm_u8x16_min(both, one), inverts), piece);
  }
  return NDG_OK;
}

static ndg_status describe_logical(ndg_job *job, const ndg_tensor *a, ndg_connective connective,
                                   const ndg_tensor *b) {
  REQUIRE_ARGUMENT((unsigned)connective <= NDG_NOT && (connective == NDG_NOT) == (b == NULL));
  TRY(ndgi_zip_tensors(job, combine_stretch, (const ndg_tensor *[]){a, b}, b ? 2 : 1));
  logic_of(job)->connective = connective;
  return ndgi_end_zip(job, NDG_BOOL);
}

ndg_status ndg_logical(ndg_job *job, const ndg_tensor *a, ndg_connective connective,
                       const ndg_tensor *b) {
  return ndgi_described(job, &FAMILY, describe_logical(job, a, connective, b));
}

static ndg_status choose_stretch(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  ndgi_blend_where(out, truths_of(job, inputs, 0), inputs->count, zip_of(job)->out_bytes,
                   inputs[1].first, inputs[2].first);
  return NDG_OK;
}

static ndg_status describe_where(ndg_job *job, const ndg_tensor *mask, const ndg_tensor *a,
                                 const ndg_tensor *b) {
  TRY(ndgi_zip_tensors(job, choose_stretch, (const ndg_tensor *[]){mask, a, b}, 3));
  REQUIRE_ARGUMENT(a->dtype == b->dtype);
  return ndgi_end_zip(job, a->dtype);
}

ndg_status ndg_where(ndg_job *job, const ndg_tensor *mask, const ndg_tensor *a,
                     const ndg_tensor *b) {
  return ndgi_described(job, &FAMILY, describe_where(job, mask, a, b));
}
