#include <stdio.h>

#include "gunheat.h"

static int wounds, sightings;

void run(void) {
  sightings = 0;
  printf("round %d of %d as %s, wounds %d\n", get_round_num(), get_num_rounds(), get_name(), wounds);
  set_adjust_gun_for_robot_turn(get_round_num() == 1);
  turn_left(wounds % 50);
  for (;;) {
    ahead(90 + get_others());
    turn_gun_left_radians(2);
    back(get_width());
    turn_radar_right(10);
    turn_radar_left(10);
    turn_right(get_x() / 20 + get_y() / get_battle_field_height());
  }
}

void on_scanned_robot(const ScannedRobotEvent *e) {
  sightings++;
  stop();
  fire(e->energy > 50 ? 2.5 : 1);
  if (sightings % 4 != 0) scan();
  resume();
}

void on_hit_by_bullet(const HitByBulletEvent *e) {
  wounds += 1 + e->bullet.id;
  stop_with(true);
  turn_right(e->bearing / 4 + e->power);
  resume();
}

void on_hit_wall(const HitWallEvent *e) { turn_right_radians(e->bearing_radians + 2.5); }

void on_hit_robot(const HitRobotEvent *e) {
  if (e->my_fault) back(30);
  else do_nothing();
}

void on_win(const WinEvent *e) {
  for (;;) turn_gun_right(30);
}

void on_death(const DeathEvent *e) {
  wounds += 7;
  ahead(1);
  wounds += 1000;
}

void on_round_ended(const RoundEndedEvent *e) {
  printf("round %d took %d of %d, sightings %d\n", e->round, e->turns, e->total_turns, sightings);
}

void on_battle_ended(const BattleEndedEvent *e) { printf("rank %d, score %d\n", e->rank, e->score); }
