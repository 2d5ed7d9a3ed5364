// Jobs on a table. They take the ids a batch at a time, in three stages:
//
//   table_batch.c   reads the ids, with their weights and bags, into row numbers;
//   table_stage.c   brings those rows into memory, if they are not there;
//   table_run.c     decodes them (table_decode.c), pools them (table_pool.c) or multiplies them
//                   with queries (table_dot.c), into the result.
#ifndef NDGI_TABLE_H
#define NDGI_TABLE_H

#include "../host/scratch.h"
#include "../host/window.h"
#include "../plan/plan.h"

enum {
  BATCH_LENGTH = 1024,
  MOST_QUERIES = 128,  // in a group
  READ_AHEAD = 32,     // rows
  PIECE = 512,         // the columns decoded at once; whole blocks of every format
};

enum { VALUES, ZERO_POINTS, SCALES, BIASES, PARTS };

// One of the matrices that make up a table.
typedef struct {
  const ndg_tensor *tensor;  // NULL if the table has none
  const ndg_format *format;
  size_t block_size;  // how many columns share a zero point, a scale or a bias
  int64_t row_bytes;

  // Where its rows are read.
  enum { IN_PLACE, FETCHED_WHOLE, GATHERED } source;
  uint8_t *area;   // for the last two
  bool by_pick;    // the area has a row for each pick, not a range of the table's rows
  int32_t lowest;  // the row at `first`, for a range
  const uint8_t *first;
  int64_t stride;  // in bytes
} ndgi_part;

// The rows for some consecutive ids. Each is a pick; a skipped id has none.
typedef struct {
  size_t picks;
  int32_t rows[BATCH_LENGTH];  // -1 for an id that is filled
  float weights[BATCH_LENGTH];
  size_t outputs;               // the rows of the result that this batch finishes
  uint16_t ends[BATCH_LENGTH];  // for bags: the pick at which each of those ends
} ndgi_batch;

typedef struct {
  ndgi_part part[PARTS];
  int64_t rows, columns;
  ndg_rule rule;
  enum { EMBED, POOL, DOT } task;
  bool normalizes;
  ndg_reduction reduction;
  float fill;
  int64_t id_count, output_count;

  int64_t ids_done, outputs_done;
  size_t most_picks, most_outputs;  // in a batch
  int parts_staged;
  bool has_batch;
  bool gathering;         // whether the route is on the next part's rows
  int64_t gathered_rows;  // the shape of the job's generated tensor
  float *finished;        // results on their way to the host, or to float16
  float *row;             // the total of the current bag, or a decoded row for the queries
  double *doubles;        // that total instead, where the bag keeps its direction
  int64_t counted;        // the rows in that total
  double unit;            // from ndgi_unit_for, for the float64 row or query that is being read

  // A dot product goes over the ids once for each group of queries.
  int64_t query_count, queries_done;
  size_t most_queries, group_size;
  size_t loaded;     // the elements of the group that are in `queries`
  size_t delivered;  // the queries whose scores for the batch have reached the result
  float *queries;

  ndgi_batch batch;
  ndgi_window ids, offsets, weights, mask, query;
} ndgi_table_job;

// Where a pick's row of a part starts. For a pick that is filled, it is some other row.
SPECIALISED const uint8_t *row_of(const ndgi_table_job *table, int part, size_t pick) {
  const ndgi_part *p = &table->part[part];
  const int32_t picked = table->batch.rows[pick];
  const int64_t row = p->by_pick ? (int64_t)pick : picked < 0 ? 0 : picked - p->lowest;
  return p->first + (ptrdiff_t)(row * p->stride);
}

static inline size_t piece_at(const ndgi_table_job *table, size_t column) {
  return (size_t)min64(table->columns - (int64_t)column, PIECE);
}

// The floats from one query to the next. A dot product reads at least 16.
static inline size_t query_length(const ndgi_table_job *table) {
  return (size_t)max64(table->columns, 16);
}

// Cuts the job's buffers from a room. Each holds at least one row.
void ndgi_cut_buffers(ndgi_table_job *table, ndgi_room *room);

// If one of the next two returns a request, call it again once that is served.

// Reads the next batch, or reports the first refused id.
ndg_status ndgi_read_batch(ndg_job *job);

// Makes row_of valid for the batch.
ndg_status ndgi_stage_batch(ndg_job *job);

// Chooses where each part is read.
void ndgi_choose_sources(ndg_job *job);

// Starts loading the values of the picks [first, end), unless they lie in order. The cache misses
// of many rows then overlap, where the work on each would leave room for only one.
void ndgi_read_ahead(const ndgi_table_job *table, size_t first, size_t end);

// Decodes the piece of a pick's row that starts at `column`.
void ndgi_decode_piece(const ndgi_table_job *table, size_t pick, size_t column, float *out);

// Decodes all of a pick's row.
void ndgi_decode_row(ndgi_table_job *table, size_t pick, float *out);

// Whether the table has no zero points, scales or biases.
static inline bool is_bare(const ndgi_table_job *table) {
  return !table->part[ZERO_POINTS].tensor && !table->part[SCALES].tensor &&
         !table->part[BIASES].tensor;
}

// Whether rows stay float64 until their size is known. Only their direction is wanted, which a
// float32 may not keep if it is given their size too.
static inline bool keeps_direction(const ndgi_table_job *table) {
  return table->normalizes && table->part[VALUES].tensor->dtype == NDG_FLOAT64 && is_bare(table);
}

// Adds the picks [first, end) to the current bag.
void ndgi_add_to_bag(ndgi_table_job *table, size_t first, size_t end);

// Writes the current bag's row of the result, and begins the next bag.
void ndgi_finish_bag(ndgi_table_job *table, float *out);

// Writes the batch's scores for each query of the group, `stride` floats apart.
void ndgi_score_batch(ndgi_table_job *table, float *out, size_t stride);

#endif
