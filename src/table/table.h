// Jobs on a table. They take the ids a batch at a time, in three stages:
//
//   ids.c     reads the ids, with their weights and bags, into row numbers;
//   stage.c   brings those rows into memory, if they are not there;
//   run.c     decodes them (decode.c) or pools them (pool.c), into the result.
//
// For queries, queries.c has the rows scored instead (score.c). A search keeps only the best scores
// (nearest.c), and first rules out what rows it can (screen.c).
#ifndef NDGI_TABLE_H
#define NDGI_TABLE_H

#include "../formats/decode.h"
#include "../formats/floats.h"
#include "../host/window.h"
#include "../job/job.h"

enum {
  BATCH_LENGTH = 1024,
  MOST_QUERIES = 128,  // in a group
  CHUNK_LENGTH = 64,   // the rows that stay in cache while each query is scored
  PIECE = 512,         // the columns decoded at once; whole blocks of every format
};

// The rows of a bag that are summed in float32, before that sum is carried in float64.
enum { BAG_STRETCH = 4096 };

enum { VALUES, ZERO_POINTS, SCALES, BIASES, PARTS };

// One of the matrices that make up a table.
typedef struct {
  const ndg_tensor *tensor;  // NULL if the table has none
  const ndg_format *format;
  size_t block_size;  // how many columns share a zero point, a scale or a bias
  int64_t row_bytes;

  // Where the batch's rows are read.
  const uint8_t *first;
  int64_t stride;  // in bytes
  bool by_pick;    // there is a row for each pick, not a range of the table's rows
  int32_t lowest;  // the row at `first`, for a range

  // Its storage from byte `low` on: in place, or a copy of a span. NULL if only the host has it.
  const uint8_t *memory;
  int64_t low;
  bool is_whole;      // that holds every row, and not just the batch's
  bool awaits_fetch;  // the whole copy has yet to be requested

  // For rows that are brought in, or whose columns are brought together, a batch at a time.
  bool is_staged;
  uint8_t *area;
  int64_t area_bytes;
} ndgi_part;

// The rows for some consecutive ids. Each is a pick; a skipped id has none.
typedef struct {
  size_t picks;
  int32_t rows[BATCH_LENGTH];  // -1 for an id that is filled
  bool is_dense;               // they seem to be most of a range, in order
  float weights[BATCH_LENGTH];
  size_t outputs;               // the rows of the result that this batch finishes
  uint16_t ends[BATCH_LENGTH];  // for bags: the pick at which each of those ends
} ndgi_batch;

// Some of a batch's picks, ready to be scored. The offsets are padded to a multiple of 4.
typedef struct {
  size_t first, count;
  const uint16_t *picks;           // NULL if they are those from `first` on
  const uint8_t *base;             // NULL if the table is empty
  uint32_t offsets[CHUNK_LENGTH];  // of the rows, signed
  float scales[CHUNK_LENGTH];      // each row's, if has_last_scale
} ndgi_chunk;

static inline size_t pick_in(const ndgi_chunk *chunk, size_t i) {
  return chunk->picks ? chunk->picks[i] : chunk->first + i;
}

// One of the best rows so far.
typedef struct {
  int64_t rank;  // the lower is better: the score's key, then the candidate's number
  float score;
  int32_t row;
} ndgi_hit;

// A query rounded to int16, which bounds the score of an int8 row.
typedef struct {
  float step;     // what 1 stands for; 0 if the query gives no bound
  float margin;   // how far a dot product with the codes may be from its estimate
  float squares;  // of the query
} ndgi_rounding;

typedef struct {
  int64_t k;
  bool has_own_lists;  // each query has a list of ids
  ndgi_hit *hits;      // for each query of the group, a heap of k, with the worst on top
  int32_t *rows;       // the results
  float *scores;
  ndgi_rounding *roundings;  // NULL if the table is not screened
  int16_t *rounded;
} ndgi_search;

