// Blocking calls inside handlers, a scan that restarts its own handler, and state that outlives a round.
import { Robot } from "gunheat";

let wounds = 0;

export default class extends Robot {
  sightings = 0;

  run() {
    console.log(`round ${this.roundNum} of ${this.numRounds} as ${this.name}, wounds ${wounds}`);
    this.setAdjustGunForRobotTurn(this.roundNum === 1);
    this.turnLeft(wounds % 50);
    while (true) {
      this.ahead(90 + this.others);
      this.turnGunLeftRadians(2);
      this.back(this.width);
      this.turnRadarRight(10);
      this.turnRadarLeft(10);
      this.turnRight(this.x / 20 + this.y / this.battleFieldHeight);
    }
  }

  onScannedRobot(e) {
    this.sightings++;
    this.stop();
    this.fire(e.energy > 50 ? 2.5 : 1);
    if (this.sightings % 4 !== 0) this.scan();
    this.resume();
  }

  onHitByBullet(e) {
    wounds += 1 + e.bullet.id;
    this.stop(true);
    this.turnRight(e.bearing / 4 + e.power);
    this.resume();
  }

  onHitWall(e) {
    this.turnRightRadians(e.bearingRadians + 2.5);
  }

  onHitRobot(e) {
    if (e.myFault) this.back(30);
    else this.doNothing();
  }

  onWin() {
    while (true) this.turnGunRight(30);
  }

  onDeath() {
    wounds += 7;
    this.ahead(1);
    wounds += 1000;
  }

  onRoundEnded(e) {
    console.log(`round ${e.round} took ${e.turns} of ${e.totalTurns}, sightings ${this.sightings}`);
  }

  onBattleEnded(e) {
    console.log(`rank ${e.rank}, score ${e.score}`);
  }
}
