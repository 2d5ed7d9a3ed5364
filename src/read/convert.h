// A gather whose result is converted to another dtype.
#ifndef NDGI_CONVERT_H
#define NDGI_CONVERT_H

#include "../job/job.h"

// ndg_convert, for a gather.
ndg_status ndgi_convert_gather(ndg_job *job, ndg_dtype dtype);

#endif
