import { Robot } from "gunheat";

export default class extends Robot {
  // Starts afresh in each round. Each call returns when its move is done.
  run() {
    while (true) {
      this.ahead(150);
      this.turnGunRight(360); // the radar rides on the gun
      this.turnRight(70);
    }
  }

  /** @param {import("gunheat").ScannedRobotEvent} e */
  onScannedRobot(e) {
    // A stronger shot does more damage, but costs more energy and flies slower.
    this.fire(e.distance < 200 ? 3 : 1);
  }

  /** @param {import("gunheat").HitWallEvent} e */
  onHitWall(e) {
    this.turnRight(e.bearing > 0 ? -90 : 90);
  }
}
