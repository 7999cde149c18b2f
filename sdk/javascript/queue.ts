import { Op } from "./abi.gen";
import { ask } from "./block";
import { type AnyEvent, eventClasses, eventTypes } from "./events.gen";

/** A type of event, by the name of its class. */
export type EventType = keyof typeof eventTypes;

export function eventTypeNumber(type: EventType): number {
  if (!Object.hasOwn(eventTypes, type)) {
    throw new RangeError(`"${type}" is not a type of event: use a name such as "ScannedRobotEvent"`);
  }
  return eventTypes[type];
}

export function queuedEvents(): AnyEvent[] {
  const events: AnyEvent[] = [];
  for (let type = ask(Op.PeekEvent, 0); type !== 0; type = ask(Op.PeekEvent, events.length)) {
    events.push(new eventClasses[type]());
  }
  return events;
}
