// Requests: what a job asks of the host.
#ifndef NDGI_REQUEST_H
#define NDGI_REQUEST_H

#include "../base/common.h"

// How far past a cache line a buffer starts if the host copies from it. A host's large arrays start
// 16 bytes past a page, and some processors copy 16 times slower to 16 bytes past the source,
// modulo a page.
enum { DELIVERY_SKEW = 32 };

static inline bool is_request(ndg_status status) {
  return status != NDG_OK && status < NDG_BAD_INDEX;
}

// Asks for `bytes` bytes, from byte `offset` of a tensor's storage, to be copied to `to`.
ndg_status ndgi_fetch(ndg_request *request, const ndg_tensor *tensor, int64_t offset, int64_t bytes,
                      void *to);

// Asks for `bytes` bytes at `from` to be copied to byte `offset` of the result.
ndg_status ndgi_deliver(ndg_request *request, void *from, int64_t offset, int64_t bytes, bool last);

// Asks for `bytes` bytes at `from` to be copied to byte `offset` of a tensor's storage.
ndg_status ndgi_write_back(ndg_request *request, void *from, const ndg_tensor *tensor,
                           int64_t offset, int64_t bytes);

#endif
