// ndg_embed.
#include <string.h>

#include "cases.h"

#include "lookups.h"

void fuzz_embed(ndg_job *job) {
  const shape s = draw_ids_shape();
  lookup l;
  draw_lookup(&l, &s, 0);
  if (l.valid) l.result = shape_of(l.ids);
  l.result.sizes[l.result.rank++] = l.table.columns;
  const uint8_t *result =
      run_lookup(job, ndg_embed(job, &l.table.given, &l.ids->view, &l.rule, l.normalizes), &l);
  if (result == NULL) return;
  float *row = new_row(&l);
  const size_t width = width_of(l.dtype);
  for (int64_t i = 0; i < length_of(l.ids); i++) {
    if (expect_row_for_id(&l, i, row)) {
      check_row(&l, result, i, row);
      continue;
    }
    for (int64_t c = 0; !l.bad_value && c < l.table.columns; c++) {
      CHECK(memcmp(result + (size_t)(i * l.table.columns + c) * width, l.rule.fill, width) == 0);
    }
  }
}
