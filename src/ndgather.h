// ndgather: the take/gather family, with index modes, for WebAssembly SIMD.
//
// Make a job (ndg_job_in), describe an operation to it (ndg_take and its siblings), and run it
// (ndg_run). Where a tensor or the result lies outside this memory, the program that holds it is
// the host: it calls ndg_start instead, then ndg_step, and serves each request for bytes.
//
// The library never allocates, aborts or keeps global state. Shapes, strides and index values may
// be untrusted: they give a status, never an access outside the tensors' storage.
#ifndef NDGATHER_H
#define NDGATHER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NDG_VERSION "0.2.0"
#define NDG_VERSION_MAJOR 0
#define NDG_VERSION_MINOR 2
#define NDG_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
  NDG_MAX_RANK = 32,
  NDG_MAX_ITEMS = 3 * NDG_MAX_RANK,
  NDG_MAX_SORT_KEYS = 1024,
  NDG_MAX_TABLE_ROWS = INT32_MAX,
  // The least workspace for a job.
  NDG_JOB_BYTES = 64 << 10,
  // The most of the host's data that a job copies into its workspace at once.
  NDG_SLAB_BYTES = 8 << 20,
  // The workspace for a job whose result the host may hold.
  NDG_WORKSPACE_BYTES = NDG_SLAB_BYTES + (1 << 20),
  // No function takes more stack than this, in a build at -O2.
  NDG_STACK_BYTES = 48 << 10,
};

// The limit on any count of elements or bytes, chosen so that a double holds it exactly.
#define NDG_MAX_SIZE ((INT64_C(1) << 53) - 1)

// Strides can repeat elements without end, so no memory bounds how many a job visits. This does:
// more would take many minutes.
#define NDG_MAX_VISITS (INT64_C(1) << 36)

// An index at its full value, which a double may not hold. An NDG_UINT64 keeps its bits.
typedef int64_t ndg_index_bits;

typedef enum {
  NDG_BOOL,
  NDG_INT8,
  NDG_UINT8,
  NDG_INT16,
  NDG_UINT16,
  NDG_INT32,
  NDG_UINT32,
  NDG_INT64,
  NDG_UINT64,
  NDG_FLOAT16,
  NDG_BFLOAT16,
  NDG_FLOAT32,
  NDG_FLOAT64,
  NDG_COMPLEX64,
  NDG_COMPLEX128,
  // Elements that only the host can move, such as strings. Each counts as one byte.
  NDG_OPAQUE,
  // No storage: the element at storage position p is the integer p. As indices it describes
  // generated ones. As data it makes an operation yield the positions it reads, and -1 for a fill.
  NDG_IOTA,
} ndg_dtype;

// A strided view. It, and the arrays it points to, must stay unchanged until the job ends. The
// library itself changes only the storage of the x of ndg_write.
typedef struct {
  void *storage;   // aligned for the dtype, or NULL where the host holds it
  int64_t length;  // of the storage, in elements
  ndg_dtype dtype;
  int rank;
  const int64_t *shape;
  const int64_t *strides;  // in elements, perhaps zero or negative; NULL for row-major
  int64_t offset;          // in elements
} ndg_tensor;

// What an index outside its axis reads.
typedef enum { NDG_RAISE, NDG_WRAP, NDG_CLIP, NDG_FILL, NDG_REFLECT, NDG_FAST } ndg_mode;

typedef struct {
  ndg_mode mode;
  bool from_end;  // a negative index first has the axis length added
  bool ignores;   // a stored index equal to `ignored` is filled in every mode, and is no error
  ndg_index_bits ignored;
  uint8_t fill[16];  // the bytes of one element
} ndg_rule;

// The default in JavaScript: -1 is the last position, and an index outside the axis is an error.
static const ndg_rule NDG_DEFAULT_RULE = {NDG_RAISE, true, false, 0, {0}};

