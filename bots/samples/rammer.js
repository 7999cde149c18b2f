// Charges the nearest tank, and fires only when it cannot miss.
import { AdvancedRobot } from "gunheat";

export default class extends AdvancedRobot {
  nearest = Infinity;

  run() {
    this.setColors("#d64545", "#ffd6d6", "#3d3d3d");
    this.setTurnRadarRight(Infinity);
    while (true) {
      // The last sighting counts for less on each tick, so that a new one can replace it.
      this.nearest += 12;
      this.execute();
    }
  }

  /** @param {import("gunheat").ScannedRobotEvent} e */
  onScannedRobot(e) {
    if (e.distance > this.nearest) return;
    this.nearest = e.distance;
    this.setTurnRight(e.bearing);
    // A slow tank turns more tightly.
    this.setMaxVelocity(Math.abs(e.bearing) > 60 ? 3 : 8);
    this.setAhead(e.distance + 40);
    if (e.distance < 150 && Math.abs(e.bearing) < 12) this.setFire(3);
  }

  /** @param {import("gunheat").HitRobotEvent} e */
  onHitRobot(e) {
    // A kill by ramming earns a larger bonus than one by a bullet, so spare a weak tank the shot.
    if (e.energy > 16 && Math.abs(e.bearing) < 25) this.setFire(3);
    this.setTurnRight(e.bearing);
    this.setAhead(40);
  }
}
