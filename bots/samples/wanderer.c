// Drives to one random spot after another, so that there is no pattern to learn.
#include <math.h>
#include <stdlib.h>

#include "gunheat.h"

GUNHEAT_ADVANCED_ROBOT;

static double nearest;

// Unlike rand, arc4random differs from battle to battle.
static double between(double low, double high) { return low + (high - low) * arc4random() / 4294967296.0; }

void run(void) {
  set_colors(0x8a9a3b, 0xeef5c8, 0x553311);
  set_adjust_gun_for_robot_turn(true);
  set_adjust_radar_for_gun_turn(true);
  set_turn_radar_right(INFINITY);
  for (nearest = INFINITY;; nearest += 10) {
    if (get_distance_remaining() == 0) {
      double dx = between(60, get_battle_field_width() - 60) - get_x();
      double dy = between(60, get_battle_field_height() - 60) - get_y();
      double turn = atan2(dx, dy) - get_heading_radians();
      // Backing up is as fast as driving forwards, and never needs more than a quarter turn.
      set_turn_right_radians(atan(tan(turn)));
      set_ahead(copysign(fmin(hypot(dx, dy), between(60, 260)), cos(turn)));
    }
    set_max_velocity(fabs(get_turn_remaining()) > 35 ? 3 : 8);
    execute();
  }
}

void on_scanned_robot(const ScannedRobotEvent *e) {
  if (e->distance > nearest) return;
  nearest = e->distance;
  double direction = get_heading_radians() + e->bearing_radians;
  // A random share of the full lead: no way of moving is safe from that.
  double lead = between(0, 1) * e->velocity * sin(e->heading_radians - direction) / rules_get_bullet_speed(2);
  set_turn_gun_right_radians(utils_normal_relative_angle(direction + lead - get_gun_heading_radians()));
  if (fabs(get_gun_turn_remaining()) < 20) set_fire(2);
}
