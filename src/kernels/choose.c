// Choose: the one table of kernels. No lowering knows of it.
#include "../plan/task.h"

static const struct {
  bool (*suits)(const ndgi_task *task, const ndgi_box *box);
  ndgi_kernel *run;
} KERNELS[] = {
    {ndgi_byte_table_suits, ndgi_run_byte_table},
    {ndgi_swizzles_suit, ndgi_run_swizzles},
    {ndgi_inside_suits, ndgi_run_inside},
    {ndgi_blocks_suit, ndgi_run_blocks},
};

// Below this many points, setting a kernel up costs more than it saves.
enum { FEWEST_POINTS = 9 };

ndgi_kernel *ndgi_choose(const ndgi_task *task, const ndgi_box *box) {
  if (box_points(task->plan, box) < FEWEST_POINTS) return ndgi_run_points;
  // Only the last two, and the scalar one, can mark what they fill.
  const size_t kernels = sizeof KERNELS / sizeof *KERNELS;
  for (size_t i = task->marks ? kernels - 2 : 0; i < kernels; i++) {
    if (KERNELS[i].suits(task, box)) return KERNELS[i].run;
  }
  return ndgi_run_points;
}
