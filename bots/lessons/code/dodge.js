import { AdvancedRobot, Utils } from "gunheat";

export default class extends AdvancedRobot {
  enemyEnergy = 100;
  way = 1;

  run() {
    this.setAdjustRadarForRobotTurn(true);
    while (true) this.turnRadarRight(Infinity);
  }

  onScannedRobot(e) {
    let sweep = this.heading + e.bearing - this.radarHeading;
    sweep = Utils.normalRelativeAngleDegrees(sweep);
    this.setTurnRadarRight(2 * sweep);
    // starter: // Turn side-on, and watch e.energy.
    // solution {
    const side = Utils.normalRelativeAngleDegrees(e.bearing + 90);
    this.setTurnRight(side);
    const drop = this.enemyEnergy - e.energy;
    this.enemyEnergy = e.energy;
    if (drop > 0 && drop <= 3) this.setAhead(this.way * 40);
    // solution }
  }

  onHitWall() {
    this.way = -this.way;
    this.setAhead(this.way * 60);
  }
}
