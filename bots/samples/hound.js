// A droid: it has no radar, so it circles and shoots whatever its shepherd reports.
import { Rules, TeamRobot, Utils } from "gunheat";

const shortestTurn = Utils.normalRelativeAngle;

export default class extends TeamRobot {
  static droid = true;
  way = 1;

  run() {
    this.setColors("#6b4f2a", "#f4efe1", "#6b4f2a");
    this.setAdjustGunForRobotTurn(true);
  }

  /** @param {import("gunheat").MessageEvent} e */
  onMessageReceived(e) {
    const target = /** @type {{x: number, y: number, dx: number, dy: number}} */ (e.message);
    const [x, y] = [target.x - this.x, target.y - this.y];
    const distance = Math.hypot(x, y);
    const power = Math.min(3, 600 / distance);
    // Tanks seldom keep straight on for a whole flight.
    const ticks = (0.7 * distance) / Rules.getBulletSpeed(power);
    const aim = Math.atan2(x + ticks * target.dx, y + ticks * target.dy);
    this.setTurnGunRightRadians(shortestTurn(aim - this.gunHeadingRadians));
    if (Math.abs(this.gunTurnRemaining) < 15) this.setFire(power);

    const lean = Math.max(-0.5, Math.min(1, (distance - 200) / 200));
    this.setTurnRightRadians(shortestTurn(Math.atan2(x, y) - this.headingRadians - Math.PI / 2 + this.way * lean));
    this.setAhead(this.way * 150);
  }

  onHitWall() {
    this.way = -this.way;
  }

  onHitRobot() {
    this.way = -this.way;
  }
}