// The comments give the meaning of ndg_report.facts.
typedef enum {
  NDG_OK,
  // Requests from ndg_step, described by ndg_report.request.
  NDG_COPY_BYTES,
  NDG_GATHER_RUNS,
  NDG_SCATTER_RUNS,
  // Failures.
  NDG_BAD_INDEX,      // see ndg_report.culprit
  NDG_BAD_VALUE,      // see ndg_report.bad_value
  NDG_INPUT_CHANGED,  // two fetches of the same bytes disagreed
  NDG_BAD_ARGUMENT,   // a mode, dtype, view or call that breaks this header's contract
  NDG_RANK_LIMIT,     // the rank
  NDG_SIZE_LIMIT,
  NDG_BAD_AXIS,        // the axis, the rank
  NDG_BAD_BATCH_DIMS,  // the number given, the most allowed
  NDG_BATCH_MISMATCH,  // the axis of x, the axis of the indices
  NDG_RANK_MISMATCH,
  NDG_NO_BROADCAST,    // the axis
  NDG_INDICES_LARGER,  // the axis
  NDG_NO_TUPLE_AXIS,
  NDG_TUPLE_TOO_LONG,  // its length, the most allowed
  NDG_MASK_NOT_1D,
  NDG_TOO_MANY_AXES,  // how many the items address, the rank
  NDG_TWO_ELLIPSES,
  NDG_MASK_MISMATCH,   // the item, the first axis that it addresses
  NDG_ITEMS_MISMATCH,  // the item that does not broadcast with those before it
  NDG_NO_WINDOW_MODE,
  NDG_VALUES_MISMATCH,   // with the shape in the report
  NDG_TOO_MANY_VISITS,   // how many, or -1 if that is beyond NDG_MAX_SIZE
  NDG_LINE_TOO_LONG,     // its length
  NDG_BAD_SLICING,       // an ndg_slicing_rule, and the number that its comment names
  NDG_LEADING_MISMATCH,  // the leading axes of two tensors must be the same
  NDG_NOT_A_LIST,        // which tensor, from 0, must be 1-D; its length, or -1 for any
  NDG_NEGATIVE_COUNT,    // its position, and the count
  NDG_SUM_OVERFLOW,      // the row-major position of the first sum that does not fit
  NDG_NOT_FINITE,        // the row-major position of a row that would decode to no number
} ndg_status;

// What a status means, as a phrase in English. Never NULL.
const char *ndg_status_text(ndg_status status);

typedef enum { NDG_INDICES, NDG_MASK, NDG_SLICE, NDG_ELLIPSIS, NDG_NEW_AXIS } ndg_item_type;

// One item of a subscript.
typedef struct {
  ndg_item_type type;
  // NDG_INDICES: the indices; an integer is a 0-d tensor. NDG_MASK: the row-major positions of the
  // true entries, which may be NULL if no other item has indices or a mask.
  const ndg_tensor *indices;
  const ndg_tensor *mask;
  int64_t kept;  // how many entries of the mask are true
  // As in Python, with -NDG_MAX_SIZE - 1 or NDG_MAX_SIZE for an open end. The step is not 0.
  int64_t start, stop, step;
} ndg_item;

typedef struct {
  const int64_t *values;
  int count;  // at most NDG_MAX_RANK
} ndg_list;

// The attributes of StableHLO's gather.
typedef struct {
  ndg_list offset_dims, collapsed_slice_dims, start_index_map, slice_sizes;
  ndg_list operand_batching_dims, start_indices_batching_dims;
  int64_t index_vector_dim;
} ndg_slicing;

// The rule that an ndg_slicing breaks.
typedef enum {
  NDG_VECTOR_DIM_RANGE,      // the rank of the starts
  NDG_SLICE_SIZES_COUNT,     // the rank of x
  NDG_SLICE_SIZE_RANGE,      // the axis
  NDG_COLLAPSED_DIMS_ORDER,  // the rank of x
  NDG_BATCHING_DIMS_ORDER,   // the rank of x
  NDG_DROPPED_SLICE_SIZE,    // the axis
  NDG_OFFSET_DIMS_COUNT,     // the right count
  NDG_OFFSET_DIMS_ORDER,     // the rank of the result
  NDG_INDEX_MAP_COUNT,       // the right count
  NDG_INDEX_MAP_AXES,        // the rank of x
  NDG_PARTNERS_COUNT,        // the right count
  NDG_PARTNERS_AXES,         // the rank of the starts
} ndg_slicing_rule;

