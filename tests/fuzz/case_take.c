// ndg_take, and the operations that are forms of it.
#include "cases.h"

static void expect_take(gather *g, tensor *indices, const int64_t *given_axis, int64_t batch) {
  const int rank = g->x->view.rank, axes = given_axis ? 1 : rank;
  const int axis = given_axis ? read_axis(*given_axis, rank) : 0;
  g->valid &= are_indices(indices) && batch >= 0 && batch <= axis && batch <= indices->view.rank;
  if (!g->valid) return;
  add_pick(g, indices, axis, axes)->flattened = !given_axis;
  add_x_axes(g, 0, axis);
  for (int a = 0; a < indices->view.rank; a++) {
    g->valid &= a >= batch || size_on(g->x, a) == size_on(indices, a);
    follow(g, a, a < batch ? a : add_axis(g, size_on(indices, a), NONE));
  }
  add_x_axes(g, axis + axes, rank);
}

static void take(ndg_job *job, tensor *x, tensor *indices, const int64_t *axis, int64_t batch) {
  const ndg_rule rule = draw_rule();
  gather g;
  begin_gather(&g, x, &rule);
  expect_take(&g, indices, axis, batch);
  judge(job, ndg_take(job, &x->view, &indices->view, &rule, axis, batch), &g);
}

static int64_t flat_length(const tensor *x) { return is_sound(x) ? length_of(x) : 1; }

void fuzz_take(ndg_job *job) {
  tensor *x = draw_x();
  const bool flat = one_in(4);
  const int axis = flat ? 0 : draw_axis(x->view.rank), batch = one_in(3) ? draw_axis(axis + 1) : 0;
  shape s = draw_shape(batch + draw_rank());
  for (int a = 0; a < batch; a++) s.sizes[a] = size_on(x, a);
  tensor *indices =
      draw_indices(draw_index_dtype(), &s, flat ? flat_length(x) : size_on(x, axis), STRIDED);
  const int64_t given = spell_axis(axis, x->view.rank);
  take(job, x, indices, flat ? NULL : &given, spoil(batch));
}

// The next six have shapes that a kernel or a mover waits for, and that chance seldom gives.

static void take_from_matrix(ndg_job *job, ndg_dtype dtype, int64_t rows, int64_t columns,
                             int64_t axis, ndg_dtype index_dtype, int64_t count) {
  tensor *x = draw_data(dtype, &(shape){2, {rows, columns}});
  take(job, x, draw_indices(index_dtype, &(shape){1, {count}}, axis ? columns : rows, STRIDED),
       &axis, 0);
}

void fuzz_take_bytes(ndg_job *job) {
  const int64_t rows = draw_below(300), count = 8190 + draw_below(one_in(16) ? 70000 : 2000);
  take_from_matrix(job, NDG_UINT8, rows, 1, 0, one_in(2) ? NDG_INT8 : NDG_UINT8, count);
}

void fuzz_byte_pairs(ndg_job *job) {
  take_from_matrix(job, NDG_UINT8, 200 + draw_below(60), 1, 0, NDG_UINT8, MOST_VISITS);
}

void fuzz_take_channels(ndg_job *job) {
  const int64_t rows = 60 + draw_below(one_in(32) ? 30000 : 300), columns = 1 + draw_below(6);
  const int64_t count = 1 + draw_below(5);
  const ndg_dtype dtype = draw_dtype();
  take_from_matrix(job, dtype, rows, columns, 1, draw_index_dtype(), count);
}

void fuzz_take_rows(ndg_job *job) {
  const bool wide = one_in(4);  // enough to be converted where they lie, perhaps in pieces
  const int64_t rows = 1 + draw_below(wide ? 4 : 20), count = draw_below(wide ? 6 : 50);
  const int64_t columns = 1 + draw_below(wide ? 20000 : INT64_C(4) << draw_below(10));
  const ndg_dtype dtype = one_in(2) ? NDG_UINT8 : draw_dtype();
  take_from_matrix(job, dtype, rows, columns, 0, draw_index_dtype(), count);
}

void fuzz_take_list(ndg_job *job) {
  const int64_t rows = 1 + draw_below(INT64_C(4) << draw_below(14));
  const int64_t columns = one_in(2) ? 1 : 1 + draw_below(4);
  const int64_t count = 16 + draw_below(one_in(8) ? 30000 : 700);
  const ndg_dtype dtype = draw_dtype();
  take_from_matrix(job, dtype, rows, columns, 0, one_in(2) ? NDG_INT32 : draw_index_dtype(), count);
}

// A write of more values to each element than a narrow dtype can count or sum.
void fuzz_crowded_write(ndg_job *job) {
  const int64_t rows = 1 + draw_below(3), count = 128 + draw_below(700);
  const ndg_dtype dtype = one_in(2) ? NDG_INT8 : draw_real_dtype();
  turns_round = true;
  take_from_matrix(job, dtype, rows, 1, 0, NDG_INT32, count);
}

