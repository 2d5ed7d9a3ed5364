#include "writer.h"

void ndgi_open_writer(ndgi_writer *writer, uint8_t *out, int64_t host_bytes,
                      ndgi_scratch *scratch) {
  writer->buffer = ndgi_allocate_for_delivery(scratch, min64(host_bytes, WRITER_BYTES));
  writer->next = writer->buffer ? writer->buffer : out;
  writer->delivered = 0;
}

static int64_t bytes_waiting(const ndgi_writer *writer) {
  return writer->buffer ? writer->next - writer->buffer : 0;
}

static ndg_status flush(ndgi_writer *writer, bool last, ndg_request *request) {
  const int64_t bytes = bytes_waiting(writer), offset = writer->delivered;
  writer->next = writer->buffer;
  writer->delivered += bytes;
  return ndgi_deliver(request, writer->buffer, offset, bytes, last);
}

ndg_status ndgi_make_space(ndgi_writer *writer, size_t bytes, ndg_request *request) {
  return bytes_waiting(writer) + (int64_t)bytes > WRITER_BYTES ? flush(writer, false, request)
                                                               : NDG_OK;
}

ndg_status ndgi_close_writer(ndgi_writer *writer, ndg_request *request) {
  return bytes_waiting(writer) > 0 ? flush(writer, true, request) : NDG_OK;
}
