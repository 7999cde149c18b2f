"""Requests to the host, through the block of memory that it shares with the bot."""

import sys
from collections.abc import Callable

from ._abi_gen import Directive, Layout, Op


def _no_host() -> None:
    raise RuntimeError("a bot runs only inside gunheat: try `gunheat fight YOUR_BOT sample/walls`")


# An ordinary Python has no host, but can still import a bot to check it or to test its helpers.
_host = sys.modules.get("_host")
_block: memoryview = _host.block if _host else memoryview(bytearray(Layout.TEXT_START + Layout.TEXT_CAPACITY))
_exchange: Callable[[], None] = _host.exchange if _host else _no_host
_text = _block[Layout.TEXT_START :]

words = _block[: Layout.TEXT_START].cast("d")

names = [""]
"""Each seat's name, and last the empty one, which is seat -1's."""

_end: int = Layout.QUEUE_START
"""The slot after the last queued request."""


class Unwind(BaseException):
    """Ends a routine. A bot can catch it, so every call raises it until the routine has ended."""


_unwinding = False

_routines: dict[int, Callable[[], object]]
_describe: Callable[[BaseException], int]


def serve(
    routines: dict[int, Callable[[], object]], describe: Callable[[BaseException], int], kind: int, droid: bool
) -> None:
    """Tells the host that the bot has loaded, and runs routines as it directs from then on.

    describe writes an error into the text, and returns its line.
    """
    global _routines, _describe
    _routines, _describe = routines, describe
    order(Op.ARG, kind)
    wait(Op.READY, droid)


def order(op: float, value: float) -> None:
    """Queues a request, always leaving room for one more."""
    global _end
    if _unwinding:
        raise Unwind
    end = _end
    words[end] = op
    try:
        words[end + 1] = value
    except TypeError:
        raise _not_a_number(value) from None
    _end = end + 2
    if end == Layout.WORDS - 4:
        flush()


def _not_a_number(value: object) -> TypeError:
    """Takes back the earlier arguments of the call that failed."""
    global _end
    while _end > Layout.QUEUE_START and words[_end - 2] == Op.ARG:
        _end -= 2
    return TypeError(f"expected a number, not {type(value).__name__}")


def flush() -> None:
    """Hands over the queued requests, so that the block shows their effect."""
    global _end
    if _end != Layout.QUEUE_START:
        words[Layout.QUEUE_LENGTH] = (_end - Layout.QUEUE_START) * 0.5
        _end = Layout.QUEUE_START
        _exchange()


def ask(op: float, value: float) -> float:
    """Makes a request now, and returns its answer."""
    order(op, value)
    flush()
    return words[Layout.ANSWER]


def wait(op: float, value: float) -> None:
    """Makes a blocking call, running the bot's routines as the host directs.

    Outside a try it calls no Python function, so a full stack cannot put host and bot out of step.
    """
    global _end, _unwinding
    if _unwinding:
        raise Unwind
    while True:
        end = _end
        words[end] = op
        try:
            words[end + 1] = value
        except TypeError:
            raise _not_a_number(value) from None
        words[Layout.QUEUE_LENGTH] = (end + 2 - Layout.QUEUE_START) * 0.5
        _end = Layout.QUEUE_START
        _exchange()
        directive = int(words[Layout.NEXT_DIRECTIVE])
        if directive == Directive.RETURN:
            return
        if directive == Directive.ABORT:
            _unwinding = True
            raise Unwind
        op, value = Op.LEAVE, 0.0
        try:
            if _routines[directive]() is True:
                value = 1.0
        except BaseException as error:
            if not _unwinding:
                op = Op.FAIL
                try:
                    value = _describe(error)
                except Exception:
                    # With no stack or memory left to describe it, the host's own words must do.
                    words[Layout.TEXT_LENGTH] = 0
        _unwinding = False


def write_text(first: object, *second: object) -> None:
    """Sets the text of the next request, which has one part or two. The host refuses one that does not fit."""
    text = str(first).replace("\n", " ") + "\n" + str(second[0]) if second else str(first)
    encoded = text.encode(errors="replace")
    words[Layout.TEXT_LENGTH] = len(encoded)
    _text[: len(encoded)] = encoded[: Layout.TEXT_CAPACITY]


def answered_bytes() -> bytes:
    """Returns the text of the last answer or event, undecoded."""
    return bytes(_text[: int(words[Layout.TEXT_LENGTH])])


def answered_text() -> str:
    return answered_bytes().decode(errors="replace")
