// Drives in arcs, reverses at walls, and shoots harder after each hit.
#include <math.h>

#include "gunheat.h"

GUNHEAT_ADVANCED_ROBOT;

static double way, punch;

void run(void) {
  way = punch = 1;
  set_max_velocity(6.5);
  set_max_turn_rate(2.5);
  set_adjust_gun_for_robot_turn(true);
  set_turn_gun_right(INFINITY);
  for (;;) {
    set_ahead(way * 100);
    if (get_time() % 90 < 55) set_turn_left(20);
    execute();
  }
}

void on_scanned_robot(const ScannedRobotEvent *e) { set_fire(punch); }

void on_bullet_hit(const BulletHitEvent *e) { punch = fmin(3, punch + 0.7); }

void on_bullet_missed(const BulletMissedEvent *e) { punch = fmax(0.8, punch - 0.15); }

void on_hit_wall(const HitWallEvent *e) { way = -way; }
