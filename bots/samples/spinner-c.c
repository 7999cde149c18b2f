// The twin of spinner, in C.
#include <math.h>

#include "gunheat.h"

GUNHEAT_ADVANCED_ROBOT;

void run(void) {
  set_colors(0x8e5bd9, 0xe3d4ff, 0x5ee6c7);
  set_max_velocity(5);
  for (;;) {
    set_turn_right(INFINITY);
    ahead(INFINITY);
  }
}

void on_scanned_robot(const ScannedRobotEvent *e) { fire(3); }

void on_hit_robot(const HitRobotEvent *e) {
  // A tank that keeps ramming cannot turn, so back off first.
  if (e->my_fault) back(20);
}
