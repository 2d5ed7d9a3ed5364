// The operations as JavaScript calls them. js/core/lowering.js is the other side.
#include <string.h>

#include "message.h"

enum { INBOX_BYTES = 64 << 10 };

enum {
  COPY,
  TAKE,
  TAKE_ALONG_AXIS,
  GATHER_ELEMENTS,
  GATHER_ND,
  AS_STRIDED,
  COUNT,
  COMPRESS,
  INDEX,
  GATHER_SLICES
};

static _Alignas(64) uint8_t workspace[NDG_WORKSPACE_BYTES];
static _Alignas(64) uint8_t inbox[INBOX_BYTES];  // for small tensors, copied before the call
double message[MESSAGE_LENGTH];
static int64_t words[MESSAGE_LENGTH];  // the message as integers, which the tensors point into
static ndg_tensor tensors[MAX_TENSORS];
// The data, indices, out and result of take_small, which the binding sees as words.
static ndg_dense small[4];
static ndg_rule rule;
static ndg_job *job;

// Returns the message, which holds its own length and where the binding may write.
EMSCRIPTEN_KEEPALIVE double *attach(void) {
  job = ndg_job_in(workspace);
  const double places[] = {MESSAGE_LENGTH, address_of(inbox), INBOX_BYTES, address_of(rule.fill),
                           address_of(small)};
  memcpy(message, places, sizeof places);
  return message;
}

// A tensor is its dtype, address (0 where the host holds it), length, offset, rank, shape, strides.
static const int64_t *read_tensor(const int64_t *word, ndg_tensor *tensor) {
  const int rank = (int)word[4];
  *tensor = (ndg_tensor){
      .dtype = (ndg_dtype)word[0],
      .storage = (const void *)(uintptr_t)word[1],  // NOLINT(performance-no-int-to-ptr)
      .length = word[2],
      .offset = word[3],
      .rank = rank,
      .shape = word + 5,
      .strides = word + 5 + rank,
  };
  return tensor->strides + rank;
}

// Each item is its kind and three numbers: a slice, or two tensors' places and a count.
static ndg_status describe_index(const int64_t *args) {
  ndg_item items[NDG_MAX_ITEMS];
  const int count = (int)args[1];
  const int64_t *word = args + 2;
  for (ndg_item *item = items; item < items + count; item++, word += 4) {
    *item =
        (ndg_item){.kind = (unsigned)word[0], .start = word[1], .stop = word[2], .step = word[3]};
    if (item->kind > NDG_MASK) continue;
    item->indices = word[1] ? &tensors[word[1]] : NULL;
    item->mask = &tensors[word[2]];
    item->kept = word[3];
  }
  return ndg_index(job, &tensors[0], items, count, &rule, args[0] != 0);
}

// A list is its length, then its values.
static ndg_list read_list(const int64_t **word) {
  const ndg_list list = {*word + 1, (int)**word};
  *word = list.values + list.count;
  return list;
}

static ndg_status describe_slices(const int64_t *args) {
  ndg_slicing slicing = {.index_vector_dim = *args++};
  slicing.offset_dims = read_list(&args);
  slicing.collapsed_slice_dims = read_list(&args);
  slicing.start_index_map = read_list(&args);
  slicing.slice_sizes = read_list(&args);
  slicing.operand_batching_dims = read_list(&args);
  slicing.start_indices_batching_dims = read_list(&args);
  return ndg_gather_slices(job, &tensors[0], &tensors[1], &rule, &slicing);
}

static ndg_status describe(int operation, const int64_t *args) {
  const ndg_tensor *x = &tensors[0], *indices = &tensors[1];
  switch (operation) {
    case COPY: return ndg_copy(job, x);
    case TAKE: return ndg_take(job, x, indices, &rule, args[0] ? &args[1] : NULL, args[2]);
    case TAKE_ALONG_AXIS: return ndg_take_along_axis(job, x, indices, &rule, args[0]);
    case GATHER_ELEMENTS: return ndg_gather_elements(job, x, indices, &rule, args[0]);
    case GATHER_ND: return ndg_gather_nd(job, x, indices, &rule, args[0], args[1] != 0);
    case AS_STRIDED: return ndg_as_strided(job, x, indices, &rule);
    case COUNT: return ndg_count(job, x);
    case COMPRESS: return ndg_compress(job, x, indices, args[2], args[0] ? &args[1] : NULL);
    case INDEX: return describe_index(args);
    case GATHER_SLICES: return describe_slices(args);
    default: return NDG_BAD_ARGUMENT;
  }
}

