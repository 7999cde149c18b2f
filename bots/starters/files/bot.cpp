#include "gunheat.hpp"

using namespace gunheat;

struct Bot : Robot {
  // Starts afresh in each round. Each call returns when its move is done.
  void run() override {
    for (;;) {
      ahead(150);
      turnGunRight(360); // the radar rides on the gun
      turnRight(70);
    }
  }

  void onScannedRobot(const ScannedRobotEvent &e) override {
    // A stronger shot does more damage, but costs more energy and flies slower.
    fire(e.distance < 200 ? 3 : 1);
  }

  void onHitWall(const HitWallEvent &e) override {
    turnRight(e.bearing > 0 ? -90 : 90);
  }
};

GUNHEAT_BOT(Bot)
