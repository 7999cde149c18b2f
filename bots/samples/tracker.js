// Locks its radar on one tank, circles it at close range, and fires straight at it.
import { AdvancedRobot, Utils } from "gunheat";

const range = 160;
const shortestTurn = Utils.normalRelativeAngleDegrees;

export default class extends AdvancedRobot {
  target = "";
  lastSeen = 0;
  way = 1;

  run() {
    this.setColors("#2e9e6b", "#c9f5dd", "#ffe066");
    this.setAdjustGunForRobotTurn(true);
    this.setAdjustRadarForGunTurn(true);
    while (true) {
      if (this.time - this.lastSeen > 8) this.target = "";
      if (this.radarTurnRemaining === 0) this.setTurnRadarRight(360);
      this.execute();
    }
  }

  /** @param {import("gunheat").ScannedRobotEvent} e */
  onScannedRobot(e) {
    if (this.target !== "" && e.name !== this.target) return;
    this.target = e.name;
    this.lastSeen = this.time;
    const direction = this.heading + e.bearing;
    // Turning twice as far sweeps over the target again, whichever way it moves.
    this.setTurnRadarRight(2 * shortestTurn(direction - this.radarHeading));
    this.setTurnGunRight(shortestTurn(direction - this.gunHeading));
    if (Math.abs(this.gunTurnRemaining) < 5) this.setFire(Math.min(3, 500 / e.distance));

    // Side-on to the target, leaning in when it is far and out when it is near.
    const lean = Math.max(-30, Math.min(70, (e.distance - range) / 2));
    this.setTurnRight(shortestTurn(e.bearing - 90 + this.way * lean));
    this.setAhead(this.way * 100);

    const radians = this.headingRadians + e.bearingRadians;
    this.graphics.setColor("#ffe066aa");
    this.graphics.drawCircle(this.x + e.distance * Math.sin(radians), this.y + e.distance * Math.cos(radians), range);
  }

  onHitWall() {
    this.way = -this.way;
  }

  onHitRobot() {
    this.way = -this.way;
  }
}
