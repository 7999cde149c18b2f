"""Finds and runs what the package needs from outside Python: the gunheat binary, and the extras."""

import functools
import importlib.metadata
import importlib.util
import os
import shutil
import subprocess
from pathlib import Path

_FILE_NAME = "gunheat.exe" if os.name == "nt" else "gunheat"


class EngineError(RuntimeError):
    """The gunheat binary is missing, or its process has ended."""


def binary() -> str:
    """Returns $GUNHEAT_BINARY, or else the binary that came with this package, or else the one on the PATH."""
    found = os.environ.get("GUNHEAT_BINARY") or _installed() or shutil.which("gunheat")
    if not found:
        raise EngineError("there is no gunheat binary: install the package's wheel, or name one in GUNHEAT_BINARY")
    return found


@functools.cache
def _installed() -> str | None:
    try:
        recorded = [
            Path(file.locate()) for file in importlib.metadata.files("gunheat") or () if file.name == _FILE_NAME
        ]
    except importlib.metadata.PackageNotFoundError:
        recorded = []
    # pip install --target moves the binary after recording it.
    beside = Path(__file__).parents[2] / "bin" / _FILE_NAME
    return next((str(path.resolve()) for path in [*recorded, beside] if path.is_file()), None)


def start(*arguments: str, stderr: int | None = None) -> "subprocess.Popen[bytes]":
    """Starts the binary on pipes. Ctrl-C does not reach it, so that an interrupted notebook keeps its engine."""
    command = [binary(), *arguments]
    flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=stderr, start_new_session=True, creationflags=flags
        )
    except OSError as error:
        raise EngineError(f"cannot run {command[0]}: {error.strerror}") from error


def require(extra: str, *modules: str) -> None:
    """Names the extra to install, if one of its modules is missing."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise ModuleNotFoundError(f'this needs {module}: install the extra "gunheat[{extra}]"', name=module)
