import type { HitWallEvent, ScannedRobotEvent } from "gunheat";
import { Robot } from "gunheat";

export default class extends Robot {
  // Starts afresh each round. A call returns when its move ends.
  override run(): void {
    while (true) {
      this.ahead(150);
      this.turnGunRight(360); // the radar turns with it
      this.turnRight(70);
    }
  }

  override onScannedRobot(e: ScannedRobotEvent): void {
    // More power hurts more, but costs more and flies slower.
    this.fire(e.distance < 200 ? 3 : 1);
  }

  override onHitWall(e: HitWallEvent): void {
    this.turnRight(e.bearing > 0 ? -90 : 90);
  }
}
