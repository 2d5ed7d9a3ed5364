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

ndg_status ndgi_gather_runs(ndg_request *request, ndg_place from, ndg_place to,
                            const ndgi_run_list *runs, bool last) {
  *request = (ndg_request){from,          to,         runs->bytes, runs->count,
                           runs->offsets, runs->fill, runs->wide,  last};
  return NDG_GATHER_RUNS;
}

ndg_status ndgi_scatter_runs(ndg_request *request, ndg_place from, ndg_place to,
                             const ndgi_run_list *runs) {
  *request =
      (ndg_request){from, to, runs->bytes, runs->count, runs->offsets, NULL, runs->wide, false};
  return NDG_SCATTER_RUNS;
}
