// A team's leader, which tells its teammates where to turn.
import { TeamRobot } from "gunheat";

export default class extends TeamRobot {
  run() {
    for (const name of this.teammates) console.log(`with ${name}`);
    this.setTurnRadarRight(Infinity);
    while (true) {
      this.ahead(60);
      this.turnRight(50);
    }
  }

  onScannedRobot(e) {
    if (this.isTeammate(e.name)) this.sendMessage(e.name, "fire ☄");
    else this.broadcastMessage(`${Math.trunc(e.bearing)}`);
  }

  onMessageReceived(e) {
    console.log(`${e.sender} says ${e.message}`);
    this.setFire(1);
  }

  onRobotDeath(e) {
    console.log(`${e.name} died, ${this.others} left`);
  }
}
