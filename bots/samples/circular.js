// Orbits its target, and fires at where it will be if it keeps turning at the same rate.
import { AdvancedRobot, Rules, Utils } from "gunheat";

const power = 2;
const shortestTurn = Utils.normalRelativeAngle;

export default class extends AdvancedRobot {
  way = 1;
  lastHeading = 0;

  run() {
    this.setColors("#1f9bb5", "#d3f6ff", "#ff7ab8");
    this.setAdjustGunForRobotTurn(true);
    this.setAdjustRadarForGunTurn(true);
    while (true) this.turnRadarRight(Infinity);
  }

  /** @param {import("gunheat").ScannedRobotEvent} e */
  onScannedRobot(e) {
    const direction = this.headingRadians + e.bearingRadians;
    this.setTurnRadarRightRadians(2 * shortestTurn(direction - this.radarHeadingRadians));
    // Predicting costs fuel, so wait until the gun is nearly cool.
    const aim = this.gunHeat < 0.35 ? this.predict(e, direction) : direction;
    this.lastHeading = e.headingRadians;
    this.setTurnGunRightRadians(shortestTurn(aim - this.gunHeadingRadians));
    if (Math.abs(this.gunTurnRemaining) < 4) this.setFire(power);

    this.setTurnRightRadians(shortestTurn(e.bearingRadians + Math.PI / 2 - (this.way * (e.distance - 350)) / 700));
    this.setAhead(this.way * 100);
  }

  /**
   * Plays the target's arc forwards until a bullet could have reached it.
   * @param {import("gunheat").ScannedRobotEvent} e
   * @param {number} direction
   */
  predict(e, direction) {
    const { x, y, battleFieldWidth, battleFieldHeight } = this;
    const turn = shortestTurn(e.headingRadians - this.lastHeading);
    const speed = Rules.getBulletSpeed(power);
    let [dx, dy, heading] = [e.distance * Math.sin(direction), e.distance * Math.cos(direction), e.headingRadians];
    for (let flown = speed; flown * flown < dx * dx + dy * dy; flown += speed) {
      heading += turn;
      dx = Math.max(18 - x, Math.min(battleFieldWidth - 18 - x, dx + e.velocity * Math.sin(heading)));
      dy = Math.max(18 - y, Math.min(battleFieldHeight - 18 - y, dy + e.velocity * Math.cos(heading)));
    }
    this.graphics.drawCircle(x + dx, y + dy, 18);
    return Math.atan2(dx, dy);
  }

  onHitWall() {
    this.way = -this.way;
  }
}