// Byte `offset` of `memory`. If that is NULL, it is a byte of the storage of `tensor`, and if that
// is NULL too, of the result.
typedef struct {
  void *memory;
  const ndg_tensor *tensor;
  int64_t offset;
} ndg_place;

// Work that only the host can do, since it holds a tensor or the result.
//   NDG_COPY_BYTES    Copy `bytes` bytes from `from` to `to`.
//   NDG_GATHER_RUNS   Copy `bytes` bytes from each of `runs` byte offsets after `from`, one after
//                     another, to `to`. An offset of -1 stands for a run of the fill value.
//   NDG_SCATTER_RUNS  Copy `runs` runs of `bytes` bytes from `from`, in order, to those byte
//                     offsets after `to`. A run whose offset is -1 is skipped.
typedef struct {
  ndg_place from, to;
  int64_t bytes, runs;
  void *offsets;        // the host may overwrite them if there is a fill
  const uint8_t *fill;  // the fill value, repeated through 16 bytes; NULL if no offset is -1
  bool wide;            // the offsets are doubles, not int32_t
  bool last;            // the job has succeeded once this is served, and needs no further step
} ndg_request;

// The first refused index in row-major order, of the leftmost tensor that has one.
typedef struct {
  const ndg_tensor *tensor;
  int64_t position[NDG_MAX_RANK];
  ndg_index_bits index;
  int axis;        // of x, or -1 where x is flattened
  int64_t length;  // of that axis
  int64_t size;    // how many positions on it are valid: fewer than `length` for a window's start
} ndg_culprit;

// The first value in row-major order that is not whole, or does not fit, where it must be an
// integer. NDG_BOOL holds 0 and 1.
typedef struct {
  int64_t position;        // row-major, in the result or in the values of a write
  ndg_dtype dtype;         // that it had, which says which of the next two holds it
  ndg_index_bits integer;  // for an integer dtype
  double real;             // for a float dtype
} ndg_bad_value;

// What ndg_unique has found. The arrays lie in the job's workspace or in its extra memory, and last
// until it is given another operation.
typedef struct {
  int64_t count;
  const int32_t *firsts;  // where each group first occurs
  const int32_t *sizes;   // how often
} ndg_groups;

// The ways in which a job can do its work. No result depends on them; they are reported for tests.
typedef enum {
  // How a gather's data is reached.
  NDG_ROUTE_IN_PLACE,
  NDG_ROUTE_STAGED_TILES,  // copied in, a tile's span at a time
  NDG_ROUTE_STAGED_WHOLE,  // copied in at once
  NDG_ROUTE_HOST_MOVES,    // the host copies the runs
  NDG_BORROWED_SLAB,       // data is staged in the optional extra memory
  // Kernels.
  NDG_KERNEL_POINTS,
  NDG_KERNEL_BLOCKS,
  NDG_KERNEL_INSIDE,
  NDG_KERNEL_SWIZZLES,
  NDG_KERNEL_BYTE_TABLE,
  NDG_KERNEL_BYTE_PAIRS,
  // How a write reaches x.
  NDG_WRITE_IN_PLACE,
  NDG_WRITE_STAGED_WHOLE,  // copied in, and back at the end
  NDG_WRITE_STAGED_SPANS,  // the same for the span of each batch
  NDG_WRITE_STAGED_RUNS,   // the same for just the runs of each batch
  NDG_WRITE_SCATTERED,     // the host copies values from memory to the runs
  NDG_WRITE_HOST_TO_HOST,  // the host copies its own values to the runs
  NDG_WRITE_BLENDED,       // one value is blended in under a mask
  NDG_WRITE_TOTALS,        // values meet in wider totals first
  // How a table's rows, and their factors, are reached.
  NDG_ROWS_IN_PLACE,
  NDG_ROWS_STAGED_WHOLE,
  NDG_ROWS_STAGED_SPANS,
  NDG_ROWS_HOST_MOVES,
  NDG_ROWS_COMPACTED,  // columns with gaps are copied together
  NDG_ROWS_SCREENED,   // a rounded query rules most of them out
  // How a binary search reaches the sorted tensor.
  NDG_SEARCH_IN_MEMORY,
  NDG_SEARCH_HOST_MOVES,
} ndg_method;

