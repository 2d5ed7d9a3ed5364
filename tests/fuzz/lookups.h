// What the jobs that read a table by ids have in common. A case draws a lookup, adds its own
// arguments and the result's shape, describes the job, and calls run_lookup.
#ifndef FUZZ_LOOKUPS_H
#define FUZZ_LOOKUPS_H

#include "reference.h"
#include "tables.h"

typedef struct {
  table table;
  tensor *ids;
  ndg_rule rule;
  gather rows;  // the take of the table's rows, which says what each id picks
  host host;
  bool valid;         // whether the arguments should be accepted
  bool has_bad_data;  // an input other than the ids should give NDG_INPUT_CHANGED
  bool normalizes, converts;
  double queries;  // how often each row is used
  double query_entries;
  shape result;
  double *doubles;                 // room for a row, once the job has run
  ndg_dtype dtype;                 // of the result, once the job has run
  const ndg_bad_value *bad_value;  // if it ended with one
} lookup;

shape draw_ids_shape(void);

// `outputs` is about how many rows the result will have.
void draw_lookup(lookup *l, const shape *ids_shape, double outputs);
void draw_lookup_in(lookup *l, const shape *ids_shape, table t);

// Checks the status that describing the job gave, then runs it and checks how it ends. Returns the
// result if there is one to check, and otherwise NULL.
const uint8_t *run_lookup(ndg_job *job, ndg_status described, lookup *l);

// The row for the id at a row-major ordinal, or FILLED if the rule fills it or it is masked.
int64_t row_for_id(const lookup *l, int64_t ordinal);

// Whether rows are float64 that count at their full range, since only a direction is wanted.
bool keeps_direction(const lookup *l);

// An element of such a row.
double double_at(const lookup *l, int64_t row, int64_t column);

// Rounds a vector as long as a row to float32, on a scale where its largest entry is near 1.
void narrow_direction(const lookup *l, const double *vector, float *out);

// Decodes the row for an id, or returns false if there is none.
bool expect_row_for_id(const lookup *l, int64_t ordinal, float *out);

// Room for one row of the table.
float *new_row(const lookup *l);

// The Euclidean length of a vector as long as a row.
double norm_of(const lookup *l, const float *vector);

// Checks a row of the result against what it should be before it is normalized and converted.
void check_row(const lookup *l, const uint8_t *result, int64_t row, const float *expected);

#endif