typedef struct {
  ndgi_part part[PARTS];
  int64_t rows, columns;
  ndg_rule rule;
  enum { EMBED, POOL, DOT, NEAREST } task;
  ndg_metric metric;  // for the last two
  bool normalizes;
  ndg_reduction reduction;
  int64_t id_count, output_count;

  // For an empty result, or after a bad value, the ids are only judged.
  bool only_judges;
  ndg_status verdict;  // what the job ends with, if no id is refused

  int64_t ids_done, outputs_done;
  size_t most_picks, most_outputs;  // in a batch
  bool has_batch;                   // it has been read, and is being staged
  int parts_staged;
  bool is_part_begun;
  int64_t runs_staged;  // of that part
  void *run_offsets;

  float *finished;     // results on their way to the host, or to another dtype
  uint8_t *converted;  // those, on their way to the host
  float *row;          // the total of the current bag, or a decoded row for the queries
  double *doubles;     // that total instead, where the bag keeps its direction
  double *carried;     // the sum of the bag's earlier stretches; NULL if it can have none
  int64_t counted;     // the rows of the bag so far
  double unit;         // from ndgi_unit_for, for the float64 row or query that is being read

  // A dot product goes over the ids once for each group of queries.
  int64_t query_count, queries_done;
  size_t most_queries, group_size;
  size_t loaded;     // the elements of the group that are in `queries`
  size_t delivered;  // the queries whose scores for the batch have reached the result
  float *queries;
  bool has_tiny_entry;  // one of those is so small that its product with a code may be subnormal
  uint8_t *short_rows;  // a chunk's, if they have fewer columns than a dot product reads
  ndgi_search search;

  ndgi_batch batch;
  ndgi_window ids, offsets, weights, mask, query;
} ndgi_table_job;

FAMILY_STATE(ndgi_table_job, table_of)

extern const ndgi_family ndgi_table_family;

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

// The size of a buffer for up to `*most_rows` rows, which stays in the second-level cache if a row
// does. Lowers `*most_rows` to what it holds, at least 1.
int64_t ndgi_fit_rows(int64_t row_bytes, size_t *most_rows);

// Takes the buffers that staging needs, and sets `most_picks`.
void ndgi_reserve_stages(ndgi_table_job *table, ndgi_scratch *scratch);

// If one of the next two returns a request, call it again once that is served.

// Reads the next batch, or reports the first refused id.
ndg_status ndgi_read_batch(ndg_job *job);

// Makes row_of valid for the batch.
ndg_status ndgi_stage_batch(ndg_job *job);

// Does both for the next batch. If it returns a request, call it again once that is served.
ndg_status ndgi_next_batch(ndg_job *job);

// Takes a step of a dot product or a search.
ndg_status ndgi_step_queries(ndg_job *job);

// The slab, if any, that a job should borrow in place of one of `slab_bytes`.
int64_t ndgi_slab_for_table(const ndg_job *job, int64_t slab_bytes);

// Chooses where each part is read.
void ndgi_choose_sources(ndg_job *job);

// Starts loading the values of the picks [first, end), unless they lie in order. The cache misses
// of many rows then overlap, where the work on each would allow only one at a time.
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

// Whether the values can be multiplied as they are stored, and any scale applied to the sum.
static inline bool scales_last(const ndgi_table_job *table) {
  const ndgi_part *scales = &table->part[SCALES];
  return !table->part[ZERO_POINTS].tensor && !table->part[BIASES].tensor &&
         (!scales->tensor || scales->block_size >= (size_t)table->columns);
}

static inline bool has_last_scale(const ndgi_table_job *table) {
  return table->part[SCALES].tensor && table->columns > 0 && scales_last(table);
}

// Readies the chunk that starts at a pick of the batch.
void ndgi_begin_chunk(ndgi_table_job *table, size_t first, ndgi_chunk *chunk);

// Writes a chunk's scores for the queries [first, end) of the group, `stride` floats apart.
void ndgi_score_chunk(ndgi_table_job *table, const ndgi_chunk *chunk, size_t first, size_t end,
                      float *out, size_t stride);

// Takes a search's buffers, and may lower `most_queries`.
void ndgi_reserve_search(ndg_job *job, ndgi_scratch *scratch);

// A search goes over its ids once for each group of queries.
void ndgi_begin_searches(ndg_job *job);
void ndgi_search_batch(ndgi_table_job *table);
void ndgi_end_searches(ndgi_table_job *table);

// Whether a table's rows can be screened.
bool ndgi_screens(const ndgi_table_job *table);

void ndgi_round_query(ndgi_table_job *table, size_t query);

// Lists those of a chunk's rows whose score for a query may be better than `worst`. `picks` holds
// the list of `left`.
void ndgi_screen(const ndgi_table_job *table, size_t query, float worst, const ndgi_chunk *chunk,
                 ndgi_chunk *left, uint16_t *picks);

#endif
