#include <cstdio>

#include "gunheat.hpp"

struct Drone : gunheat::TeamRobot {
  static constexpr bool droid = true;

  void run() override { std::printf("energy %d\n", (int)getEnergy()); }

  void onMessageReceived(const gunheat::MessageEvent &e) override {
    if (e.message == "fire ☄") {
      if (fireBullet(3)) sendMessage(e.sender, "fired on " + std::string(e.message));
    } else {
      setAhead(30);
      turnRight(std::atof(e.message.data()) / 8);
    }
  }
};

GUNHEAT_BOT(Drone)
