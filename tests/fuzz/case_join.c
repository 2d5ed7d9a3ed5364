// ndg_index_in and ndg_is_in.
#include "cases.h"
#include "values.h"

// The most comparisons that the reference makes. Beyond them it checks a sample of the elements.
enum { MOST_COMPARED = 1 << 19 };

static void check_join(const tensor *x, const tensor *keys, bool gives_truths,
                       const uint8_t *result) {
  const int64_t count = length_of(x), length = length_of(keys);
  const long double *sought = values_of(x), *listed = values_of(keys);
  for (int64_t i = count - 1; i >= 0; i -= 1 + count * length / MOST_COMPARED) {
    int64_t first = 0;
    while (first < length && listed[first] != sought[i]) first++;
    CHECK(gives_truths ? result[i] == (first < length) : ((const int32_t *)result)[i] == first);
  }
}

void fuzz_join(ndg_job *job) {
  // Thousands of keys make the table grow.
  const shape of_keys =
      one_in(8) ? (shape){1, {draw_below(12000)}} : draw_shape(one_in(30) ? draw_rank() : 1);
  const shape of_x = draw_shape(draw_rank());
  const bool keys_lead = !one_in(3), gives_truths = one_in(2);
  tensor *first = draw_values(keys_lead ? &of_keys : &of_x);
  tensor *second = draw_values_near(first, keys_lead ? &of_x : &of_keys);
  tensor *keys = keys_lead ? first : second, *x = keys_lead ? second : first;
  const ndg_status described =
      (gives_truths ? ndg_is_in : ndg_index_in)(job, &x->view, &keys->view);

  const bool are_real = are_numbers(x) && are_numbers(keys), is_list = keys->view.rank == 1;
  const int64_t count = are_real ? length_of(x) : 0, length = size_on(keys, 0);
  if (are_real && count <= NDG_MAX_VISITS) {
    if (!is_list) check_failure(job, described, NDG_NOT_A_LIST, 1);
    if (is_list && length > INT32_MAX) check_failure(job, described, NDG_LINE_TOO_LONG, length);
  }
  const shape result = shape_of(x);
  host h = {.inputs = {x, keys}, .input_count = 2};
  if (!judge_description(job, described, are_real && is_list && length <= INT32_MAX,
                         gives_truths ? NDG_BOOL : NDG_INT32, &result, (double)count) ||
      !succeeds(job, &h, (double)length))
    return;
  for (int64_t i = 0; i < count && !gives_truths; i++)
    CHECK(((const uint32_t *)h.result)[i] <= length);
  if (!h.meddles) check_join(x, keys, gives_truths, h.result);
}
