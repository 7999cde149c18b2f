#include <stdio.h>
#include <stdlib.h>

#include "gunheat.h"

GUNHEAT_TEAM_ROBOT;
GUNHEAT_DROID;

void run(void) { printf("energy %d\n", (int)get_energy()); }

void on_message_received(const MessageEvent *e) {
  if (strcmp(e->message, "fire ☄") == 0) {
    if (!fire_bullet(3).id) return;
    char reply[64];
    snprintf(reply, sizeof reply, "fired on %s", e->message);
    send_message(e->sender, reply);
  } else {
    set_ahead(30);
    turn_right(atof(e->message) / 8);
  }
}
