// The state of one operation, from its lowering to its last step.
#ifndef NDGI_JOB_H
#define NDGI_JOB_H

#include "../host/writer.h"
#include "../order/selector.h"
#include "../table/table.h"
#include "../write/write.h"
#include "feed.h"

// How the jobs of one family run. A lowering chooses it.
typedef struct {
  void (*start)(ndg_job *job);
  ndg_status (*step)(ndg_job *job);
} ndgi_runner;

extern const ndgi_runner ndgi_gather_runner, ndgi_table_runner;

// The search for the first refused index: one plan for each operand in turn.
typedef struct {
  int operand;
  bool running;  // whether the route is on that operand's plan
  bool found;
  ndgi_plan probe;
} ndgi_diagnosis;

struct ndg_job {
  ndg_report report;
  const ndgi_runner *runner;
  uint8_t *out, *extra;  // as given to ndg_start
  bool counts;           // the job only counts a mask, and each point stands for `repeats` entries
  int64_t repeats;
  enum { RUNNING, JUDGING, DIAGNOSING } phase;  // the last two run the diagnosis
  ndg_tensor generated;                         // indices that a lowering makes up
  _Alignas(8) uint8_t fill[8];  // the rule's, for a result that is decoded or converted
  ndg_role role;
  ndgi_plan plan;
  ndgi_route route;
  ndgi_diagnosis diagnosis;
  ndgi_feed feed;
  ndgi_outlet outlet;
  union {
    ndgi_table_job table;
    ndgi_order_job order;
    ndgi_write_job write;
    struct {                              // for ndg_argwhere
      int32_t coordinates[NDG_MAX_RANK];  // of the entry that it has reached
      int64_t unwritten;
    };
  };
  ndgi_scratch scratch;
  _Alignas(64) uint8_t slab[NDG_SLAB_BYTES];
};

// Completes a gather's plan, and returns how many runs it gives. If none, only the diagnosis is
// left.
int64_t ndgi_ready_plan(ndg_job *job);

// Takes a step of a readied plan with `run`, or of the diagnosis once that has refused an index.
ndg_status ndgi_step_plan(ndg_job *job, ndg_status (*run)(ndg_job *job));

// Starts the feed on a plan that walks all of its data, which is not empty.
void ndgi_feed_all(ndg_job *job);

void ndgi_diagnosis_start(ndg_job *job);

// Returns a request, NDG_BAD_INDEX with the culprit reported, or NDG_OK if no index is refused.
ndg_status ndgi_diagnosis_step(ndg_job *job);

#endif
