// Counts which share of the greatest possible lead would have hit, and fires at the commonest.
import { AdvancedRobot, Rules, type ScannedRobotEvent, Utils } from "gunheat";

const power = 2;
const speed = Rules.getBulletSpeed(power);
/** The furthest that a tank at top speed can get from the line of sight. */
const escapeAngle = Math.asin(Rules.MAX_VELOCITY / speed);
const middle = 12;
const shortestTurn = Utils.normalRelativeAngle;

/** A ring that spreads like a shot in every direction. Where it crosses the enemy is where we should have aimed. */
interface Wave {
  x: number;
  y: number;
  firedAt: number;
  direction: number;
  /** The angle of one bin, negative if the enemy was going anticlockwise. */
  binAngle: number;
  counts: number[];
}

/** A guess factor runs from -1, full reverse, to 1, full ahead. Each situation has its own counts, kept between rounds. */
const countsBySituation: number[][] = Array.from({ length: 9 }, () => Array(2 * middle + 1).fill(0));

export default class extends AdvancedRobot {
  private waves: Wave[] = [];
  private way = 1;
  private enemyWay = 1;

  run(): void {
    this.setColors("#3178c6", "#ffffff", "#ffcc00");
    this.setAdjustGunForRobotTurn(true);
    this.setAdjustRadarForGunTurn(true);
    while (true) this.turnRadarRight(Infinity);
  }

  onScannedRobot(e: ScannedRobotEvent): void {
    const direction = this.headingRadians + e.bearingRadians;
    this.setTurnRadarRightRadians(2 * shortestTurn(direction - this.radarHeadingRadians));
    this.learn(this.x + e.distance * Math.sin(direction), this.y + e.distance * Math.cos(direction));

    const sideways = e.velocity * Math.sin(e.headingRadians - direction);
    this.enemyWay = Math.sign(sideways) || this.enemyWay;
    const counts =
      countsBySituation[3 * Math.min(2, Math.floor(e.distance / 250)) + Math.floor(Math.abs(sideways) / 3)];
    const most = Math.max(...counts);
    const binAngle = (this.enemyWay * escapeAngle) / middle;
    const lead = most > 0 ? (counts.indexOf(most) - middle) * binAngle : 0;
    this.setTurnGunRightRadians(shortestTurn(direction + lead - this.gunHeadingRadians));
    if (Math.abs(this.gunTurnRemaining) < 5) this.setFire(power);
    // Waves cost no energy, so send more of them than bullets.
    if (this.time % 5 === 0) this.waves.push({ x: this.x, y: this.y, firedAt: this.time, direction, binAngle, counts });

    if (Math.random() < 0.04) this.way = -this.way;
    this.setTurnRightRadians(shortestTurn(e.bearingRadians + Math.PI / 2 - (this.way * (e.distance - 400)) / 800));
    this.setAhead(this.way * 100);
  }

  private learn(enemyX: number, enemyY: number): void {
    while (this.waves.length > 0) {
      const { x, y, firedAt, direction, binAngle, counts } = this.waves[0];
      if ((this.time - firedAt) * speed < Math.hypot(enemyX - x, enemyY - y)) return;
      const offset = shortestTurn(Math.atan2(enemyX - x, enemyY - y) - direction);
      counts[middle + Math.max(-middle, Math.min(middle, Math.round(offset / binAngle)))]++;
      this.waves.shift();
    }
  }

  onHitWall(): void {
    this.way = -this.way;
  }
}
