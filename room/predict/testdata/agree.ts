// Plays rounds on the WebAssembly engine, and prints how many ticks came out as they did natively.

import { readFileSync } from "node:fs";
import { Engine } from "../../../sdk/client/src/engine.ts";
import type { Input } from "../../../sdk/client/src/room-types.ts";

interface Round {
  Snapshots: [string];
  Ticks: string[];
  /** Only for a round in which every seat has a driver. */
  Inputs: Input[][] | null;
}

async function main(module: string): Promise<void> {
  const engine = await Engine.from(new Uint8Array(readFileSync(module)).buffer);
  let agreed = 0;
  for (const [seed, { Snapshots, Ticks, Inputs }] of (JSON.parse(readFileSync(0, "utf8")) as Round[]).entries()) {
    const seats = [...(Inputs?.[0]?.keys() ?? [])];
    engine.begin(seats, seats, false);
    engine.restore(Snapshots[0]);
    const give = (seq: number) => {
      for (const seat of seats) engine.give(seat, seq, Inputs?.[seq]?.[seat] ?? {});
    };
    give(0);
    for (const [seq, tick] of Ticks.entries()) {
      give(seq + 1);
      if (Inputs) engine.predict(seq + 2);
      if (!engine.confirm(tick)?.agrees) throw new Error(`seed ${seed}: tick ${seq} has another checksum`);
      // Knowing every input, it has nothing to play again unless it made other orders of them.
      if (Inputs && engine.predict(seq + 2).length > 0)
        throw new Error(`seed ${seed}: tick ${seq} was guessed wrongly`);
      agreed++;
    }
  }
  console.log(agreed);
}

void main(process.argv[2] as string);
