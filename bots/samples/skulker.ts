// For melees: keeps moving to whichever nearby spot is the least risky, and picks on the nearest tank.
import { AdvancedRobot, type RobotDeathEvent, Rules, type ScannedRobotEvent, Utils } from "gunheat";

interface Spot {
  x: number;
  y: number;
}

interface Enemy extends Spot {
  energy: number;
  distance: number;
  /** Its speed across our line of sight. */
  sideways: number;
}

export default class extends AdvancedRobot {
  private enemies = new Map<string, Enemy>();

  run(): void {
    this.setColors("#474b57", "#a9afc0", "#7dff9b");
    this.setAdjustGunForRobotTurn(true);
    this.setAdjustRadarForGunTurn(true);
    this.setTurnRadarRight(Infinity);
    while (true) {
      if (Math.abs(this.distanceRemaining) < 15) this.driveTo(this.safestSpot());
      this.setMaxVelocity(Math.abs(this.turnRemaining) > 40 ? 2 : 8);
      this.shoot();
      this.execute();
    }
  }

  onScannedRobot(e: ScannedRobotEvent): void {
    const direction = this.headingRadians + e.bearingRadians;
    this.enemies.set(e.name, {
      x: this.x + e.distance * Math.sin(direction),
      y: this.y + e.distance * Math.cos(direction),
      energy: e.energy,
      distance: e.distance,
      sideways: e.velocity * Math.sin(e.headingRadians - direction),
    });
  }

  onRobotDeath(e: RobotDeathEvent): void {
    this.enemies.delete(e.name);
  }

  private safestSpot(): Spot {
    const here = { x: this.x, y: this.y };
    let [safest, leastRisk] = [here, Infinity];
    for (let angle = Math.random() / 2; angle < 2 * Math.PI; angle += 0.5) {
      const reach = 90 + 110 * Math.random();
      const spot = { x: here.x + reach * Math.sin(angle), y: here.y + reach * Math.cos(angle) };
      if (Math.min(spot.x, spot.y, this.battleFieldWidth - spot.x, this.battleFieldHeight - spot.y) < 35) continue;
      let risk = 0;
      for (const enemy of this.enemies.values()) {
        // Strong, near tanks are risky, and more so if we would drive along their line of fire.
        const alongFire = Math.abs(Math.cos(angle - Math.atan2(enemy.x - here.x, enemy.y - here.y)));
        risk += ((20 + enemy.energy) * (1 + alongFire)) / ((spot.x - enemy.x) ** 2 + (spot.y - enemy.y) ** 2);
      }
      if (risk < leastRisk) [safest, leastRisk] = [spot, risk];
    }
    this.graphics.drawLine(here.x, here.y, safest.x, safest.y);
    return safest;
  }

  private driveTo({ x, y }: Spot): void {
    const turn = Math.atan2(x - this.x, y - this.y) - this.headingRadians;
    // Backing up is as fast as driving forwards, and never needs more than a quarter turn.
    this.setTurnRightRadians(Math.atan(Math.tan(turn)));
    this.setAhead(Math.sign(Math.cos(turn)) * Math.hypot(x - this.x, y - this.y));
  }

  private shoot(): void {
    if (this.gunHeat > 0.6 || this.enemies.size === 0) return;
    const target = [...this.enemies.values()].reduce((a, b) => (a.distance < b.distance ? a : b));
    const power = Math.min(3, 700 / target.distance, this.energy / 6);
    const lead = target.sideways / Rules.getBulletSpeed(power) / 2;
    const aim = Math.atan2(target.x - this.x, target.y - this.y) + lead;
    this.setTurnGunRightRadians(Utils.normalRelativeAngle(aim - this.gunHeadingRadians));
    if (Math.abs(this.gunTurnRemaining) < 8 && this.energy > 1) this.setFire(power);
  }
}
