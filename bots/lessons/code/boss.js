import { AdvancedRobot, Rules, Utils } from "gunheat";

const POWER = 2;

export default class extends AdvancedRobot {
  lastHeading = 0;
  enemyEnergy = 100;
  way = 1;

  run() {
    this.setAdjustGunForRobotTurn(true);
    this.setAdjustRadarForGunTurn(true);
    while (true) this.turnRadarRight(Infinity);
  }

  onScannedRobot(e) {
    const direction = this.headingRadians + e.bearingRadians;
    let sweep = direction - this.radarHeadingRadians;
    sweep = Utils.normalRelativeAngle(sweep);
    this.setTurnRadarRightRadians(2 * sweep);
    if (this.gunHeat < 0.5) this.shoot(e, direction);
    this.lastHeading = e.headingRadians;
    // starter: // It will not miss a tank that stands still.
    // solution {
    const side = Utils.normalRelativeAngleDegrees(e.bearing + 90);
    this.setTurnRight(side);
    const drop = this.enemyEnergy - e.energy;
    this.enemyEnergy = e.energy;
    if (drop > 0 && drop <= 3) this.setAhead(this.way * 40);
    // solution }
  }

  shoot(e, direction) {
    let x = this.x + e.distance * Math.sin(direction);
    let y = this.y + e.distance * Math.cos(direction);
    // starter: // And it will not stay here.
    // solution {
    const speed = Rules.getBulletSpeed(POWER);
    let heading = e.headingRadians;
    let flown = speed;
    while (flown < Math.hypot(x - this.x, y - this.y)) {
      flown += speed;
      heading += e.headingRadians - this.lastHeading;
      x += e.velocity * Math.sin(heading);
      y += e.velocity * Math.cos(heading);
      x = Math.max(18, Math.min(this.battleFieldWidth - 18, x));
      y = Math.max(18, Math.min(this.battleFieldHeight - 18, y));
    }
    // solution }
    this.graphics.drawCircle(x, y, 18);
    const aim = Math.atan2(x - this.x, y - this.y);
    let swing = aim - this.gunHeadingRadians;
    swing = Utils.normalRelativeAngle(swing);
    this.setTurnGunRightRadians(swing);
    if (Math.abs(this.gunTurnRemaining) < 3) this.setFire(POWER);
  }

  onHitWall() {
    this.way = -this.way;
    this.setAhead(this.way * 60);
  }
}
