import { Robot } from "gunheat";

export default class extends Robot {
  run() {
    // starter: this.ahead(100);
    // solution {
    this.ahead(400);
    this.turnRight(90);
    this.ahead(500);
    // solution }
  }
}
