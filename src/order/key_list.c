#include "key_list.h"

#include "../base/simd.h"
#include "../microkernels/sort.h"

void ndgi_reserve_keys(ndgi_key_list *list, ndgi_scratch *scratch) {
  if (list->feed.elements > 0) ndgi_reserve_feed(&list->feed, scratch);
  list->keys = ndgi_allocate(
      scratch, list->feed.elements * (int64_t)dtype_bytes(list->common) + KEY_PADDING);
}

void ndgi_start_keys(ndg_job *job, ndgi_key_list *list) {
  list->loaded = 0;
  if (list->feed.elements > 0) ndgi_start_feed(job, &list->feed);
}

ndg_status ndgi_load_keys(ndgi_key_list *list, ndg_request *request) {
  const size_t width = dtype_bytes(list->common);
  while (list->loaded < list->feed.elements) {
    TRY(ndgi_feed_more(&list->feed, request));
    const ndgi_numbers numbers = numbers_at_hand(&list->feed, SIZE_MAX);
    uint8_t *to = list->keys + (size_t)list->loaded * width;
    const uint8_t *keys = ndgi_keys(numbers, list->common, to);
    if (keys != to) memcpy(to, keys, numbers.count * width);
    list->feed.taken += numbers.count;
    list->loaded += (int64_t)numbers.count;
  }
  return NDG_OK;
}

ndgi_row_order ndgi_first_order(void *memory, size_t count) {
  int64_t *items = memory;
  for (size_t i = 0; i < count; i++) items[i] = (int64_t)i;
  return (ndgi_row_order){items, count > 0 ? items + count : NULL, count};
}

// `flip` makes a word's order that of an unsigned one. Counting from the least leaves the high
// digits of close keys equal, and the sort then skips those.
HOT void sort_by_word(ndgi_row_order *order, const uint8_t *words, size_t stride, uint32_t flip) {
  const size_t count = order->count;
  uint32_t least = UINT32_MAX, greatest = 0;
  for (size_t row = 0; row < count; row++) {
    const uint32_t word = *(const uint32_t *)(words + row * stride) ^ flip;
    least = word < least ? word : least;
    greatest = word > greatest ? word : greatest;
  }
  if (least >= greatest) return;

  int64_t *items = order->items, *keyed = order->spare;
  for (size_t i = 0; i < count; i++) {
    const uint32_t row = number_of(items[i]);
    const uint32_t word = *(const uint32_t *)(words + row * stride) ^ flip;
    keyed[i] = item_of((int32_t)((word - least) ^ 0x80000000U), row);
  }
  order->items = ndgi_sort_by_key(keyed, items, count);
  order->spare = order->items == items ? keyed : items;
}

void ndgi_sort_rows(ndgi_row_order *order, const uint8_t *keys, size_t stride, size_t width) {
  for (size_t at = 0; at < width; at += 4)
    sort_by_word(order, keys + at, stride, at + 4 == width ? 0x80000000U : 0);
}
