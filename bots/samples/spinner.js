// Drives in circles, and fires its hardest at whatever its gun sweeps over.
import { AdvancedRobot } from "gunheat";

export default class extends AdvancedRobot {
  run() {
    this.setColors(0x8e5bd9, 0xe3d4ff, 0x5ee6c7);
    this.setMaxVelocity(5);
    while (true) {
      this.setTurnRight(Infinity);
      this.ahead(Infinity);
    }
  }

  /** @param {import("gunheat").ScannedRobotEvent} _e */
  onScannedRobot(_e) {
    this.fire(3);
  }

  /** @param {import("gunheat").HitRobotEvent} e */
  onHitRobot(e) {
    // A tank that keeps ramming cannot turn, so back off first.
    if (e.myFault) this.back(20);
  }
}
