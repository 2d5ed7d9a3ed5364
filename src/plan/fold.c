// Fold: turns generated indices into strides.
#include "resolve.h"

static bool fold_operand(ndgi_plan *plan, const ndgi_operand *operand) {
  ndgi_stream *data = &plan->stream[DATA], *indices = &plan->stream[operand->stream];
  if (indices->tensor->dtype != NDG_IOTA || operand->tuple_axis >= 0) return false;
  if (is_empty(indices->tensor)) return true;
  int64_t lowest = 0, highest = 0;
  ndgi_extremes(indices->tensor, &lowest, &highest);
  const bool has_gaps = operand->unravels || operand->size < operand->length;
  // As strides, indices could give runs that overlap in part.
  if (lowest < highest && (has_gaps || plan->whole_runs)) return false;

  // No mode moves on by more than one position an index, so if the two extremes keep their
  // distance, so does everything between them.
  const int64_t first = ndgi_resolve(&plan->rule, operand, lowest, NDG_IOTA);
  const int64_t last = ndgi_resolve(&plan->rule, operand, highest, NDG_IOTA);
  if (first < 0 || last - first != highest - lowest) return false;

  data->origin += ndgi_offset_of(plan, operand, first + indices->origin - lowest);
  for (int loop = 0; loop < plan->loops; loop++) {
    data->step[loop] += indices->step[loop] * operand->stride;
    indices->step[loop] = 0;
  }
  return true;
}

void ndgi_fold(ndgi_plan *plan) {
  int kept = 0;
  for (int i = 0; i < plan->operands; i++) {
    if (fold_operand(plan, &plan->operand[i])) continue;
    if (kept < i) plan->operand[kept] = plan->operand[i];
    kept++;
  }
  plan->operands = kept;
}
