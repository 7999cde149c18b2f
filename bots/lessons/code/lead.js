import { AdvancedRobot, Rules, Utils } from "gunheat";

const POWER = 2;

export default class extends AdvancedRobot {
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
  }

  shoot(e, direction) {
    let x = this.x + e.distance * Math.sin(direction);
    let y = this.y + e.distance * Math.cos(direction);
    // starter: // Move x and y to where the enemy will be.
    // solution {
    const speed = Rules.getBulletSpeed(POWER);
    const heading = e.headingRadians;
    let flown = speed;
    while (flown < Math.hypot(x - this.x, y - this.y)) {
      flown += speed;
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
}
