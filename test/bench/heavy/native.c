// Runs neighbours.c natively. Each line of input is a count of shots, and is answered by "aimed SUM CPU_NANOSECONDS".
#include <stdio.h>
#include <time.h>

#include "neighbours.c"

int main(void) {
  learn();
  for (int shots; scanf("%d", &shots) == 1; fflush(stdout)) {
    double sum = 0;
    clock_t before = clock();
    for (int shot = 0; shot < shots; shot++) sum += aim();
    printf("aimed %.17g %.0f\n", sum, (clock() - before) * 1e9 / CLOCKS_PER_SEC);
  }
}
