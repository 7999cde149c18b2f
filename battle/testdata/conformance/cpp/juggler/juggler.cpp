#include <cmath>
#include <iostream>

#include "gunheat.hpp"

using namespace gunheat;

static const double stride = std::atof(readText("stride.txt")->c_str());

struct Juggler : AdvancedRobot {
  struct Timer : Condition {
    Juggler &bot;
    Timer(Juggler &bot) : Condition("timer", 60), bot(bot) {}
    bool test() override { return bot.getTime() % 37 == 0; }
  } timer{*this};
  int way = 1, lastShot = 0;

  void run() override {
    setColors(0x102030, 0x405060, 0x708090);
    setBulletColor(0xffee00);
    setEventPriority(EventType::HitWall, getEventPriority(EventType::HitWall) + 40);
    setAdjustRadarForGunTurn(true);
    addCustomEvent(&timer);
    sendToOwner("ready");
    for (;;) {
      setMaxVelocity(isAdjustRadarForRobotTurn() ? Rules::MAX_VELOCITY - 1 : 1);
      setMaxTurnRate(Rules::getTurnRate(getVelocity()) - 1);
      setTurnRadarLeft(INFINITY);
      setBack(way * 40 * stride);
      setTurnLeftRadians(0.8);
      waitFor([&] { return getTurnRemaining() == 0; });
      setStop();
      execute();
      setResume();
      waitFor([&] { return std::abs(getDistanceRemaining()) < 20; });
    }
  }

  void onStatus(const StatusEvent &e) override {
    if (e.time % 100 == 0) setDebugProperty("energy", std::to_string((int)e.status.energy));
  }

  void onCustomEvent(const CustomEvent &e) override {
    std::cout << e.condition->name << " at " << e.time << ": " << getAllEvents().size() << " queued, "
              << getScannedRobotEvents().size() << " scans\n";
    if (e.time > 300) removeCustomEvent(e.condition);
    if (e.time % 2 == 0) clearAllEvents();
    if (auto flying = findBullet(lastShot)) setTurnRight(flying->x / 100 + flying->velocity);
  }

  void onScannedRobot(const ScannedRobotEvent &e) override {
    setInterruptible(true);
    double direction = Utils::normalAbsoluteAngle(getHeadingRadians() + e.bearingRadians);
    setTurnRadarRightRadians(2 * Utils::normalRelativeAngle(direction - getRadarHeadingRadians()));
    setTurnGunRight(Utils::normalRelativeAngleDegrees(getHeading() + e.bearing - getGunHeading()) + e.velocity / 4);
    auto shot = setFireBullet(Rules::getBulletSpeed(e.distance / 200) / 8);
    if (shot) lastShot = shot->id;
    if (Utils::isNear(getGunHeat(), Rules::getGunHeat(shot ? shot->power : 0))) setTurnLeft(3);
    execute();
    execute();
    setTurnRadarRight(Utils::normalNearAbsoluteAngleDegrees(-89.999999));
  }

  void onHitWall(const HitWallEvent &) override {
    way = -way;
    ahead(way * (10 + Rules::getWallHitDamage(-8)));
  }

  void onBulletHit(const BulletHitEvent &e) override {
    double gain = Rules::getBulletDamage(e.bullet.power) + Rules::getBulletHitBonus(e.bullet.power);
    std::cout << "hit " << e.name << " (" << e.bullet.victim << ") for " << (int)gain << "\n";
  }

  void onBulletMissed(const BulletMissedEvent &e) override {
    double angles = Utils::normalNearAbsoluteAngle(-e.bullet.headingRadians) + Rules::getTurnRateRadians(2);
    setTurnGunLeft(angles + Utils::normalAbsoluteAngleDegrees(-e.bullet.heading) / 100);
  }

  void onBulletHitBullet(const BulletHitBulletEvent &e) override {
    std::cout << "bullet " << e.bullet.id << " met one of " << e.hitBullet.name << "\n";
  }

  void onPaint(Graphics &g) override {
    if (getTime() % 50 != 0) return;
    g.setColor(0x00ff00);
    g.drawLine(0, 0, getX(), getY());
    g.fillCircle(getX(), getY(), 5);
    g.drawRect(1, 2, 3, 4);
    g.drawArc(getX(), getY(), 50, getHeading(), 30);
    g.drawString("Zoë 戦車", 10, 20);
  }
};

GUNHEAT_BOT(Juggler)
