import type { Event, Frame, Orders, Seat } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { whole } from "../ui/format.ts";
import { Badge } from "./Badge.tsx";

/** Frames give an endless amount as this. */
const endless = 1e12;

const figure = (value: number) => (Math.abs(value) >= endless ? "∞" : String(Number(value.toFixed(2))));

const turn = (part: string, degrees: number) =>
  degrees === 0
    ? `stop turning the ${part}`
    : `${part} ${degrees < 0 ? "left" : "right"} ${figure(Math.abs(degrees))}°`;

const orderWords: Record<Exclude<keyof Orders, "scan">, (amount: number) => string> = {
  ahead: (units) => (units === 0 ? "stop driving" : `${units < 0 ? "back" : "ahead"} ${figure(Math.abs(units))}`),
  turn: (degrees) => turn("body", degrees),
  turnGun: (degrees) => turn("gun", degrees),
  turnRadar: (degrees) => turn("radar", degrees),
  fire: (power) => `fire ${figure(power)}`,
  maxVelocity: (limit) => `top speed ${figure(limit)}`,
  maxTurnRate: (limit) => `top turn rate ${figure(limit)}°`,
};

function wordsFor(orders: Orders): string[] {
  const amounts = Object.entries(orderWords).flatMap(([name, words]) => {
    const amount = orders[name as keyof typeof orderWords];
    return amount === undefined ? [] : [words(amount)];
  });
  return orders.scan ? [...amounts, "scan"] : amounts;
}

/** One tick from inside a bot: what it sensed, what it ordered in answer, and what that cost. */
export function Inspector({ frame, seats, seat }: { frame: Frame | undefined; seats: Seat[]; seat: number }) {
  const { fuel = 0, skipped, events = [], orders, debug = {} } = frame?.private?.find((p) => p.seat === seat) ?? {};
  const tank = frame?.tanks[seat];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="inspector scrolls" aria-label="This tick" tabIndex={0}>
      <dl>
        <Row name="Fuel">
          {whole(fuel)} {skipped && <b class="ran-out">ran out: the next tick is skipped</b>}
        </Row>
        <Row name="Orders">{orders ? wordsFor(orders).join(", ") : <span class="hint">nothing new</span>}</Row>
        {tank && (
          <Row name="Tank">
            <Values values={{ x: tank.x, y: tank.y, heading: tank.heading, velocity: tank.velocity }} />
            <Values values={{ gun: tank.gunHeading, radar: tank.radarHeading, gunHeat: tank.gunHeat }} />
          </Row>
        )}
        {Object.keys(debug).length > 0 && (
          <Row name="Values">
            <Values values={debug} />
          </Row>
        )}
        <Row name="Events">
          {events.length === 0 && <span class="hint">none</span>}
          {events.map((event, index) => (
            <Sensed key={index} event={event} seats={seats} />
          ))}
        </Row>
      </dl>
    </section>
  );
}

function Row({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd data-testid={name.toLowerCase()}>{children}</dd>
    </div>
  );
}

function Values({ values }: { values: Record<string, number | string> }) {
  return Object.entries(values).map(([name, value]) => (
    <span key={name} class="value">
      <span class="hint">{name}</span> {typeof value === "number" ? figure(value) : value}{" "}
    </span>
  ));
}

function Sensed({ event: { type, other, values = {}, text }, seats }: { event: Event; seats: Seat[] }) {
  return (
    <p>
      <b>{type}</b> {other !== undefined && <Badge seats={seats} seat={other} />} <Values values={values} />
      {text && <q>{text}</q>}
    </p>
  );
}
