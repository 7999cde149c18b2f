// The heavy part of a strong bot: finds the nearest past situations, and sums their angles.
#include <math.h>

enum { POINTS = 4096, DIMENSIONS = 6, NEAREST = 16 };

static double points[POINTS][DIMENSIONS];
static unsigned state = 1;

static double draw(void) { return (state = state * 1664525 + 1013904223) / 4294967296.0; }

void learn(void) {
  for (int i = 0; i < POINTS; i++)
    for (int d = 0; d < DIMENSIONS; d++) points[i][d] = draw();
}

double aim(void) {
  double now[DIMENSIONS], distances[NEAREST], sum = 0;
  int nearest[NEAREST] = {0};
  for (int d = 0; d < DIMENSIONS; d++) now[d] = draw();
  for (int k = 0; k < NEAREST; k++) distances[k] = INFINITY;
  for (int i = 0; i < POINTS; i++) {
    double distance = 0;
    for (int d = 0; d < DIMENSIONS; d++) distance += (points[i][d] - now[d]) * (points[i][d] - now[d]);
    if (distance >= distances[NEAREST - 1]) continue;
    int k = NEAREST - 1;
    for (; k > 0 && distances[k - 1] > distance; k--) {
      distances[k] = distances[k - 1];
      nearest[k] = nearest[k - 1];
    }
    distances[k] = distance;
    nearest[k] = i;
  }
  for (int k = 0; k < NEAREST; k++) sum += atan2(points[nearest[k]][0], points[nearest[k]][1]) * exp(-distances[k]);
  return sum;
}
