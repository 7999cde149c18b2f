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
    this.setTurnRadarRight(2 * Utils.normalRelativeAngleDegrees(direction - this.radarHeading));
    // solution }
  }
}
