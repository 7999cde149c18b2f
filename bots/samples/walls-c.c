// The twin of walls, in C.
#include <math.h>

#include "gunheat.h"

void run(void) {
  set_colors(0x4f6d8f, 0xc8d6e5, 0xff9f43);
  // Further than any wall, so that each leg ends at a corner.
  double far = get_battle_field_width() + get_battle_field_height();
  turn_right(utils_normal_relative_angle_degrees(90 * floor(get_heading() / 90 + 0.5) - get_heading()));
  ahead(far);
  turn_gun_right(90);
  for (;;) {
    turn_right(90);
    ahead(far);
  }
}

void on_scanned_robot(const ScannedRobotEvent *e) { fire(2); }

void on_hit_robot(const HitRobotEvent *e) { ahead(fabs(e->bearing) < 90 ? -120 : 120); }
