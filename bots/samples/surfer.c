// Tracks each enemy shot as a spreading wave, and rides it to where it has been hit least.
#include <math.h>

#include "gunheat.h"

GUNHEAT_ADVANCED_ROBOT;

enum { MIDDLE = 20, BINS = 2 * MIDDLE + 1, MAX_WAVES = 16 };

typedef struct {
  double x, y, heading, velocity;
} Tank;

// A shot whose heading we cannot see: all we know is the ring that it must be on.
typedef struct {
  double x, y, speed, direction;
  int fired_at, way;
} Wave;

// Where the enemy's shots have hit, from full reverse to full ahead. It starts out wary of head-on fire.
static double hits[BINS] = {[MIDDLE] = 1};
static Wave waves[MAX_WAVES];
static int wave_count;
static double enemy_energy;
// What the enemy saw as it aimed, which was two ticks before we see its energy drop.
static Wave aimed[2];

static Tank self(void) { return (Tank){get_x(), get_y(), get_heading_radians(), get_velocity()}; }

static double gap(const Wave *w, Tank t, int time) { return hypot(t.x - w->x, t.y - w->y) - w->speed * (time - w->fired_at); }

static int bin_of(const Wave *w, double x, double y) {
  double offset = utils_normal_relative_angle(atan2(x - w->x, y - w->y) - w->direction);
  return (int)fmax(0, fmin(BINS - 1, round(MIDDLE * (1 + w->way * offset / asin(8 / w->speed)))));
}

// The heading that circles a point, leaning away from it, and bent to clear the walls.
static double orbit(Tank t, double x, double y, int way) {
  double heading = atan2(t.x - x, t.y - y) + way * 1.25;
  for (int tries = 0; tries < 40; tries++, heading += way * 0.1) {
    double ahead_x = t.x + 150 * sin(heading), ahead_y = t.y + 150 * cos(heading);
    if (ahead_x > 20 && ahead_y > 20 && ahead_x < get_battle_field_width() - 20 && ahead_y < get_battle_field_height() - 20) break;
  }
  return heading;
}

// Drives round the wave in the imagination, by the game's own rules, until it breaks.
static double danger(const Wave *w, int way) {
  Tank t = self();
  for (int time = get_time() + 1; gap(w, t, time) > 0; time++) {
    double turn = orbit(t, w->x, w->y, way) - t.heading, push = copysign(1, cos(turn));
    double most = rules_get_turn_rate_radians(t.velocity);
    t.heading += fmax(-most, fmin(most, atan(tan(turn))));
    t.velocity = fmax(-8, fmin(8, t.velocity + (t.velocity * push < 0 ? 2 * push : push)));
    t.x += t.velocity * sin(t.heading);
    t.y += t.velocity * cos(t.heading);
  }
  graphics_draw_circle(t.x, t.y, 6);
  double sum = 0;
  for (int bin = 0, own = bin_of(w, t.x, t.y); bin < BINS; bin++) sum += hits[bin] / (1 + (bin - own) * (bin - own));
  return sum;
}

static void surf(double enemy_x, double enemy_y) {
  while (wave_count > 0 && gap(&waves[0], self(), get_time()) < -30) memmove(waves, waves + 1, --wave_count * sizeof *waves);
  const Wave *next = waves;
  while (next < waves + wave_count && gap(next, self(), get_time()) < next->speed) next++;
  double heading = orbit(self(), enemy_x, enemy_y, aimed[0].way);
  if (next < waves + wave_count) {
    graphics_draw_circle(next->x, next->y, next->speed * (get_time() - next->fired_at));
    heading = orbit(self(), next->x, next->y, danger(next, 1) < danger(next, -1) ? 1 : -1);
  }
  double turn = heading - get_heading_radians();
  set_turn_right_radians(atan(tan(turn)));
  set_ahead(copysign(100, cos(turn)));
}

void run(void) {
  wave_count = 0;
  enemy_energy = 100;
  set_colors(0x12a594, 0xe0fffa, 0xff8c42);
  set_adjust_gun_for_robot_turn(true);
  set_adjust_radar_for_gun_turn(true);
  for (;;) turn_radar_right(INFINITY);
}

void on_scanned_robot(const ScannedRobotEvent *e) {
  double direction = get_heading_radians() + e->bearing_radians;
  double x = get_x() + e->distance * sin(direction), y = get_y() + e->distance * cos(direction);
  set_turn_radar_right_radians(2 * utils_normal_relative_angle(direction - get_radar_heading_radians()));

  double drop = enemy_energy - e->energy;
  enemy_energy = e->energy;
  if (drop > 0.09 && drop < 3.01 && wave_count < MAX_WAVES && aimed[1].way != 0) {
    waves[wave_count++] = (Wave){aimed[0].x, aimed[0].y, rules_get_bullet_speed(drop), aimed[1].direction, get_time() - 1, aimed[1].way};
  }
  aimed[1] = aimed[0];
  aimed[0] = (Wave){.x = x, .y = y, .direction = direction + M_PI, .way = get_velocity() * sin(e->bearing_radians) >= 0 ? 1 : -1};
  surf(x, y);

  double lead = 0.7 * e->velocity * sin(e->heading_radians - direction) / rules_get_bullet_speed(1.9);
  set_turn_gun_right_radians(utils_normal_relative_angle(direction + lead - get_gun_heading_radians()));
  if (get_energy() > 2) set_fire(1.9);
}

void on_hit_by_bullet(const HitByBulletEvent *e) {
  enemy_energy += rules_get_bullet_hit_bonus(e->power);
  for (const Wave *w = waves; w < waves + wave_count; w++)
    if (fabs(gap(w, self(), get_time())) < 50 && fabs(w->speed - e->velocity) < 0.01) hits[bin_of(w, e->bullet.x, e->bullet.y)]++;
}

void on_bullet_hit(const BulletHitEvent *e) { enemy_energy = e->energy; }
