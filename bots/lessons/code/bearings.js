import { Robot } from "gunheat";

export default class extends Robot {
  run() {
    while (true) this.turnRadarRight(360);
  }

  onScannedRobot(e) {
    console.log("bearing", Math.round(e.bearing));
    console.log("distance", Math.round(e.distance));
    // solution {
    this.turnRight(e.bearing);
    this.ahead(e.distance);
    // solution }
  }
}
