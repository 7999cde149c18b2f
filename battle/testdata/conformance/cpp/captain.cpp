#include <cmath>
#include <cstdio>

#include "gunheat.hpp"

using namespace gunheat;

struct Captain : TeamRobot {
  void run() override {
    for (auto name : getTeammates()) std::printf("with %s\n", name.data());
    setTurnRadarRight(INFINITY);
    for (;;) {
      ahead(60);
      turnRight(50);
    }
  }

  void onScannedRobot(const ScannedRobotEvent &e) override {
    if (isTeammate(e.name)) sendMessage(e.name, "fire ☄");
    else broadcastMessage(std::to_string((int)e.bearing));
  }

  void onMessageReceived(const MessageEvent &e) override {
    std::printf("%s says %s\n", e.sender.data(), e.message.data());
    setFire(1);
  }

  void onRobotDeath(const RobotDeathEvent &e) override { std::printf("%s died, %d left\n", e.name.data(), getOthers()); }
};

GUNHEAT_BOT(Captain)
