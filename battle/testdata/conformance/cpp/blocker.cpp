#include <cstdio>

#include "gunheat.hpp"

using namespace gunheat;

class Blocker : public Robot {
  static inline int wounds = 0;
  int sightings = 0;

  void run() override {
    std::printf("round %d of %d as %s, wounds %d\n", getRoundNum(), getNumRounds(), getName().data(), wounds);
    setAdjustGunForRobotTurn(getRoundNum() == 1);
    turnLeft(wounds % 50);
    for (;;) {
      ahead(90 + getOthers());
      turnGunLeftRadians(2);
      back(getWidth());
      turnRadarRight(10);
      turnRadarLeft(10);
      turnRight(getX() / 20 + getY() / getBattleFieldHeight());
    }
  }

  void onScannedRobot(const ScannedRobotEvent &e) override {
    sightings++;
    stop();
    fire(e.energy > 50 ? 2.5 : 1);
    if (sightings % 4 != 0) scan();
    resume();
  }

  void onHitByBullet(const HitByBulletEvent &e) override {
    wounds += 1 + e.bullet.id;
    stop(true);
    turnRight(e.bearing / 4 + e.power);
    resume();
  }

  void onHitWall(const HitWallEvent &e) override { turnRightRadians(e.bearingRadians + 2.5); }

  void onHitRobot(const HitRobotEvent &e) override {
    if (e.myFault) back(30);
    else doNothing();
  }

  void onWin(const WinEvent &) override {
    for (;;) turnGunRight(30);
  }

  void onDeath(const DeathEvent &) override {
    wounds += 7;
    ahead(1);
    wounds += 1000;
  }

  void onRoundEnded(const RoundEndedEvent &e) override {
    std::printf("round %d took %d of %d, sightings %d\n", e.round, e.turns, e.totalTurns, sightings);
  }

  void onBattleEnded(const BattleEndedEvent &e) override { std::printf("rank %d, score %d\n", e.rank, e.score); }
};

GUNHEAT_BOT(Blocker)
