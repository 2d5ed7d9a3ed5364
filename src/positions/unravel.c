// Row-major positions to coordinates.
#include "../job/zip.h"
#include "../plan/resolve.h"

typedef struct {
  ndgi_zip zip;
  const ndg_tensor *positions;
  ndg_rule rule;
  int rank;
  int64_t shape[NDG_MAX_RANK], size;
} unravel_job;

FAMILY_STATE(unravel_job, unravel_of)

static ndg_status unravel_stretch(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  const unravel_job *unravel = unravel_of(job);
  const ndgi_operand flat = {.length = unravel->size, .size = unravel->size};
  for (size_t i = 0; i < inputs->count; i++) {
    const int64_t index = ndgi_read_index(part_of(*inputs, i, 1).first, inputs->dtype);
    int64_t position = ndgi_resolve_quickly(&unravel->rule, &flat, index, inputs->dtype);
    if (position < 0) {
      ndgi_refuse(&job->report, unravel->positions, unravel->zip.done + (int64_t)i, index,
                  flat.size);
      job->report.culprit.axis = -1;
      return NDG_BAD_INDEX;
    }
    for (int axis = unravel->rank - 1; axis >= 0; axis--) {
      const int64_t outer = axis > 0 ? position / unravel->shape[axis] : 0;
      ((int32_t *)out)[i * (size_t)unravel->rank + (size_t)axis] =
          (int32_t)(position - outer * unravel->shape[axis]);
      position = outer;
    }
  }
  return NDG_OK;
}

static ndg_status describe(ndg_job *job, const ndg_tensor *positions, const ndg_list *shape,
                           const ndg_rule *rule) {
  unravel_job *unravel = unravel_of(job);
  TRY(ndgi_zip_tensors(job, unravel_stretch, &positions, 1));
  REQUIRE_ARGUMENT(is_integer(positions->dtype) && (unsigned)shape->count <= NDG_MAX_RANK);
  REQUIRE_ARGUMENT((unsigned)rule->mode <= NDG_FAST && rule->mode != NDG_FILL && !rule->ignores);
  for (int axis = 0; axis < shape->count; axis++) {
    const int64_t size = unravel->shape[axis] = shape->values[axis];
    REQUIRE_ARGUMENT(size >= 0);
    TRY(ndgi_check_line(&job->report, size));
  }
  unravel->positions = positions;
  unravel->rule = *rule;
  unravel->rank = shape->count;
  unravel->size = ndgi_product(unravel->shape, shape->count);
  if (unravel->size < 0) return NDG_SIZE_LIMIT;
  ndgi_add_axis(&job->plan, &job->report, shape->count);
  return ndgi_end_zip(job, NDG_INT32);
}

ndg_status ndg_unravel(ndg_job *job, const ndg_tensor *positions, const ndg_list *shape,
                       const ndg_rule *rule) {
  static const ndgi_family family = ZIP_FAMILY(unravel_job);
  return ndgi_described(job, &family, describe(job, positions, shape, rule));
}
