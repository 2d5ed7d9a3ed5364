#include "plan.h"

void ndgi_plan_begin(ndgi_plan *plan, const ndg_tensor *data, const ndg_rule *rule) {
  const size_t width = dtype_bytes(data->dtype);
  plan->rule = *rule;
  memcpy(plan->fill, rule->fill, sizeof plan->fill);
  if (rule->mode == NDG_FILL || rule->ignores) {
    for (size_t i = width; i < sizeof rule->fill; i++) plan->fill[i] = rule->fill[i % width];
  }
  plan->loops = plan->streams = plan->operands = 0;
  plan->masked = plan->whole_runs = false;
  plan->run = (int64_t)width;
  ndgi_add_stream(plan, data);
}

int ndgi_add_stream(ndgi_plan *plan, const ndg_tensor *tensor) {
  ndgi_stream *stream = &plan->stream[plan->streams];
  stream->tensor = tensor;
  stream->low = 0;
  stream->high = (int64_t)dtype_bytes(tensor->dtype);
  stream->origin = is_empty(tensor) ? 0 : tensor->offset * stream->high;
  return plan->streams++;
}

void ndgi_add_loop(ndgi_plan *plan, int64_t extent) {
  for (int s = 0; s < plan->streams; s++) {
    plan->stream[s].step[plan->loops] = 0;
    plan->stream[s].walks[plan->loops] = -1;
  }
  plan->extent[plan->loops++] = extent;
}

void ndgi_walk(ndgi_plan *plan, int first_stream, int end_stream, int axis) {
  for (int s = first_stream; s < end_stream; s++) {
    plan->stream[s].step[plan->loops - 1] = ndgi_byte_stride(plan->stream[s].tensor, axis);
    plan->stream[s].walks[plan->loops - 1] = (int8_t)axis;
  }
}

ndgi_operand *ndgi_add_operand(ndgi_plan *plan, int stream, int axis, int axes) {
  const ndg_tensor *data = plan->stream[DATA].tensor;
  ndgi_operand *operand = &plan->operand[plan->operands++];
  *operand = (ndgi_operand){.stream = stream, .tuple_axis = -1, .axis = axis, .axes = axes};
  operand->size = operand->length = ndgi_product(data->shape + axis, axes);
  if (is_empty(data)) return operand;

  int64_t inner = 1;
  for (int a = axis + axes - 1; a >= axis; a--) {
    if (data->shape[a] == 1) continue;
    const int64_t stride = ndgi_byte_stride(data, a);
    if (inner == 1) operand->stride = stride;
    if (!operand->unravels) operand->unravels = stride != operand->stride * inner;
    inner *= data->shape[a];
  }
  return operand;
}

int64_t ndgi_offset_of(const ndgi_plan *plan, const ndgi_operand *operand, int64_t position) {
  if (!operand->unravels) return position * operand->stride;
  const ndg_tensor *data = plan->stream[DATA].tensor;
  int64_t offset = 0;
  for (int axis = operand->axis + operand->axes - 1; position > 0; axis--) {
    offset += position % data->shape[axis] * ndgi_stride(data, axis);
    position /= data->shape[axis];
  }
  return offset * (int64_t)dtype_bytes(data->dtype);
}

static void extend_reach(ndgi_stream *stream, int64_t by) {
  *(by < 0 ? &stream->low : &stream->high) += by;
}

static void add_operands_reach(ndgi_plan *plan) {
  ndgi_stream *data = &plan->stream[DATA];
  for (const ndgi_operand *op = plan->operand; op < plan->operand + plan->operands; op++) {
    if (op->unravels) {
      for (int a = op->axis; a < op->axis + op->axes; a++) {
        extend_reach(data, (data->tensor->shape[a] - 1) * ndgi_byte_stride(data->tensor, a));
      }
    } else if (op->size > 0) {
      extend_reach(data, (op->size - 1) * op->stride);
    }
  }
}

static bool continues(const ndgi_plan *plan, int outer, int inner) {
  for (int s = 0; s < plan->streams; s++) {
    const int64_t *step = plan->stream[s].step;
    if (step[outer] != step[inner] * plan->extent[inner]) return false;
  }
  return true;
}

static void merge_loops(ndgi_plan *plan) {
  int kept = 0;
  for (int loop = 0; loop < plan->loops; loop++) {
    int64_t extent = plan->extent[loop];
    if (extent == 1) continue;
    if (kept > 0 && continues(plan, kept - 1, loop)) extent *= plan->extent[--kept];
    for (int s = 0; s < plan->streams; s++) plan->stream[s].step[kept] = plan->stream[s].step[loop];
    plan->extent[kept++] = extent;
  }
  plan->loops = kept;
}

static bool only_extends_run(const ndgi_plan *plan, int loop) {
  const ndgi_stream *data = &plan->stream[DATA];
  for (int i = 0; plan->whole_runs && i < plan->operands; i++) {
    const ndgi_operand *op = &plan->operand[i];
    if (op->size > 1 && abs64(op->stride) < plan->run * plan->extent[loop]) return false;
  }
  return moves_only_data(plan, loop) && data->step[loop] == plan->run &&
         data->tensor->dtype != NDG_IOTA;
}

void ndgi_plan_end(ndgi_plan *plan) {
  merge_loops(plan);
  if (plan->loops > 0 && only_extends_run(plan, plan->loops - 1)) {
    plan->run *= plan->extent[--plan->loops];
    plan->stream[DATA].high = plan->run;
  }
  if (plan->loops == 0) ndgi_add_loop(plan, 1);
  add_operands_reach(plan);
}
