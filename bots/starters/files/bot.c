#include "gunheat.h"

// Starts afresh in each round. Each call returns when its move is done.
void run(void) {
  for (;;) {
    ahead(150);
    turn_gun_right(360); // the radar rides on the gun
    turn_right(70);
  }
}

void on_scanned_robot(const ScannedRobotEvent *e) {
  // A stronger shot does more damage, but costs more energy and flies slower.
  fire(e->distance < 200 ? 3 : 1);
}

void on_hit_wall(const HitWallEvent *e) {
  turn_right(e->bearing > 0 ? -90 : 90);
}
