// A key list brings all of a tensor into memory, as keys.
#ifndef NDGI_KEY_LIST_H
#define NDGI_KEY_LIST_H

#include "../formats/keys.h"
#include "../job/feed.h"

enum { KEY_PADDING = 16 };  // the bytes after a list's keys, which may be read

typedef struct {
  ndgi_feed feed;
  ndg_dtype common;
  uint8_t *keys;  // with space for all the feed's elements
  int64_t loaded;
} ndgi_key_list;

// Starts on a list whose feed has been described and reserved.
void ndgi_start_keys(ndg_job *job, ndgi_key_list *list);

// Takes the feed's buffers, and memory for the keys.
void ndgi_reserve_keys(ndgi_key_list *list, ndgi_scratch *scratch);

// Loads those that are left. If it returns a request, call it again once that is served.
ndg_status ndgi_load_keys(ndgi_key_list *list, ndg_request *request);

// Items whose numbers are rows, and as many spare ones.
typedef struct {
  int64_t *items, *spare;
  size_t count;
} ndgi_row_order;

// Starts with the rows as they come, in memory for twice as many items.
ndgi_row_order ndgi_first_order(void *memory, size_t count);

// Sorts the rows by one key of 4 or 8 bytes, and keeps the order of equals. The keys of
// neighbouring rows lie `stride` bytes apart.
void ndgi_sort_rows(ndgi_row_order *order, const uint8_t *keys, size_t stride, size_t width);

#endif
