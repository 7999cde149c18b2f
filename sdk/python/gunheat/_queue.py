from ._abi_gen import Op
from ._block import ask
from ._events_gen import EVENT_READERS, EVENT_TYPES, Event


def event_type_number(event_type: type[Event] | str) -> int:
    for candidate, number in EVENT_TYPES.items():
        if event_type in (candidate, candidate.__name__):
            return number
    raise ValueError(f"{event_type!r} is not a type of event: use a class such as ScannedRobotEvent")


def queued_events() -> list[Event]:
    events: list[Event] = []
    while event_type := int(ask(Op.PEEK_EVENT, len(events))):
        events.append(EVENT_READERS[event_type]())
    return events
