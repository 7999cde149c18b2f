// Circles the border with its gun pointing inwards, and fires at whatever passes.
import { Robot, Utils } from "gunheat";

export default class extends Robot {
  run() {
    this.setColors(0x4f6d8f, 0xc8d6e5, 0xff9f43);
    // Further than any wall, so that each leg ends at a corner.
    const far = this.battleFieldWidth + this.battleFieldHeight;
    this.turnRight(Utils.normalRelativeAngleDegrees(90 * Math.floor(this.heading / 90 + 0.5) - this.heading));
    this.ahead(far);
    this.turnGunRight(90);
    while (true) {
      this.turnRight(90);
      this.ahead(far);
    }
  }

  /** @param {import("gunheat").ScannedRobotEvent} _e */
  onScannedRobot(_e) {
    this.fire(2);
  }

  /** @param {import("gunheat").HitRobotEvent} e */
  onHitRobot(e) {
    this.ahead(Math.abs(e.bearing) < 90 ? -120 : 120);
  }
}
