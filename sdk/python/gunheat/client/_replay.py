"""Reads a replay into columns."""

import json
import os
import subprocess
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._native import require, start
from ._decode import camel_case, decode
from .frames import Result

if TYPE_CHECKING:
    from numpy.typing import NDArray

_TEXT_COLUMNS = {"state", "type"}
_INTEGER_COLUMNS = {"seq", "round", "tick", "seat", "id", "other"}
_COLUMNS = {
    "tanks": "seat state x y heading gun_heading radar_heading radar_sweep velocity energy gun_heat score",
    "bullets": "seat id x y heading power",
    "impacts": "type seat other x y power",
}


@dataclass(frozen=True)
class Replay:
    """Three tables, each a dict of equally long arrays as pandas.DataFrame takes it.

    A row has its frame's `seq`, `round`, `tick` and `decided`, and then the fields of a Tank, Bullet or Impact.
    An impact's `other` is -1 if it has none.
    """

    result: Result
    tanks: "dict[str, NDArray[Any]]"
    bullets: "dict[str, NDArray[Any]]"
    impacts: "dict[str, NDArray[Any]]"


def read_replay(path: str | os.PathLike[str]) -> Replay:
    """Has the engine play a replay, which verifies it. A file that it refuses is a ValueError."""
    require("data", "numpy")
    import numpy as np

    result = decode(Result, json.loads(b"".join(_printed(path, "--json"))))
    tables = {name: _Table(f"seq round tick decided {columns}".split()) for name, columns in _COLUMNS.items()}
    for line in _printed(path, "--frames"):
        frame = json.loads(line)
        when = {"seq": frame["seq"], "round": frame["round"], "tick": frame["tick"], "decided": "decided" in frame}
        for name, table in tables.items():
            for index, entry in enumerate(frame.get(name, ())):
                table.add({"seat": index, "other": -1, "power": 0, **when, **entry})
    arrays: dict[str, dict[str, NDArray[Any]]] = {
        name: {key: np.array(column, _dtype(key)) for key, column in table.columns.items()}
        for name, table in tables.items()
    }
    return Replay(result, **arrays)


def _dtype(column: str) -> type:
    if column in _TEXT_COLUMNS:
        return str
    if column in _INTEGER_COLUMNS:
        return int
    return bool if column == "decided" else float


class _Table:
    """Holds numbers unboxed, since a long battle has millions."""

    def __init__(self, names: list[str]) -> None:
        self.columns: dict[str, Any] = {name: [] if name in _TEXT_COLUMNS else array("d") for name in names}
        self._sinks = [(camel_case(name), column.append) for name, column in self.columns.items()]

    def add(self, row: dict[str, Any]) -> None:
        for key, append in self._sinks:
            append(row[key])


def _printed(path: str | os.PathLike[str], flag: str) -> Iterator[bytes]:
    with start("replay", flag, "--", os.fspath(path), stderr=subprocess.PIPE) as process:
        assert process.stdout and process.stderr
        yield from process.stdout
        complaint = process.stderr.read().decode(errors="replace")
    if process.returncode != 0:
        raise ValueError(complaint.strip().removeprefix("gunheat: "))
