"""Turns the server's JSON into dataclasses, by their type hints."""

import dataclasses
import functools
import re
from collections.abc import Callable
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
_Decoder = Callable[[Any], Any]


def decode(kind: type[T], document: Any) -> T:
    """Fields that `kind` does not have are ignored, and absent ones get their defaults."""
    decoded: T = _decoder(kind)(document)  # type: ignore[arg-type]
    return decoded


def camel_case(name: str) -> str:
    return re.sub(r"_(.?)", lambda match: match[1].upper(), name)


def without_none(hint: Any) -> Any:
    choices = get_args(hint)
    return choices[0] if NoneType in choices else hint


@functools.cache
def _decoder(hint: Any) -> _Decoder:
    hint = without_none(hint)
    if hint is float:
        return float
    if get_origin(hint) is tuple:
        entry = _decoder(get_args(hint)[0])
        return lambda entries: tuple(map(entry, entries))
    if get_origin(hint) is dict:
        return dict
    if not (isinstance(hint, type) and dataclasses.is_dataclass(hint)):
        return lambda value: value
    fields = [(name, camel_case(name), _decoder(kind)) for name, kind in get_type_hints(hint).items()]

    def decode_object(found: dict[str, Any]) -> Any:
        values = {name: read(found[key]) for name, key, read in fields if found.get(key) is not None}
        return hint(**values)

    return decode_object
