import { AdvancedRobot, Utils } from "gunheat";

export default class extends AdvancedRobot {
  run() {
    // This starts over whenever the lock is lost.
    while (true) this.turnRadarRight(Infinity);
  }

  onScannedRobot(e) {
    const direction = this.heading + e.bearing;
    this.setDebugProperty("direction", direction.toFixed());
    // solution {
    let sweep = direction - this.radarHeading;
    sweep = Utils.normalRelativeAngleDegrees(sweep);
    this.setTurnRadarRight(2 * sweep);
    // solution }
  }
}