// Rows that lie close together, and repeat, somewhere in an x that is too large to stage.
void fuzz_take_far(ndg_job *job) {
  static const int64_t axis = 0;
  const int64_t rows = INT64_C(1) << (24 + draw_below(12)), columns = 1 + draw_below(5);
  const int64_t spread = INT64_C(1) << draw_below(20), first = draw_below(rows - spread);
  const int64_t count = 1 + draw_below(one_in(8) ? 9000 : 300);
  int64_t *list = allocate((size_t)count * sizeof *list);
  for (int64_t i = 0; i < count; i++) list[i] = one_in(200) ? rows : first + draw_below(spread);
  tensor *x = draw_data(draw_dtype(), &(shape){2, {rows, columns}});
  take(job, x, draw_listed(NDG_INT64, &(shape){1, {count}}, ROW_MAJOR, list, count), &axis, 0);
}

void fuzz_copy(ndg_job *job) {
  gather g;
  begin_gather(&g, draw_x(), &(ndg_rule){.mode = NDG_RAISE});
  add_x_axes(&g, 0, g.x->view.rank);
  judge(job, ndg_copy(job, &g.x->view), &g);
}

// Wide numbers at or just beside a tie between two narrower floats, where a second rounding shows.
void fuzz_ties(ndg_job *job) {
  static const ndg_dtype dtypes[] = {NDG_INT32, NDG_UINT32, NDG_INT64, NDG_UINT64, NDG_FLOAT64};
  static const int digits[] = {8, 11, 24};
  const ndg_dtype dtype = dtypes[draw_below(COUNT_OF(dtypes))];
  const int64_t count = 1 + draw_below(40), bits = 8 * (int64_t)width_of(dtype);
  int64_t *list = allocate((size_t)count * sizeof *list);
  for (int64_t i = 0; i < count; i++) {
    const int64_t top = dtype == NDG_FLOAT64 ? 52 : bits - 1 - draw_below(bits - 24);
    const uint64_t lead = UINT64_C(1) << top, half = lead >> digits[draw_below(COUNT_OF(digits))];
    const uint64_t tie = (draw_bits() % lead & (0 - half)) | half;
    const uint64_t near = tie + draw_bits() % 3 - 1;
    if (dtype == NDG_FLOAT64) {
      list[i] = (int64_t)near + (1023 - 30 + draw_below(50)) * (int64_t)lead;
    } else {
      list[i] = (int64_t)(one_in(2) ? lead + near : 0 - lead - near);
    }
  }
  gather g;
  begin_gather(&g, draw_listed(dtype, &(shape){1, {count}}, STRIDED, list, count),
               &(ndg_rule){.mode = NDG_RAISE});
  add_x_axes(&g, 0, g.x->view.rank);
  judge(job, ndg_copy(job, &g.x->view), &g);
}

// The only bad index is the last, after more than a tile of good ones, which must not be written.
void fuzz_late_culprit(ndg_job *job) {
  static const ndg_rule rule = {.mode = NDG_RAISE};
  const int64_t count = INT64_C(3) << (6 + draw_below(10));
  int64_t *list = allocate((size_t)count * sizeof *list);
  const int64_t length = INT64_C(1) << draw_below(24);
  for (int64_t i = 0; i < count; i++) list[i] = i == count - 1 ? length : i % length;
  gather g;
  begin_gather(&g, draw_data(draw_dtype(), &(shape){1, {length}}), &rule);
  tensor *indices = draw_listed(NDG_INT64, &(shape){1, {count}}, ROW_MAJOR, list, count);
  expect_take(&g, indices, NULL, 0);
  judge(job, ndg_take(job, &g.x->view, &indices->view, &rule, NULL, 0), &g);
}

// Generated indices for sliding windows, whose runs overlap in part.
void fuzz_windows(ndg_job *job) {
  const int64_t sizes[] = {1 + draw_below(9), 1 + draw_below(9)};
  const int64_t strides[] = {draw_below(one_in(4) ? 3000 : 5), 1};
  const int64_t length = sizes[0] * strides[0] + sizes[1];
  tensor windows = {.view = {NULL, length, NDG_IOTA, 2, sizes, strides, 0}};
  take(job, draw_data(draw_dtype(), &(shape){1, {length}}), &windows, NULL, 0);
}

void fuzz_as_strided(ndg_job *job) {
  const ndg_rule rule = draw_rule();
  const shape s = draw_shape(draw_rank());
  gather g;
  begin_gather(&g, draw_x(), &rule);
  tensor *view = draw_indices(NDG_IOTA, &s, flat_length(g.x), STRIDED);
  g.valid &= view->view.dtype == NDG_IOTA;
  expect_take(&g, view, NULL, 0);
  judge(job, ndg_as_strided(job, &g.x->view, &view->view, &rule), &g);
}
