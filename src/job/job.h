// A job: one operation, from its description to its last step. This is all that operations have in
// common. Each belongs to a family, which has state of its own and says how it runs.
#ifndef NDGI_JOB_H
#define NDGI_JOB_H

#include "../host/route.h"

typedef struct {
  size_t state_bytes;
  // Takes every buffer that the job will need. It is also called to measure them, when it gets
  // NULLs, so it touches none. The slab is what it leaves of the workspace.
  void (*reserve)(ndg_job *job, ndgi_scratch *scratch);
  void (*start)(ndg_job *job);
  ndg_status (*step)(ndg_job *job);

  // The rest may be left out.

  // The size of a slab that is worth borrowing in place of one of `slab_bytes`, or 0.
  int64_t (*slab_to_borrow)(const ndg_job *job, int64_t slab_bytes);
  // Does ndg_convert, for a real dtype. It ends with ndgi_described.
  ndg_status (*convert)(ndg_job *job, ndg_dtype dtype);
  // Whether ndg_write may turn the job round.
  bool is_gather;
} ndgi_family;

// The search for the first refused index: one plan for each operand in turn.
typedef struct {
  int operand;
  bool running;  // whether the route is on that operand's plan
  bool found;
  ndgi_plan probe;
  ndgi_stream streams[3];  // no data, perhaps a mask, and the indices
} ndgi_diagnosis;

struct ndg_job {
  ndg_report report;
  enum { UNUSABLE, DESCRIBED, STARTED } phase;
  const ndgi_family *family;
  void *state;  // the family's, at the start of `workspace`

  ndgi_scratch workspace;  // what follows this struct
  bool may_deliver;        // it is large enough for a result that the host holds
  bool delivers;           // the host holds the result; until the job starts, it may
  uint8_t *out;
  ndgi_scratch slab;  // where the host's data is staged

  ndgi_plan plan;
  ndgi_stream streams[MAX_STREAMS];
  ndgi_route route;
  ndg_role role;

  bool only_diagnoses;  // the plan has failed, or has nothing to give
  ndg_status verdict;   // what it then ends with, if no index is refused
  ndgi_diagnosis diagnosis;
};

// Defines `name(job)`, which gives a family's state. A few cache lines are allowed for alignment.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FAMILY_STATE(type, name)                                                           \
  _Static_assert(sizeof(ndg_job) + sizeof(type) + (size_t)4 * CACHE_LINE <= NDG_JOB_BYTES, \
                 "the least workspace must hold the state");                               \
  static inline type *name(const ndg_job *job) { return job->state; }
// NOLINTEND(bugprone-macro-parentheses)

// Ends the description of an operation, whose lowering gave `status`, and returns that. On NDG_OK
// the job is the family's, and the report says what memory it needs.
ndg_status ndgi_described(ndg_job *job, const ndgi_family *family, ndg_status status);

static inline const ndg_tensor *data_of(const ndg_job *job) {
  return job->plan.stream[DATA].tensor;
}

// The bytes of the result if the host holds it, or else 0.
static inline int64_t bytes_to_deliver(const ndg_job *job) {
  return job->delivers ? job->report.count * (int64_t)dtype_bytes(job->report.dtype) : 0;
}

// Starts a route that has been reserved, and hands it the kernel that suits. `cache` is NULL, or
// has ndgi_cache_bytes.
void ndgi_start_route(ndg_job *job, ndgi_route *route, const ndgi_routing *routing, void *cache);

// Reports the index at a row-major `position` of a tensor as outside an axis 0 of this length.
ndg_status ndgi_refuse(ndg_report *report, const ndg_tensor *indices, int64_t position,
                       int64_t index, int64_t length);

// The rest are for a job whose plan has indices. They use the job's route, so it must be reserved.

// Ends the plan, and returns how many runs it gives. If none, only the diagnosis is left.
int64_t ndgi_ready_plan(ndg_job *job);

// Takes a step of a readied plan with `run`. Once that has refused an index or a value, it takes
// one of the diagnosis instead.
ndg_status ndgi_step_plan(ndg_job *job, ndg_status (*run)(ndg_job *job));

void ndgi_start_diagnosis(ndg_job *job);

// Returns a request, NDG_BAD_INDEX with the culprit reported, or NDG_OK if no index is refused.
ndg_status ndgi_step_diagnosis(ndg_job *job);

#endif
