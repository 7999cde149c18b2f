import { AdvancedRobot } from "gunheat";

export default class extends AdvancedRobot {
  run() {
    while (true) {
      this.setAhead(100);
      // starter: this.setTurnRight(0.5);
      // solution {
      const x = this.x + 150 * Math.sin(this.headingRadians);
      const y = this.y + 150 * Math.cos(this.headingRadians);
      const toRight = this.battleFieldWidth - x;
      const toTop = this.battleFieldHeight - y;
      if (Math.min(x, y, toRight, toTop) < 50) this.setTurnRight(90);
      // solution }
      this.execute();
    }
  }
}