static void write_list(double *reply, const int64_t *values, int count) {
  for (int i = 0; i < count; i++) reply[i] = (double)values[i];
}

// Reads a message of `length` numbers: mode, from_end, ignores, two halves of ignored, the tensors,
// and the operation's own arguments. Replies with the result's dtype, count, rank and shape, or
// with the facts of a failure.
EMSCRIPTEN_KEEPALIVE ndg_status lower(int operation, int tensor_count, int length) {
  for (int i = 0; i < length; i++) words[i] = (int64_t)message[i];
  rule.mode = (ndg_mode)words[0];
  rule.from_end = words[1] != 0;
  rule.ignores = words[2] != 0;
  rule.ignored = words[3] * (INT64_C(1) << 32) + words[4];
  const int64_t *word = words + 5;
  for (int i = 0; i < tensor_count; i++) word = read_tensor(word, &tensors[i]);

  const ndg_status status = describe(operation, word);
  const ndg_report *report = ndg_report_of(job);
  if (status != NDG_OK) {
    write_list(message, report->facts, 2);
    return status;
  }
  message[0] = report->dtype;
  message[1] = (double)report->count;
  message[2] = report->rank;
  write_list(message + 3, report->shape, report->rank);
  return NDG_OK;
}

// Replies with an ndg_role, for the lowered operation.
EMSCRIPTEN_KEEPALIVE bool describe_operand(int operand) {
  const ndg_role role = ndg_role_of(job, operand);
  if (role.tensor == NULL) return false;
  message[0] = (double)(role.tensor - tensors);
  message[1] = role.tuple_axis;
  message[2] = role.component;
  message[3] = role.axis;
  message[4] = role.axes;
  for (int axis = 0; axis < NDG_MAX_RANK; axis++) message[5 + axis] = role.walks[axis];
  return true;
}

static void write_request(const ndg_request *request) {
  message[0] = (double)(request->tensor - tensors);
  message[1] = address_of(request->at);
  message[2] = (double)request->offset;
  message[3] = (double)request->bytes;
  message[4] = (double)request->runs;
  message[5] = request->wide;
  message[6] = request->fills;
  message[7] = request->last;
}

static void write_culprit(const ndg_culprit *culprit) {
  message[0] = (double)(culprit->tensor - tensors);
  message[1] = (double)(culprit->index >> 32);
  message[2] = (uint32_t)culprit->index;
  message[3] = culprit->axis;
  message[4] = (double)culprit->length;
  message[5] = (double)culprit->size;
  write_list(message + 6, culprit->position, NDG_MAX_RANK);
}

// Replies with a request, a culprit, or at the end with the count.
EMSCRIPTEN_KEEPALIVE ndg_status step(void) {
  const ndg_status status = ndg_step(job);
  const ndg_report *report = ndg_report_of(job);
  if (status == NDG_OK) {
    message[0] = (double)report->count;
  } else if (status <= NDG_MOVE) {
    write_request(&report->request);
  } else if (status == NDG_BAD_INDEX) {
    write_culprit(&report->culprit);
  }
  return status;
}

// Starts the lowered operation and takes its first step.
EMSCRIPTEN_KEEPALIVE ndg_status start(void *out) {
  ndg_start(job, out);
  return step();
}

_Static_assert(sizeof(ndg_dense) == 4 * (4 + NDG_MAX_RANK), "js/core/small.js knows this layout");

EMSCRIPTEN_KEEPALIVE bool take_small(ndg_mode mode, bool from_end, bool has_axis, int32_t axis,
                                     bool has_out) {
  rule.mode = mode;
  rule.from_end = from_end;
  rule.ignores = false;
  return ndg_take_small(job, &small[0], &small[1], &rule, has_axis ? &axis : NULL,
                        has_out ? &small[2] : NULL, &small[3]);
}