enum { NDG_METHODS = NDG_SEARCH_HOST_MOVES + 1 };

typedef struct {
  // The result, which is row-major. Its dtype is that of x; for NDG_IOTA it is NDG_INT32, or
  // NDG_FLOAT64 if the storage is too long for that.
  ndg_dtype dtype;
  int rank;
  int64_t shape[NDG_MAX_RANK];
  int64_t count;
  int64_t extra_bytes;     // of memory that the job needs besides its workspace; often 0
  bool extra_is_optional;  // it only stages more of the data at once
  uint32_t methods;        // bit m is set once the job has used the ndg_method m
  ndg_request request;
  ndg_culprit culprit;
  ndg_bad_value bad_value;
  ndg_groups groups;
  const float
      *floats;  // the second result of ndg_quantize or ndg_nearest, which lasts as groups do
  int64_t facts[2];
} ndg_report;

// One operation at a time, with its scratch space. Describing another abandons the current one, and
// so does a failure of ndg_convert or ndg_write.
typedef struct ndg_job ndg_job;

// Makes a job in `bytes` of memory, at any alignment. It needs no clean-up. NULL if `workspace` is
// NULL or smaller than NDG_JOB_BYTES. Below NDG_WORKSPACE_BYTES, results must be in memory.
ndg_job *ndg_job_in(void *workspace, size_t bytes);

// The job's report. The pointer is the same for the life of the job.
const ndg_report *ndg_report_of(const ndg_job *job);

// Each operation checks shapes and, on NDG_OK, reports the result's shape. None reads an element.
// Indices have an integer dtype or NDG_IOTA. A negative axis counts from the end. Below, D is the
// shape of x and I that of the indices.

// Gives D: the elements of x, in row-major order.
ndg_status ndg_copy(ndg_job *job, const ndg_tensor *x);

// Gives D[:axis] + I[batch_dims:] + D[axis+1:]. If `axis` is NULL, x is flattened.
ndg_status ndg_take(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                    const ndg_rule *rule, const int64_t *axis, int64_t batch_dims);

// Reads one element per index. Ranks are equal, and the other axes broadcast both ways.
ndg_status ndg_take_along_axis(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                               const ndg_rule *rule, int64_t axis);

// Gives I. Ranks are equal, and on the other axes I is no larger than D.
ndg_status ndg_gather_elements(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                               const ndg_rule *rule, int64_t axis);

// Gives I[:-1] + D[batch_dims+k:], for tuples of k = I[-1] indices. With `tuples_first` they lie on
// the first axis instead: I[1:] + D[batch_dims+k:], for k = I[0].
ndg_status ndg_gather_nd(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                         const ndg_rule *rule, int64_t batch_dims, bool tuples_first);

// Gives a copy of `view`, an NDG_IOTA tensor of positions in the flattened x.
ndg_status ndg_as_strided(ndg_job *job, const ndg_tensor *x, const ndg_tensor *view,
                          const ndg_rule *rule);

// Counts the non-zero entries of a numeric tensor. It writes no result: once ndg_step has returned
// NDG_OK, the report's `count` is the answer.
ndg_status ndg_count(ndg_job *job, const ndg_tensor *mask);

// Gives D, with `kept` entries on `axis`: those where the 1-D mask is not zero. `kept` is from
// ndg_count. If `axis` is NULL, x is flattened. A true entry past the axis is NDG_BAD_INDEX.
ndg_status ndg_compress(ndg_job *job, const ndg_tensor *x, const ndg_tensor *mask, int64_t kept,
                        const int64_t *axis);

// NumPy's x[items], for up to NDG_MAX_ITEMS items. With `integers_first` it is PyTorch's, where
// integers and an empty ellipsis have no say in where the axes of the index tensors go.
ndg_status ndg_index(ndg_job *job, const ndg_tensor *x, const ndg_item *items, int count,
                     const ndg_rule *rule, bool integers_first);

// StableHLO's gather. A start is inside its axis if its whole window is.
ndg_status ndg_gather_slices(ndg_job *job, const ndg_tensor *x, const ndg_tensor *starts,
                             const ndg_rule *rule, const ndg_slicing *slicing);

