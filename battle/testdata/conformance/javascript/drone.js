// A droid, which does as it is told. It reads a message again after blocking in the handler.
import { TeamRobot } from "gunheat";

export default class extends TeamRobot {
  static droid = true;

  run() {
    console.log(`energy ${Math.trunc(this.energy)}`);
  }

  onMessageReceived(e) {
    if (e.message === "fire ☄") {
      const shot = this.fireBullet(3);
      if (shot) this.sendMessage(e.sender, `fired on ${e.message}`);
    } else {
      this.setAhead(30);
      this.turnRight(Number(e.message) / 8);
    }
  }
}
