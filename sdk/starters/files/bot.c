#include "gunheat.h"

// Starts afresh each round. A call returns when its move ends.
void run(void) {
  for (;;) {
    ahead(150);
    turn_gun_right(360); // the radar turns with it
    turn_right(70);
  }
}

void on_scanned_robot(const ScannedRobotEvent *e) {
  // More power hurts more, but costs more and flies slower.
  fire(e->distance < 200 ? 3 : 1);
}

void on_hit_wall(const HitWallEvent *e) {
  turn_right(e->bearing > 0 ? -90 : 90);
}