// Real numbers have one order: NaN is the greatest, -0 equals 0, and of equals the earlier comes
// first. Those of different dtypes compare by their exact values.
typedef enum {
  NDG_ASCENDING,
  NDG_DESCENDING,
  NDG_DESCENDING_NANS_LAST,
} ndg_direction;

// Gives int32 of shape D, with `axis` moved to the end and cut to at most `k`: for each line along
// that axis, the positions of its first `k` elements in order. The dtype of x is real.
ndg_status ndg_order(ndg_job *job, const ndg_tensor *x, int64_t axis, int64_t k,
                     ndg_direction direction);

typedef struct {
  const ndg_tensor *values;  // real and 1-D
  ndg_direction direction;
} ndg_sort_key;

// Gives int32: the order of rows by 1 to NDG_MAX_SORT_KEYS keys of one length. The first key counts
// most. The array of keys must stay unchanged until the job ends.
ndg_status ndg_order_by(ndg_job *job, const ndg_sort_key *keys, int count);

// Groups the equal elements of a real x, or with `axis` its equal slices. All NaNs are one value.
// Gives int32 of shape D, or [D[axis]]: the number of each one's group. Groups are numbered in
// order of their values if `sorted`, and otherwise as they first occur. See ndg_report.groups.
ndg_status ndg_unique(ndg_job *job, const ndg_tensor *x, const int64_t *axis, bool sorted);

// Gives int32 of shape D: for each element, the first position in the 1-D `keys` that equals it, or
// else their length. Both are real, and NaN equals nothing.
ndg_status ndg_index_in(ndg_job *job, const ndg_tensor *x, const ndg_tensor *keys);

// Gives bool of shape D: whether there is such a position.
ndg_status ndg_is_in(ndg_job *job, const ndg_tensor *x, const ndg_tensor *keys);

// Gives int32 in the shape of `values`: where each would be inserted in `sorted`, before its equals
// or with `right` after them. Both are real. `sorted` has one axis, or the leading axes of
// `values`. Whatever its order, a result is from 0 to the length of its last axis.
ndg_status ndg_search_sorted(ndg_job *job, const ndg_tensor *sorted, const ndg_tensor *values,
                             bool right);

typedef enum {
  NDG_LESS,
  NDG_LESS_EQUAL,
  NDG_GREATER,
  NDG_GREATER_EQUAL,
  NDG_EQUAL,
  NDG_NOT_EQUAL,  // the only one that is true of NaN
} ndg_relation;

// The tensors of the next three broadcast together, and the result has that shape.

// Gives bool, for real a and b.
ndg_status ndg_compare(ndg_job *job, const ndg_tensor *a, ndg_relation relation,
                       const ndg_tensor *b);

typedef enum { NDG_AND, NDG_OR, NDG_NOT } ndg_connective;

// Gives bool, for numeric a and b, in which whatever is not zero is true. For NDG_NOT, b is NULL.
ndg_status ndg_logical(ndg_job *job, const ndg_tensor *a, ndg_connective connective,
                       const ndg_tensor *b);

// Gives a where the mask is not zero, and elsewhere b. Those two have one numeric dtype.
ndg_status ndg_where(ndg_job *job, const ndg_tensor *mask, const ndg_tensor *a,
                     const ndg_tensor *b);

// Gives int32: start, start + step and so on, for as long as they come before `stop`. The step is
// not 0, and none of the three is beyond NDG_MAX_SIZE. A value that does not fit is NDG_BAD_VALUE.
ndg_status ndg_arange(ndg_job *job, int64_t start, int64_t stop, int64_t step);

// Gives the running sums of a numeric x along an axis, in its shape; or if `axis` is NULL, those of
// the flattened x. Bool and integers of up to 32 bits give int32, and 16-bit floats give float32.
ndg_status ndg_cumsum(ndg_job *job, const ndg_tensor *x, const int64_t *axis);

// Gives int32 of shape I + [shape.count]: the coordinates of row-major positions, which have an
// integer dtype. The rule fills none.
ndg_status ndg_unravel(ndg_job *job, const ndg_tensor *positions, const ndg_list *shape,
                       const ndg_rule *rule);

