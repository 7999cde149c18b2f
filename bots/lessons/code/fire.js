import { Robot } from "gunheat";

export default class extends Robot {
  run() {
    while (true) this.turnGunRight(360);
  }

  onScannedRobot(e) {
    console.log("a tank at distance", Math.round(e.distance));
    // solution {
    this.fire(3);
    // solution }
  }
}
