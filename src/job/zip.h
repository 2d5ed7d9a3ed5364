// A zip walks some tensors side by side, a stretch at a time, and writes a part of the result for
// each stretch. It is the whole state of a simple family, or the first member of a larger one.
#ifndef NDGI_ZIP_H
#define NDGI_ZIP_H

#include "../host/writer.h"
#include "../lower/lower.h"
#include "feed.h"

enum { MOST_ZIPPED = 3, ZIP_LENGTH = 1024, WIDEST_ELEMENT = 16 };

// Writes the result for a stretch, which has as many elements in each input. If it returns a
// request, it is called again with the same arguments once that is served.
typedef ndg_status ndgi_zipper(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out);

typedef struct {
  ndgi_zipper *work;
  int inputs;
  int64_t length, done;         // in elements of each input
  size_t out_bytes;             // for each of those
  uint8_t *spare[MOST_ZIPPED];  // for `work`: each holds a stretch of any dtype
  ndgi_feed feed[MOST_ZIPPED];
  ndgi_writer writer;
} ndgi_zip;

FAMILY_STATE(ndgi_zip, zip_of)

// Checks `count` numeric tensors, and zips them. The report gets the shape that they broadcast to,
// for the caller to end.
ndg_status ndgi_zip_tensors(ndg_job *job, ndgi_zipper *work, const ndg_tensor *const *tensors,
                            int count);

// Ends the description of a result of this dtype, whose elements the stretches share evenly.
ndg_status ndgi_end_zip(ndg_job *job, ndg_dtype dtype);

void ndgi_reserve_zip(ndg_job *job, ndgi_scratch *scratch);
void ndgi_start_zip(ndg_job *job);
ndg_status ndgi_step_zip(ndg_job *job);

// The family that is only those three, for a state of this type.
#define ZIP_FAMILY(type)                                                               \
  {                                                                                    \
    .state_bytes = sizeof(type), .reserve = ndgi_reserve_zip, .start = ndgi_start_zip, \
    .step = ndgi_step_zip                                                              \
  }

#endif
