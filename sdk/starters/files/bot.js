import { Robot } from "gunheat";

export default class extends Robot {
  // Starts afresh each round. A call returns when its move ends.
  run() {
    while (true) {
      this.ahead(150);
      this.turnGunRight(360); // the radar turns with it
      this.turnRight(70);
    }
  }

  /** @param {import("gunheat").ScannedRobotEvent} e */
  onScannedRobot(e) {
    // More power hurts more, but costs more and flies slower.
    this.fire(e.distance < 200 ? 3 : 1);
  }

  /** @param {import("gunheat").HitWallEvent} e */
  onHitWall(e) {
    this.turnRight(e.bearing > 0 ? -90 : 90);
  }
}
