// Keeps the best rows for each query, in a heap.
#include "../microkernels/sort.h"
#include "table.h"

void ndgi_reserve_search(ndg_job *job, ndgi_scratch *scratch) {
  ndgi_table_job *table = table_of(job);
  ndgi_search *search = &table->search;
  const int64_t bytes = job->report.count * (int64_t)sizeof(int32_t);
  search->hits = ndgi_allocate(
      scratch, ndgi_fit_rows(search->k * (int64_t)sizeof(ndgi_hit), &table->most_queries));
  search->rows = job->delivers ? ndgi_allocate_for_delivery(scratch, bytes) : (int32_t *)job->out;
  job->report.floats = search->scores = ndgi_allocate(scratch, bytes);
  const int64_t screened = ndgi_screens(table) ? (int64_t)table->most_queries : 0;
  search->roundings = ndgi_allocate(scratch, screened * (int64_t)sizeof(ndgi_rounding));
  search->rounded = ndgi_allocate(scratch, screened * table->columns * (int64_t)sizeof(int16_t));
}

// A heap starts full of hits that every candidate beats.
void ndgi_begin_searches(ndg_job *job) {
  ndgi_table_job *table = table_of(job);
  const ndgi_search *search = &table->search;
  for (size_t i = 0; i < table->group_size * (size_t)search->k; i++)
    search->hits[i] = (ndgi_hit){INT64_MAX, __builtin_nanf(""), 0};
  for (size_t query = 0; search->roundings && query < table->group_size; query++) {
    ndgi_round_query(table, query);
    if (search->roundings[query].step > 0) note_method(&job->report.methods, NDG_ROWS_SCREENED);
  }
}

static void replace_worst(ndgi_hit *heap, size_t count, const ndgi_hit *hit) {
  size_t at = 0;
  for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
    child += child + 1 < count && heap[child + 1].rank > heap[child].rank;
    if (heap[child].rank < hit->rank) break;
    heap[at] = heap[child];
  }
  heap[at] = *hit;
}

// Negated where the greatest is best, so that the least always is.
static float sign_of(const ndgi_table_job *table) { return table->metric < NDG_L2 ? -1 : 1; }

static void offer(const ndgi_table_job *table, ndgi_hit *heap, size_t pick, float score) {
  const int32_t bits = (int32_t)(float_bits){score * sign_of(table) + 0.0F}.bits;  // -0 becomes 0
  const int32_t key = __builtin_isnan(score) ? INT32_MAX : bits ^ (bits >> 31 & INT32_MAX);
  const size_t candidate = (size_t)table->outputs_done - table->batch.picks + pick;
  const ndgi_hit hit = {item_of(key, (uint32_t)candidate), score, table->batch.rows[pick]};
  if (hit.rank < heap->rank) replace_worst(heap, (size_t)table->search.k, &hit);
}

// Candidates come in order, so one that only ties with the worst is passed over too.
HOT void offer_chunk(const ndgi_table_job *table, ndgi_hit *heap, const ndgi_chunk *chunk,
                     const float *scores) {
  const v128_t sign = wasm_f32x4_splat(sign_of(table));
  for (size_t first = 0; first < chunk->count; first += 4) {
    const v128_t worst = wasm_f32x4_mul(wasm_v128_load32_splat(&heap->score), sign);
    if (wasm_i32x4_all_true(
            wasm_f32x4_ge(wasm_f32x4_mul(wasm_v128_load(scores + first), sign), worst)))
      continue;
    for (size_t i = first; i < min_size(first + 4, chunk->count); i++)
      offer(table, heap, pick_in(chunk, i), scores[i]);
  }
}

void ndgi_search_batch(ndgi_table_job *table) {
  const ndgi_search *search = &table->search;
  ndgi_chunk chunk, left;
  uint16_t picks[CHUNK_LENGTH];
  for (size_t first = 0; first < table->batch.picks; first += CHUNK_LENGTH) {
    ndgi_begin_chunk(table, first, &chunk);
    if (!search->roundings)
      ndgi_score_chunk(table, &chunk, 0, table->group_size, table->finished, CHUNK_LENGTH);
    for (size_t query = 0; query < table->group_size; query++) {
      ndgi_hit *heap = search->hits + query * (size_t)search->k;
      float *scores = table->finished + query * CHUNK_LENGTH;
      const bool screens =
          search->roundings && search->roundings[query].step > 0 && !__builtin_isnan(heap->score);
      if (screens) ndgi_screen(table, query, heap->score, &chunk, &left, picks);
      const ndgi_chunk *scored = screens ? &left : &chunk;
      if (search->roundings && scored->count > 0)
        ndgi_score_chunk(table, scored, query, query + 1, scores, 0);
      offer_chunk(table, heap, scored, scores);
    }
  }
}

void ndgi_end_searches(ndgi_table_job *table) {
  const ndgi_search *search = &table->search;
  const size_t k = (size_t)search->k;
  for (size_t query = 0; query < table->group_size; query++) {
    ndgi_hit *heap = search->hits + query * k;
    const size_t first = ((size_t)table->queries_done + query) * k;
    for (size_t rank = k; rank-- > 0;) {
      search->rows[first + rank] = heap->row;
      search->scores[first + rank] = heap->score;
      replace_worst(heap, rank, &heap[rank]);
    }
  }
}
