"""Packs a bot into the one file that an upload takes."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from . import _file_rules_gen as rules


def pack(path: Path) -> tuple[str, bytes]:
    """Returns a file's name and content, or a folder's as a zip. The same folder gives the same bytes."""
    if not path.is_dir():
        _check_size(path, path.stat().st_size, rules.MAX_UPLOAD_BYTES)
        return path.name, path.read_bytes()
    packed = io.BytesIO()
    size = 0
    with zipfile.ZipFile(packed, "w") as archive:
        for file in _files(path, path):
            size += file.stat().st_size
            _check_size(path, size, rules.MAX_UNPACKED_BYTES)
            entry = zipfile.ZipInfo(file.relative_to(path).as_posix())
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    _check_size(path, packed.tell(), rules.MAX_UPLOAD_BYTES)
    return path.resolve().name + ".zip", packed.getvalue()


def _files(folder: Path, root: Path) -> Iterator[Path]:
    """Skips what the server would drop anyway, since that can be large or secret."""
    for path in sorted(folder.iterdir()):
        if _is_clutter(path.name):
            continue
        if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(root.resolve())):
            raise ValueError(f"{path} is a link that does not lead to a file inside the folder: put a copy there")
        if path.is_file():
            yield path
        elif path.is_dir() and not _is_tool_folder(path):
            yield from _files(path, root)


def _is_clutter(name: str) -> bool:
    name = name.lower()
    return name.startswith(".") or name in rules.CLUTTER_NAMES or name.endswith(tuple(rules.CLUTTER_ENDINGS))


def _is_tool_folder(folder: Path) -> bool:
    if any((folder / mark).exists() for mark in rules.TOOL_FOLDER_MARKS):
        return True
    project_files = (name for name, output in rules.OUTPUT_FOLDERS.items() if output == folder.name)
    return any((folder.parent / name).exists() for name in project_files)


def _check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"{path} is over the limit of {limit >> 20} MiB")
