// Set-calls, interrupts, priorities, conditions, the event queue, helpers, painting and a data file.
import { AdvancedRobot, Condition, Rules, readText, Utils } from "gunheat";

const stride = Number(readText("stride.txt"));

export default class extends AdvancedRobot {
  way = 1;
  lastShot = 0;
  timer = new Condition("timer", () => this.time % 37 === 0, 60);

  run() {
    this.setColors(0x102030, 0x405060, 0x708090);
    this.setBulletColor(0xffee00);
    this.setEventPriority("HitWallEvent", this.getEventPriority("HitWallEvent") + 40);
    this.setAdjustRadarForGunTurn(true);
    this.addCustomEvent(this.timer);
    this.sendToOwner("ready");
    while (true) {
      this.setMaxVelocity(this.adjustRadarForRobotTurn ? Rules.MAX_VELOCITY - 1 : 1);
      this.setMaxTurnRate(Rules.getTurnRate(this.velocity) - 1);
      this.setTurnRadarLeft(Infinity);
      this.setBack(this.way * 40 * stride);
      this.setTurnLeftRadians(0.8);
      this.waitFor(() => this.turnRemaining === 0);
      this.setStop();
      this.execute();
      this.setResume();
      this.waitFor(() => Math.abs(this.distanceRemaining) < 20);
    }
  }

  onStatus(e) {
    if (e.time % 100 === 0) this.setDebugProperty("energy", `${Math.trunc(e.status.energy)}`);
  }

  onCustomEvent(e) {
    console.log(
      `${e.condition.name} at ${e.time}: ${this.allEvents.length} queued, ${this.scannedRobotEvents.length} scans`,
    );
    if (e.time > 300) this.removeCustomEvent(e.condition);
    if (e.time % 2 === 0) this.clearAllEvents();
    const flying = this.findBullet(this.lastShot);
    if (flying) this.setTurnRight(flying.x / 100 + flying.velocity);
  }

  onScannedRobot(e) {
    this.setInterruptible(true);
    const direction = Utils.normalAbsoluteAngle(this.headingRadians + e.bearingRadians);
    this.setTurnRadarRightRadians(2 * Utils.normalRelativeAngle(direction - this.radarHeadingRadians));
    this.setTurnGunRight(Utils.normalRelativeAngleDegrees(this.heading + e.bearing - this.gunHeading) + e.velocity / 4);
    const shot = this.setFireBullet(Rules.getBulletSpeed(e.distance / 200) / 8);
    if (shot) this.lastShot = shot.id;
    if (Utils.isNear(this.gunHeat, Rules.getGunHeat(shot ? shot.power : 0))) this.setTurnLeft(3);
    this.execute();
    this.execute();
    this.setTurnRadarRight(Utils.normalNearAbsoluteAngleDegrees(-89.999999));
  }

  onHitWall() {
    this.way = -this.way;
    this.ahead(this.way * (10 + Rules.getWallHitDamage(-8)));
  }

  onBulletHit(e) {
    const gain = Rules.getBulletDamage(e.bullet.power) + Rules.getBulletHitBonus(e.bullet.power);
    console.log(`hit ${e.name} (${e.bullet.victim}) for ${Math.trunc(gain)}`);
  }

  onBulletMissed(e) {
    const angles = Utils.normalNearAbsoluteAngle(-e.bullet.headingRadians) + Rules.getTurnRateRadians(2);
    this.setTurnGunLeft(angles + Utils.normalAbsoluteAngleDegrees(-e.bullet.heading) / 100);
  }

  onBulletHitBullet(e) {
    console.log(`bullet ${e.bullet.id} met one of ${e.hitBullet.name}`);
  }

  onPaint(g) {
    if (this.time % 50 !== 0) return;
    g.setColor(0x00ff00);
    g.drawLine(0, 0, this.x, this.y);
    g.fillCircle(this.x, this.y, 5);
    g.drawRect(1, 2, 3, 4);
    g.drawArc(this.x, this.y, 50, this.heading, 30);
    g.drawString("Zoë 戦車", 10, 20);
  }
}
