#include <math.h>
#include <stdio.h>

#include "gunheat.h"

GUNHEAT_TEAM_ROBOT;

void run(void) {
  const char *names[8];
  for (int i = 0, n = get_teammates(names, 8); i < n; i++) printf("with %s\n", names[i]);
  set_turn_radar_right(INFINITY);
  for (;;) {
    ahead(60);
    turn_right(50);
  }
}

void on_scanned_robot(const ScannedRobotEvent *e) {
  char bearing[16];
  snprintf(bearing, sizeof bearing, "%d", (int)e->bearing);
  if (is_teammate(e->name)) send_message(e->name, "fire ☄");
  else broadcast_message(bearing);
}

void on_message_received(const MessageEvent *e) {
  printf("%s says %s\n", e->sender, e->message);
  set_fire(1);
}

void on_robot_death(const RobotDeathEvent *e) { printf("%s died, %d left\n", e->name, get_others()); }
