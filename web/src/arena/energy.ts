import type { Seat, Tank } from "gunheat-client";

export const usualEnergy = 100;
export const leaderEnergy = 200;
export const lowEnergy = 20;
const droidBonus = 20;
const sentryBonus = 400;

/** What a seat's tank begins each round with, and so what fills its bar. A team's first seat is its leader. */
export function startingEnergy(seats: Seat[], seat: number, tank: Tank | undefined): number {
  const team = seats[seat]?.team;
  const leads = team && seats[seat - 1]?.team !== team;
  return (leads ? leaderEnergy : usualEnergy) + (tank?.droid ? droidBonus : 0) + (tank?.sentryBorder ? sentryBonus : 0);
}
