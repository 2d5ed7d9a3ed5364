// The state of one operation, from its lowering to its last step.
#ifndef NDG_JOB_H
#define NDG_JOB_H

#include "feed.h"
#include "order.h"
#include "outlet.h"
#include "table.h"
#include "write.h"

// How the jobs of one family run. A lowering chooses it.
typedef struct {
  void (*start)(ndg_job *job);
  ndg_status (*step)(ndg_job *job);
} ndg_runner;

extern const ndg_runner ndg_gather_runner, ndg_table_runner;

// The search for the first refused index: one plan for each operand in turn.
typedef struct {
  int operand;
  bool running;  // whether the route is on that operand's plan
  bool found;
  ndg_plan probe;
} ndg_diagnosis;

struct ndg_job {
  ndg_report report;
  const ndg_runner *runner;
  uint8_t *out, *extra;  // as given to ndg_start
  bool counts;           // the job only counts a mask, and each point stands for `repeats` entries
  int64_t repeats;
  enum { RUNNING, JUDGING, DIAGNOSING } phase;  // the last two run the diagnosis
  ndg_tensor generated;                         // indices that a lowering makes up
  _Alignas(8) uint8_t fill[8];  // the rule's, for a result that is decoded or converted
  ndg_role role;
  ndg_plan plan;
  ndg_route route;
  ndg_diagnosis diagnosis;
  ndg_feed feed;
  ndg_outlet outlet;
  union {
    ndg_table_job table;
    ndg_order_job order;
    ndg_write_job write;
    struct {                              // for ndg_argwhere
      int32_t coordinates[NDG_MAX_RANK];  // of the entry that it has reached
      int64_t unwritten;
    };
  };
  ndg_scratch scratch;
  _Alignas(64) uint8_t slab[NDG_SLAB_BYTES];
};

// Completes a gather's plan, and returns how many runs it gives. If none, only the diagnosis is
// left.
int64_t ndg_ready_plan(ndg_job *job);

// Takes a step of a readied plan with `run`, or of the diagnosis once that has refused an index.
ndg_status ndg_step_plan(ndg_job *job, ndg_status (*run)(ndg_job *job));

// Starts the feed on a plan that walks all of its data, which is not empty.
void ndg_feed_all(ndg_job *job);

void ndg_diagnosis_start(ndg_job *job);

// Returns a request, NDG_BAD_INDEX with the culprit reported, or NDG_OK if no index is refused.
ndg_status ndg_diagnosis_step(ndg_job *job);

#endif
