// The formulas of Rules and Utils.
#include <math.h>

#include "gunheat_core.h"

static const double full_turn = 2 * 3.141592653589793;

double rules_get_turn_rate(double velocity) { return 10 - 0.75 * fabs(velocity); }
double rules_get_turn_rate_radians(double velocity) { return rules_get_turn_rate(velocity) * 0.017453292519943295; }
double rules_get_wall_hit_damage(double velocity) { return fmax(fabs(velocity) / 2 - 1, 0); }
double rules_get_bullet_damage(double power) { return power > 1 ? 4 * power + 2 * (power - 1) : 4 * power; }
double rules_get_bullet_hit_bonus(double power) { return 3 * power; }
double rules_get_bullet_speed(double power) { return 20 - 3 * fmin(fmax(power, 0.1), 3); }
double rules_get_gun_heat(double power) { return 1 + power / 5; }

bool utils_is_near(double a, double b) { return fabs(a - b) < 0.00001; }

static double absolute(double angle, double full) {
  double rest = fmod(angle, full);
  return rest < 0 ? rest + full : rest;
}

static double relative(double angle, double full) {
  double rest = fmod(angle, full);
  if (rest >= full / 2) return rest - full;
  return rest < -full / 2 ? rest + full : rest;
}

static double near_absolute(double angle, double full) {
  double wrapped = absolute(angle, full);
  for (int quarter = 0; quarter <= 4; quarter++)
    if (utils_is_near(wrapped, quarter * full / 4)) return quarter % 4 * full / 4;
  return wrapped;
}

double utils_normal_absolute_angle(double radians) { return absolute(radians, full_turn); }
double utils_normal_absolute_angle_degrees(double degrees) { return absolute(degrees, 360); }
double utils_normal_relative_angle(double radians) { return relative(radians, full_turn); }
double utils_normal_relative_angle_degrees(double degrees) { return relative(degrees, 360); }
double utils_normal_near_absolute_angle(double radians) { return near_absolute(radians, full_turn); }
double utils_normal_near_absolute_angle_degrees(double degrees) { return near_absolute(degrees, 360); }
