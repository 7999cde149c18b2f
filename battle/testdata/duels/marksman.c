// Radar lock and linear targeting. The sine is a ratio of polynomials, so it is the same everywhere.
#include <math.h>

#include "gunheat.h"

GUNHEAT_ADVANCED_ROBOT;

static double relative(double angle) {
  while (angle >= 180) angle -= 360;
  while (angle < -180) angle += 360;
  return angle;
}

void run(void) {
  set_adjust_radar_for_gun_turn(true);
  for (;;) turn_radar_right(INFINITY);
}

void on_scanned_robot(const ScannedRobotEvent *e) {
  double line = get_heading() + e->bearing;
  double course = relative(e->heading - line);
  double rest = 180 - fabs(course);
  double sine = 4 * course * rest / (40500 - fabs(course) * rest);
  double lead = 57.3 * e->velocity * sine / 14;
  set_turn_radar_right(2 * relative(line - get_radar_heading()));
  set_turn_gun_right(relative(line + lead - get_gun_heading()));
  if (get_gun_heat() == 0 && fabs(get_gun_turn_remaining()) < 4) set_fire(2);
}
