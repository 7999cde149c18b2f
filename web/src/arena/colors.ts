import type { Seat, Tank } from "gunheat-client";

/** The first six stay distinct under the common kinds of colour blindness. All are light, for a dark field. */
const seatColors = [
  "#ff9142",
  "#56b4f0",
  "#f2e34c",
  "#2fd0a0",
  "#ee8ac6",
  "#e8edf2",
  "#a598ff",
  "#ff6b6b",
  "#a5d85a",
  "#c9a27a",
];

/** A seat's badge colour, whatever its bot paints itself. Teammates share their leader's. */
export function seatColor(seats: Seat[], seat: number): string {
  const team = seats[seat]?.team;
  const leader = team ? seats.findIndex((other) => other.team === team) : seat;
  const side = seats.slice(0, leader).filter((other, i) => !other.team || other.team !== seats[i - 1]?.team).length;
  return seatColors[side % seatColors.length] as string;
}

/** What tells tanks apart without colour: the seat's number, after its team's letter. */
export function seatMark(seats: Seat[], seat: number): string {
  const team = seats[seat]?.team;
  return `${team ? teamLetter(team) : ""}${seat + 1}`;
}

export function teamLetter(team: number): string {
  return String.fromCharCode(65 + ((team - 1) % 26));
}

export type TankColors = Required<NonNullable<Tank["colors"]>>;

export function colorsOf(tank: Tank, seatColor: string): TankColors {
  const { body = seatColor, gun = body, radar = "#dfe6ee", bullet = seatColor, scan = seatColor } = tank.colors ?? {};
  return { body, gun, radar, bullet, scan };
}
