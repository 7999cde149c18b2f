// Uses what a C program expects of its system, and then divides by zero on a known line.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

volatile int zero;

__attribute__((noinline)) static int spread(int shots) {
  printf("%d shots\n", shots);
  return shots / zero;
}

int main(int argc, char **argv) {
  time_t before = time(NULL);
  sleep(60);
  printf("%d args, slept %d, file %d, home %d\n", argc, (int)(time(NULL) - before), fopen("/etc/passwd", "r") != NULL, getenv("HOME") != NULL);
  return spread(argc + 3);
}
