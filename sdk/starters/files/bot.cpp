#include "gunheat.hpp"

using namespace gunheat;

struct Bot : Robot {
  // Starts afresh each round. A call returns when its move ends.
  void run() override {
    for (;;) {
      ahead(150);
      turnGunRight(360); // the radar turns with it
      turnRight(70);
    }
  }

  void onScannedRobot(const ScannedRobotEvent &e) override {
    // More power hurts more, but costs more and flies slower.
    fire(e.distance < 200 ? 3 : 1);
  }

  void onHitWall(const HitWallEvent &e) override {
    turnRight(e.bearing > 0 ? -90 : 90);
  }
};

GUNHEAT_BOT(Bot)