// Adds up how often each of `length` slices is to be repeated. The integer `counts` have at most
// one axis, and an entry for each slice or one for all. As for ndg_count, the report's `count` is
// the answer. It must fit an int32_t.
ndg_status ndg_count_repeats(ndg_job *job, const ndg_tensor *counts, int64_t length);

// Gives int32 of shape [total]: each position below `length` as often as its count says, ready for
// ndg_take. `total` is from ndg_count_repeats.
ndg_status ndg_repeats(ndg_job *job, const ndg_tensor *counts, int64_t length, int64_t total);

// Gives int32 of shape [kept, rank]: the coordinates of the true entries. `kept` is from ndg_count.
ndg_status ndg_argwhere(ndg_job *job, const ndg_tensor *mask, int64_t kept);

// Decodes `count` elements, a multiple of 16 and of the block length, at any alignment.
typedef void ndg_decoder(const uint8_t *from, size_t count, float *out);

// A way to store numbers, in blocks.
typedef struct {
  const char *name;
  size_t block_length, block_bytes;
  ndg_decoder *decode;
} ndg_format;

// The formats, from number 0 on; NULL after the last. A real dtype is the number of its own format.
const ndg_format *ndg_format_at(size_t number);

// A real number for each `block_size` columns of each row of a table.
typedef struct {
  const ndg_tensor *matrix;  // of shape [rows, blocks]; NULL if the table has none
  int64_t block_size;
} ndg_factors;

// Rows of numbers. An element is (value - zero point) * scale + bias, in float32.
typedef struct {
  const ndg_tensor *values;  // 2-D, and of bytes if the format is not a dtype's
  size_t format;             // the dtype of `values`, or the number of another format
  ndg_factors zero_points, scales, biases;
} ndg_table;

// Gives float32 of shape I + [columns]: the decoded row for each id. Ids of NDG_IOTA are row-major,
// and the rule's fill is a float32. With `normalize`, each row that is not zeros is scaled to
// length 1. Float64 queries, and float64 rows with no factors, then keep their direction at any
// size.
ndg_status ndg_embed(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                     const ndg_rule *rule, bool normalize);

// Gives float32 of shape query[:-1] + I: the dot product of each query with the row for each id, or
// with `normalize` the cosine, from -1 to 1. The queries are real, and as long as a row.
// The order of the sum depends only on the table's format and columns.
ndg_status ndg_dot(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                   const ndg_rule *rule, const ndg_tensor *query, bool normalize);

typedef enum {
  NDG_COSINE,   // as from ndg_dot with `normalize`; the greatest is best
  NDG_DOT,      // the same without
  NDG_L2,       // the Euclidean distance, summed from differences in float32; the least is best
  NDG_HAMMING,  // the bits that differ. The format is "bit", and a query is such a row, as bytes
} ndg_metric;

// Gives int32 of shape query[:-1] + [min(k, I[-1])]: the best rows among `ids` for each query, best
// first. Their scores are the report's `floats`. The ids are one list, or have the leading axes of
// the queries, and none counts from the end. Of equal scores the earlier comes first, and NaN comes
// last. Otherwise the arguments are those of ndg_dot.
ndg_status ndg_nearest(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                       const ndg_tensor *query, int64_t k, ndg_metric metric);

// Gives uint8 of shape D[:-1] + [the bytes of a row]: the rows of a real x, in the format "int8",
// "q8_0", "q4_0" or "bit". For "int8" the dtype is NDG_INT8, and the report's `floats` are a scale
// for each row: its greatest magnitude over 127. A bit is set if its value is above 0.
ndg_status ndg_quantize(ndg_job *job, const ndg_tensor *x, size_t format);

// Bags take the first three.
typedef enum { NDG_SUM, NDG_MEAN, NDG_MAX, NDG_MIN, NDG_PROD, NDG_REPLACE } ndg_reduction;

// How ids are grouped. Each tensor may be NULL.
typedef struct {
  int64_t count;
  // Where each bag starts among the ids: from 0, and never decreasing or past their end. Other
  // values end the job with NDG_INPUT_CHANGED. Without them, the bags are equally long.
  const ndg_tensor *offsets;
  const ndg_tensor *weights;  // a real number for each id, which scales its row
  const ndg_tensor *mask;     // a number for each id. Where it is zero, the id is not even judged
  ndg_reduction reduction;
} ndg_bags;

