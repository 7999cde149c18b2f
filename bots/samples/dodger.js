// Stands still, and steps aside each time that its enemy's energy shows a shot.
import { AdvancedRobot, Utils } from "gunheat";

const shortestTurn = Utils.normalRelativeAngleDegrees;

export default class extends AdvancedRobot {
  way = 1;
  enemyEnergy = 100;

  run() {
    this.setColors("#e08a1e", "#fff0d6", "#4a90d9");
    this.setAdjustGunForRobotTurn(true);
    this.setAdjustRadarForGunTurn(true);
    while (true) this.turnRadarRight(Infinity);
  }

  /** @param {import("gunheat").ScannedRobotEvent} e */
  onScannedRobot(e) {
    const direction = this.heading + e.bearing;
    this.setTurnRadarRight(2 * shortestTurn(direction - this.radarHeading));
    this.setTurnGunRight(shortestTurn(direction - this.gunHeading));
    this.setFire(e.distance < 250 ? 3 : 1.5);

    // No radar sees bullets, but firing costs from 0.1 to 3 energy. Being at rest again by the next
    // shot fools guns that lead their target, as well as those that do not.
    const drop = this.enemyEnergy - e.energy;
    this.enemyEnergy = e.energy;
    if (drop > 0.09 && drop <= 3.01) this.setAhead(this.way * (28 + 10 * drop));
    this.setTurnRight(shortestTurn(e.bearing + 90 + (e.distance < 300 ? 20 * this.way : 0)));
  }

  onHitWall() {
    this.way = -this.way;
    this.setAhead(this.way * 50);
  }
}
