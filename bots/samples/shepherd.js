// Leads a team of hounds: it is their radar, names their target, and stays out of the fight.
import { TeamRobot, Utils } from "gunheat";

export default class extends TeamRobot {
  target = "";
  distance = Infinity;
  way = 1;

  run() {
    this.setColors("#f4efe1", "#6b4f2a", "#2e9e6b");
    this.setAdjustGunForRobotTurn(true);
    this.setAdjustRadarForGunTurn(true);
    while (true) this.turnRadarRight(Infinity);
  }

  /** @param {import("gunheat").ScannedRobotEvent} e */
  onScannedRobot(e) {
    // Stay on one target unless another comes much nearer: a dead tank does no damage, and a wounded one does.
    if (this.isTeammate(e.name) || (e.name !== this.target && e.distance > 0.6 * this.distance)) return;
    this.target = e.name;
    this.distance = e.distance;
    const direction = this.headingRadians + e.bearingRadians;
    this.broadcastMessage({
      x: this.x + e.distance * Math.sin(direction),
      y: this.y + e.distance * Math.cos(direction),
      dx: e.velocity * Math.sin(e.headingRadians),
      dy: e.velocity * Math.cos(e.headingRadians),
    });

    this.setTurnGunRightRadians(Utils.normalRelativeAngle(direction - this.gunHeadingRadians));
    if (Math.abs(this.gunTurnRemaining) < 15) this.setFire(e.distance < 250 ? 3 : 1);
    // A leader's death costs each teammate 30 energy.
    this.setTurnRight(Utils.normalRelativeAngleDegrees(e.bearing + 90 + (e.distance < 450 ? 30 * this.way : 0)));
    this.setAhead(this.way * 150);
  }

  /** @param {import("gunheat").RobotDeathEvent} e */
  onRobotDeath(e) {
    if (e.name === this.target) this.distance = Infinity;
  }

  onHitWall() {
    this.way = -this.way;
  }

  onHitRobot() {
    this.way = -this.way;
  }
}