// Gives float32 of shape [bags, columns]. An id that the rule fills is skipped and not counted.
// Sums run in order: in float32 within each 4,096 rows of a bag, and in float64 from one such
// stretch to the next. NDG_MAX propagates NaN, and an empty bag gives zeros. With `normalize`,
// float64 rows with no factors are pooled in float64, though their weights are float32.
ndg_status ndg_pool(ndg_job *job, const ndg_table *table, const ndg_tensor *ids,
                    const ndg_rule *rule, const ndg_bags *bags, bool normalize);

// Makes the gather of real data, ndg_embed or ndg_pool that was last described give any real
// `dtype`. A float is rounded once, to the nearest with ties to even. For NDG_BOOL or an integer
// dtype, a value that is not whole or does not fit ends the job with NDG_BAD_VALUE, unless an index
// is refused too. The rule's fill is an element of `dtype`.
ndg_status ndg_convert(ndg_job *job, ndg_dtype dtype);

// How a write works out a sum, a product or a mean.
typedef enum {
  // A sum or a product is in the dtype of x, a value at a time: integers wrap. A mean is summed
  // exactly for integers, and floored; for floats it is summed in float64, and rounded once.
  NDG_WRAPPING,
  // The same for NDG_UINT8, but a sum or a product stops at 255.
  NDG_CLAMPING,
  // As in PyTorch's scatter: 16-bit floats are combined in float32 and rounded at the end. A mean
  // divides the sum by the count, once both are in the dtype of x.
  NDG_LIKE_PYTORCH,
} ndg_arithmetic;

// Turns the gather that was last described round: it now writes `values` to the elements of x that
// it would have read, and has no result. A filled index writes nothing.
//
// The values broadcast to the reported shape once any leading sizes of 1 are dropped. They have the
// dtype of x, or if that is real, any real dtype: each is then converted as by ndg_convert. All of
// them are checked, whether or not they are written, and before any index.
//
// Values apply in row-major order. NDG_MIN and NDG_MAX propagate NaN. Without `includes_self`, an
// element starts from its first value. NDG_BOOL has no mean, and a complex dtype has only NDG_SUM.
//
// No two elements of x may overlap, nor may x overlap another tensor. Unless those change
// meanwhile, a job that fails has not changed x. If the host holds x, the job may ask it to write
// back bytes that it has not changed; `exact` forbids that, for memory that other threads write.
ndg_status ndg_write(ndg_job *job, const ndg_tensor *values, ndg_reduction reduction,
                     ndg_arithmetic arithmetic, bool includes_self, bool exact);

// One index of each tuple of an operation: where it is read, and what it addresses.
typedef struct {
  const ndg_tensor *tensor;
  int tuple_axis, component;  // its place in the tensor's tuples, or -1 and 0
  int axis, axes;             // it addresses `axes` axes of x as one, starting at `axis`
  int walks[NDG_MAX_RANK];    // for each axis of the result, the tensor's that it walks, or -1
} ndg_role;

// Describes an operand of the gather last described, before it starts; -1 stands for x. NULL after
// the last. For ndg_index, each mask must have come with its positions.
const ndg_role *ndg_role_of(ndg_job *job, int operand);

// Runs the operation last described, all of whose tensors are in memory. `out` has space for the
// result and overlaps no input; it may be NULL if there is none. `extra` has the report's
// `extra_bytes`, at any alignment; it may be NULL if those are 0 or optional.
//
// NDG_BAD_ARGUMENT if the description failed or has been run before, if `extra` is missing, or if
// the job needs a host. After a failure the contents of the result are unspecified.
ndg_status ndg_run(ndg_job *job, void *out, void *extra);

// Starts the operation last described, for ndg_step. The arguments are those of ndg_run, but `out`
// is NULL where the host holds the result. The first step reports any that is wrong.
void ndg_start(ndg_job *job, void *out, void *extra);

// Runs until the job ends or needs the host. Serve the request, then call again. Only the host can
// move NDG_OPAQUE elements.
ndg_status ndg_step(ndg_job *job);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
