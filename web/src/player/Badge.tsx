import type { Seat } from "gunheat-client";
import { seatColor, seatMark } from "../arena/colors.ts";

/** The same mark that floats above the seat's tank. */
export function Badge({ seats, seat }: { seats: Seat[]; seat: number }) {
  return (
    <span class="badge" style={{ background: seatColor(seats, seat) }}>
      {seatMark(seats, seat)}
    </span>
  );
}
