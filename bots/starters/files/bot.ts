import { type HitWallEvent, Robot, type ScannedRobotEvent } from "gunheat";

export default class extends Robot {
  // Starts afresh in each round. Each call returns when its move is done.
  override run(): void {
    while (true) {
      this.ahead(150);
      this.turnGunRight(360); // the radar rides on the gun
      this.turnRight(70);
    }
  }

  override onScannedRobot(e: ScannedRobotEvent): void {
    // A stronger shot does more damage, but costs more energy and flies slower.
    this.fire(e.distance < 200 ? 3 : 1);
  }

  override onHitWall(e: HitWallEvent): void {
    this.turnRight(e.bearing > 0 ? -90 : 90);
  }
}
