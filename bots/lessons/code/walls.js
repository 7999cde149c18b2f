import { AdvancedRobot } from "gunheat";

export default class extends AdvancedRobot {
  run() {
    while (true) {
      this.setAhead(100);
      // starter: this.setTurnRight(0.5);
      // solution {
      const x = this.x + 150 * Math.sin(this.headingRadians);
      const y = this.y + 150 * Math.cos(this.headingRadians);
      const room = Math.min(x, y, this.battleFieldWidth - x, this.battleFieldHeight - y);
      if (room < 50) this.setTurnRight(10);
      // solution }
      this.execute();
    }
  }
}
