import { AdvancedRobot, Rules, Utils } from "gunheat";

const power = 2;

export default class extends AdvancedRobot {
  // solution {
  lastHeading = 0;

  // solution }
  run() {
    this.setAdjustGunForRobotTurn(true);
    this.setAdjustRadarForGunTurn(true);
    while (true) this.turnRadarRight(Infinity);
  }

  onScannedRobot(e) {
    const direction = this.headingRadians + e.bearingRadians;
    this.setTurnRadarRightRadians(2 * Utils.normalRelativeAngle(direction - this.radarHeadingRadians));
    if (this.gunHeat < 0.5) this.shoot(e, direction);
    // solution {
    this.lastHeading = e.headingRadians;
    // solution }
  }

  shoot(e, direction) {
    let x = this.x + e.distance * Math.sin(direction);
    let y = this.y + e.distance * Math.cos(direction);
    const { x: ownX, y: ownY, battleFieldWidth, battleFieldHeight } = this;
    const speed = Rules.getBulletSpeed(power);
    let heading = e.headingRadians;
    for (let flown = speed; flown < Math.hypot(x - ownX, y - ownY); flown += speed) {
      // solution {
      heading += Utils.normalRelativeAngle(e.headingRadians - this.lastHeading);
      // solution }
      x = Math.max(18, Math.min(battleFieldWidth - 18, x + e.velocity * Math.sin(heading)));
      y = Math.max(18, Math.min(battleFieldHeight - 18, y + e.velocity * Math.cos(heading)));
    }
    this.graphics.drawCircle(x, y, 18);
    const aim = Math.atan2(x - this.x, y - this.y);
    this.setTurnGunRightRadians(Utils.normalRelativeAngle(aim - this.gunHeadingRadians));
    if (Math.abs(this.gunTurnRemaining) < 3) this.setFire(power);
  }
}
