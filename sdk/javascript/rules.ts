import { ruleConstants } from "./abi.gen";

/** The numbers and formulas of the game. */
export const Rules = Object.freeze({
  ...ruleConstants,
  /** The body's turn in a tick at that velocity, in degrees. */
  getTurnRate: (velocity: number): number => 10 - 0.75 * Math.abs(velocity),
  /** The body's turn in a tick at that velocity, in radians. */
  getTurnRateRadians: (velocity: number): number => (10 - 0.75 * Math.abs(velocity)) * 0.017453292519943295,
  /** What hitting a wall at that velocity costs an AdvancedRobot. */
  getWallHitDamage: (velocity: number): number => Math.max(Math.abs(velocity) / 2 - 1, 0),
  /** The energy that a bullet of that power takes from its victim. */
  getBulletDamage: (power: number): number => (power > 1 ? 4 * power + 2 * (power - 1) : 4 * power),
  /** The energy that a hit returns. */
  getBulletHitBonus: (power: number): number => 3 * power,
  /** The units that a bullet of that power flies in a tick. */
  getBulletSpeed: (power: number): number => 20 - 3 * Math.min(Math.max(power, 0.1), 3),
  /** The heat that a shot adds. */
  getGunHeat: (power: number): number => 1 + power / 5,
});

const fullTurn = 2 * Math.PI;

function absolute(angle: number, full: number): number {
  const rest = angle % full;
  return rest < 0 ? rest + full : rest;
}

function relative(angle: number, full: number): number {
  const rest = angle % full;
  if (rest >= full / 2) return rest - full;
  return rest < -full / 2 ? rest + full : rest;
}

function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) < 0.00001;
}

function nearAbsolute(angle: number, full: number): number {
  const wrapped = absolute(angle, full);
  for (let quarter = 0; quarter <= 4; quarter++) {
    if (isNear(wrapped, (quarter * full) / 4)) return ((quarter % 4) * full) / 4;
  }
  return wrapped;
}

/** Helpers for angles. As in Robocode, the short names take radians. */
export const Utils = Object.freeze({
  /** The same direction, from 0 to 2π. */
  normalAbsoluteAngle: (radians: number): number => absolute(radians, fullTurn),
  /** The same direction, from 0° to 360°. */
  normalAbsoluteAngleDegrees: (degrees: number): number => absolute(degrees, 360),
  /** The shortest turn to the same direction, from -π to below π. */
  normalRelativeAngle: (radians: number): number => relative(radians, fullTurn),
  /** The shortest turn to the same direction, from -180° to below 180°. */
  normalRelativeAngleDegrees: (degrees: number): number => relative(degrees, 360),
  /** Like normalAbsoluteAngle, and exactly up, right, down or left if it is near one of them. */
  normalNearAbsoluteAngle: (radians: number): number => nearAbsolute(radians, fullTurn),
  /** Like normalAbsoluteAngleDegrees, and exactly 0, 90, 180 or 270 if it is near one of them. */
  normalNearAbsoluteAngleDegrees: (degrees: number): number => nearAbsolute(degrees, 360),
  /** Says whether two numbers differ by less than 0.00001. */
  isNear,
});
