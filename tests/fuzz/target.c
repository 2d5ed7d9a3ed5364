// The libFuzzer target: one input is one read of the C API, one write, one case of extreme
// numbers, one operation that makes masks or indices, one that encodes or searches vectors, and a
// conversion or now and then a very long call.
#include "cases.h"
#include "tables.h"

static void run_one_of(fuzz_case *const *cases, int64_t count, const uint8_t *input, size_t size) {
  begin_case(input, size);
  cases[draw_below(count)](new_job());
  end_case();
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  static fuzz_case *const reads[] = {
      fuzz_copy,          fuzz_take,       fuzz_take_bytes,         fuzz_take_channels,
      fuzz_take_rows,     fuzz_as_strided, fuzz_elements,           fuzz_gather_nd,
      fuzz_count,         fuzz_compress,   fuzz_compress_broadcast, fuzz_index,
      fuzz_gather_slices, fuzz_order,      fuzz_argwhere,           fuzz_embed,
      fuzz_pool,          fuzz_dot};
  static fuzz_case *const writes[] = {
      fuzz_copy,         fuzz_take,          fuzz_take_bytes,         fuzz_take_channels,
      fuzz_take_rows,    fuzz_take_list,     fuzz_take_far,           fuzz_late_culprit,
      fuzz_windows,      fuzz_as_strided,    fuzz_elements,           fuzz_gather_nd,
      fuzz_compress,     fuzz_compress_long, fuzz_compress_broadcast, fuzz_index,
      fuzz_gather_slices};
  static fuzz_case *const extremes[] = {fuzz_ties, fuzz_crowded_write, fuzz_embed, fuzz_pool,
                                        fuzz_dot};
  static fuzz_case *const makers[] = {fuzz_compare, fuzz_logical,  fuzz_where,  fuzz_join,
                                      fuzz_unique,  fuzz_order_by, fuzz_search, fuzz_arange,
                                      fuzz_cumsum,  fuzz_unravel,  fuzz_repeats};
  static fuzz_case *const vectors[] = {
      fuzz_quantize,     fuzz_quantize,         fuzz_nearest,         fuzz_nearest,
      fuzz_nearest_bits, fuzz_nearest_screened, fuzz_nearest_screened};
  turns_round = seeks_directions = false;
  run_one_of(vectors, COUNT_OF(vectors), input, size);
  run_one_of(makers, COUNT_OF(makers), input, size);
  run_one_of(reads, COUNT_OF(reads), input, size);
  turns_round = true;
  run_one_of(writes, COUNT_OF(writes), input, size);
  turns_round = false;
  seeks_directions = true;
  run_one_of(extremes, COUNT_OF(extremes), input, size);
  seeks_directions = false;
  begin_case(input, size);
  const int64_t choice = draw_aside(128);
  turns_round = choice >= 80;
  (choice == 0 ? fuzz_byte_pairs : choice < 5 ? fuzz_long_bags : fuzz_convert)(new_job());
  end_case();
  return 0;
}
