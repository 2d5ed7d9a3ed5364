#include "request.h"

ndg_status ndgi_fetch(ndg_request *request, const ndg_tensor *tensor, int64_t offset, int64_t bytes,
                      void *to) {
  request->from = (ndg_place){.tensor = tensor, .offset = offset};
  request->to = (ndg_place){.memory = to};
  request->bytes = bytes;
  request->last = false;
  return NDG_COPY_BYTES;
}

ndg_status ndgi_deliver(ndg_request *request, void *from, int64_t offset, int64_t bytes,
                        bool last) {
  request->from = (ndg_place){.memory = from};
  request->to = (ndg_place){.offset = offset};
  request->bytes = bytes;
  request->last = last;
  return NDG_COPY_BYTES;
}

ndg_status ndgi_write_back(ndg_request *request, void *from, const ndg_tensor *tensor,
                           int64_t offset, int64_t bytes) {
  const ndg_status status = ndgi_deliver(request, from, offset, bytes, false);
  request->to.tensor = tensor;
  return status;
}
