#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "gunheat.h"

GUNHEAT_ADVANCED_ROBOT;

static double stride;
static int way, last_shot;

static bool is_due(Condition *self) { return get_time() % 37 == 0; }
static bool has_turned(Condition *self) { return get_turn_remaining() == 0; }
static bool is_close(Condition *self) { return fabs(get_distance_remaining()) < 20; }

static Condition timer = {"timer", is_due, 60}, turned = {.test = has_turned}, arriving = {.test = is_close};

void run(void) {
  if (stride == 0) stride = atof(read_text("stride.txt"));
  way = 1;
  last_shot = 0;
  set_colors(0x102030, 0x405060, 0x708090);
  set_bullet_color(0xffee00);
  set_event_priority(HIT_WALL_EVENT, get_event_priority(HIT_WALL_EVENT) + 40);
  set_adjust_radar_for_gun_turn(true);
  add_custom_event(&timer);
  send_to_owner("ready");
  for (;;) {
    set_max_velocity(is_adjust_radar_for_robot_turn() ? RULES_MAX_VELOCITY - 1 : 1);
    set_max_turn_rate(rules_get_turn_rate(get_velocity()) - 1);
    set_turn_radar_left(INFINITY);
    set_back(way * 40 * stride);
    set_turn_left_radians(0.8);
    wait_for(&turned);
    set_stop();
    execute();
    set_resume();
    wait_for(&arriving);
  }
}

void on_status(const StatusEvent *e) {
  if (e->time % 100 != 0) return;
  char energy[16];
  snprintf(energy, sizeof energy, "%d", (int)e->status.energy);
  set_debug_property("energy", energy);
}

void on_custom_event(const CustomEvent *e) {
  AnyEvent all[16];
  ScannedRobotEvent scans[16];
  printf("%s at %d: %d queued, %d scans\n", e->condition->name, e->time, get_all_events(all, 16), get_scanned_robot_events(scans, 16));
  if (e->time > 300) remove_custom_event(e->condition);
  if (e->time % 2 == 0) clear_all_events();
  Bullet flying = find_bullet(last_shot);
  if (flying.id) set_turn_right(flying.x / 100 + flying.velocity);
}

void on_scanned_robot(const ScannedRobotEvent *e) {
  set_interruptible(true);
  double direction = utils_normal_absolute_angle(get_heading_radians() + e->bearing_radians);
  set_turn_radar_right_radians(2 * utils_normal_relative_angle(direction - get_radar_heading_radians()));
  set_turn_gun_right(utils_normal_relative_angle_degrees(get_heading() + e->bearing - get_gun_heading()) + e->velocity / 4);
  Bullet shot = set_fire_bullet(rules_get_bullet_speed(e->distance / 200) / 8);
  if (shot.id) last_shot = shot.id;
  if (utils_is_near(get_gun_heat(), rules_get_gun_heat(shot.power))) set_turn_left(3);
  execute();
  execute();
  set_turn_radar_right(utils_normal_near_absolute_angle_degrees(-89.999999));
}

void on_hit_wall(const HitWallEvent *e) {
  way = -way;
  ahead(way * (10 + rules_get_wall_hit_damage(-8)));
}

void on_bullet_hit(const BulletHitEvent *e) {
  double gain = rules_get_bullet_damage(e->bullet.power) + rules_get_bullet_hit_bonus(e->bullet.power);
  printf("hit %s (%s) for %d\n", e->name, e->bullet.victim, (int)gain);
}

void on_bullet_missed(const BulletMissedEvent *e) {
  double angles = utils_normal_near_absolute_angle(-e->bullet.heading_radians) + rules_get_turn_rate_radians(2);
  set_turn_gun_left(angles + utils_normal_absolute_angle_degrees(-e->bullet.heading) / 100);
}

void on_bullet_hit_bullet(const BulletHitBulletEvent *e) { printf("bullet %d met one of %s\n", e->bullet.id, e->hit_bullet.name); }

void on_paint(void) {
  if (get_time() % 50 != 0) return;
  graphics_set_color(0x00ff00);
  graphics_draw_line(0, 0, get_x(), get_y());
  graphics_fill_circle(get_x(), get_y(), 5);
  graphics_draw_rect(1, 2, 3, 4);
  graphics_draw_arc(get_x(), get_y(), 50, get_heading(), 30);
  graphics_draw_string("Zoë 戦車", 10, 20);
}
