"""Follows a battle, frame by frame."""

import dataclasses
import math
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Any, Self, get_args, get_origin, get_type_hints

from ._decode import decode, without_none
from ._errors import ApiError, BattleFailedError
from ._link import Link
from .frames import Battle, Frame, Result


@dataclasses.dataclass(frozen=True, slots=True)
class Change:
    path: tuple[str | int, ...]
    """Such as ("tanks", 1, "energy")."""
    old: Any
    """None if it has just appeared, as everything has in the first frame."""
    new: Any
    """None if it has gone."""
    frame: Frame


class Watch:
    """A battle's frames, over a socket that reconnects by itself. Iterating gives each frame once, in order.

    A frame never changes, so it may be kept. Leaving a loop keeps the place, and another loop carries on from it.
    """

    def __init__(self, link: Link, start: int, stop: int | None, seat: int | None) -> None:
        self.battle: Battle | None = None
        """The field and the seats, from the first frame on."""
        self.frame: Frame | None = None
        """The latest frame that was delivered."""
        self.result: Result | None = None
        self._link = link
        self._next = start
        self._stop = stop
        self._seat = seat
        self._undelivered: Frame | None = None
        self._listeners: list[tuple[list[str], Callable[[Change], object]]] = []

    def on_change(self, path: str, callback: Callable[[Change], object]) -> None:
        """Calls back, just before a frame is delivered, for each value at `path` that it changes.

        A path is fields and indexes between dots, with * for every index: "tanks.*.energy", "round".
        """
        steps = path.split(".")
        _check_path(steps)
        self._listeners.append((steps, callback))

    def __iter__(self) -> Iterator[Frame]:
        # If a callback raised an exception, its frame has not been given to the loop yet.
        if frame := self._undelivered:
            self._undelivered = None
            yield frame
        if self.result or self._reached_stop():
            return
        with closing(self._documents()) as documents:
            for document in documents:
                if document["seq"] != self._next:
                    raise ApiError(f"the server sent frame {document['seq']} in place of {self._next}")
                yield self._deliver(document)
                if self._reached_stop():
                    return

    def wait(self) -> Result:
        """Follows the battle to its end, with its callbacks, and returns its result."""
        for _ in self:
            pass
        if self.result is None:
            raise ValueError("the watch was closed, or reached its stop, before the battle's result")
        return self.result

    def _reached_stop(self) -> bool:
        return self._stop is not None and self._next >= self._stop

    def _query(self) -> dict[str, Any]:
        return {"from": self._next, "to": self._stop, "seat": self._seat}

    def _documents(self) -> Generator[dict[str, Any], None, None]:
        with closing(self._link.messages(self._query)) as messages:
            for message in messages:
                match message["type"]:
                    case "battle":
                        self.battle = decode(Battle, message["battle"])
                    case "frames":
                        yield from (frame for frame in message["frames"] if frame["seq"] >= self._next)
                    case "result":
                        self.result = decode(Result, message["result"])
                        return
                    case "failed":
                        raise BattleFailedError(message["reason"])

    def _deliver(self, document: dict[str, Any]) -> Frame:
        if self._seat is not None:
            # A tank cannot sense its score.
            document = {**document, "tanks": [{**tank, "score": math.nan} for tank in document["tanks"]]}
        before = self.frame
        frame = decode(Frame, document)
        self.frame = frame
        self._undelivered = frame
        self._next = frame.seq + 1
        self._link.progress()
        for steps, callback in self._listeners:
            for path, old, new in _differences(steps, (), before, frame):
                callback(Change(path, old, new, frame))
        self._undelivered = None
        return frame

    def close(self) -> None:
        """Ends the watch. Another thread may call it, to end a loop that is waiting."""
        self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _check_path(steps: list[str]) -> None:
    hint: Any = Frame
    for step in steps:
        fields = get_type_hints(hint) if dataclasses.is_dataclass(hint) else {}
        if step in fields:
            hint = without_none(fields[step])
        elif get_origin(hint) is tuple and (step == "*" or step.isdecimal()):
            hint = get_args(hint)[0]
        elif get_origin(hint) is dict:
            hint = get_args(hint)[1]
        else:
            names = ", ".join(fields) or "nothing more"
            expected = "an index or *" if get_origin(hint) is tuple else names
            raise ValueError(f"a frame has no {'.'.join(steps)}: in place of {step!r}, it has {expected}")


def _differences(
    steps: list[str], path: tuple[str | int, ...], old: Any, new: Any
) -> Iterator[tuple[tuple[str | int, ...], Any, Any]]:
    if old is new or old == new:
        return
    if not steps:
        yield path, old, new
        return
    old_parts = _parts(old)
    new_parts = _parts(new)
    for key in {**old_parts, **new_parts}:
        if steps[0] in ("*", str(key)):
            yield from _differences(steps[1:], (*path, key), old_parts.get(key), new_parts.get(key))


def _parts(value: Any) -> dict[Any, Any]:
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return dict(enumerate(value)) if isinstance(value, tuple) else value or {}
