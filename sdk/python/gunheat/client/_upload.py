"""Makes one file of a bot."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

_MAX_UPLOAD_BYTES = 10 << 20
_MAX_UNPACKED_BYTES = 16 << 20
# The server would drop these folders, those with these marks, and hidden files. They can be large, or secret.
_CLUTTER = {"__pycache__", "node_modules"}
_TOOL_MARKS = ("CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt")


def pack(path: Path) -> tuple[str, bytes]:
    """Returns a file's name and content, or a folder's as a zip. The same folder gives the same bytes."""
    if not path.is_dir():
        _check_size(path, path.stat().st_size, _MAX_UPLOAD_BYTES)
        return path.name, path.read_bytes()
    packed, size = io.BytesIO(), 0
    with zipfile.ZipFile(packed, "w") as archive:
        for file in _files(path, path):
            size += file.stat().st_size
            _check_size(path, size, _MAX_UNPACKED_BYTES)
            entry = zipfile.ZipInfo(file.relative_to(path).as_posix())
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    _check_size(path, packed.tell(), _MAX_UPLOAD_BYTES)
    return path.resolve().name + ".zip", packed.getvalue()


def _files(folder: Path, root: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name in _CLUTTER:
            continue
        if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(root.resolve())):
            raise ValueError(f"{path} is a link that does not lead to a file inside the folder: put a copy there")
        if path.is_file():
            yield path
        elif path.is_dir() and not any((path / mark).exists() for mark in _TOOL_MARKS):
            yield from _files(path, root)


def _check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"{path} is over the limit of {limit >> 20} MiB")
