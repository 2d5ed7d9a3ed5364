// A writer takes a result from front to back, wherever that is held.
#ifndef NDGI_WRITER_H
#define NDGI_WRITER_H

#include "request.h"
#include "scratch.h"

enum { WRITER_BYTES = 256 << 10 };

typedef struct {
  uint8_t *next;    // where to write. The caller moves it on
  uint8_t *buffer;  // where bytes wait for the host, or NULL if they go straight to the result
  int64_t delivered;
} ndgi_writer;

// Starts on a result at `out`, or else on `host_bytes` bytes that the host holds.
void ndgi_open_writer(ndgi_writer *writer, uint8_t *out, int64_t host_bytes, ndgi_scratch *scratch);

// Makes space for up to `bytes` more of the result, at most WRITER_BYTES. If it returns a request,
// there is space once that is served.
ndg_status ndgi_make_space(ndgi_writer *writer, size_t bytes, ndg_request *request);

// Delivers all that is waiting, as the job's last act.
ndg_status ndgi_close_writer(ndgi_writer *writer, ndg_request *request);

#endif
