// Choose: the one table of kernels. No lowering knows of it.
#include "kernels.h"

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

ndgi_kernel *ndgi_choose_kernel(const ndgi_task *task, const ndgi_box *box) {
  if (box_points(task->plan, box) < FEWEST_POINTS) return ndgi_run_points;
  for (size_t i = 0; i < sizeof KERNELS / sizeof *KERNELS; i++) {
    if (KERNELS[i].suits(task, box)) return KERNELS[i].run;
  }
  return ndgi_run_points;
}
