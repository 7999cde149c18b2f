"""Imports a bot's entry file, and finds the bot in it."""

import importlib.util
import inspect
import os
import sys
import warnings
from types import ModuleType

from ._errors import ROOT
from ._events_gen import HANDLER_NAMES
from ._robot_gen import Robot


def load_bot(entry: str) -> type[Robot]:
    module = _import(entry)
    classes = dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
    found = [bot for bot in classes if issubclass(bot, Robot) and not bot.__module__.startswith("gunheat.")]
    # The entry file's own classes come before those that it imports, and none that is extended counts.
    found = [bot for bot in found if bot.__module__ == module.__name__] or found
    found = [bot for bot in found if not any(other is not bot and issubclass(other, bot) for other in found)]
    if len(found) > 1:
        found = [bot for bot in found if bot.__name__ == "Bot"] or found
    if not found:
        raise TypeError(f"{entry} must define its bot, as in: class Bot(Robot):")
    if len(found) > 1:
        listed = " and ".join(bot.__name__ for bot in found)
        raise TypeError(f"{entry} defines several bots, {listed}: name the one that should fight Bot")
    _check_routines(found[0])
    return found[0]


def _import(entry: str) -> ModuleType:
    # The build has already shown these.
    warnings.simplefilter("ignore", SyntaxWarning)
    folder = os.path.dirname(entry)
    folders = list(dict.fromkeys([os.path.normpath(ROOT + folder), os.path.normpath(ROOT)]))
    sys.path[:0] = folders
    _prefer_own_modules(folders)

    # By its place, since a file such as my-bot.v2.py has no name that could be imported.
    name = os.path.basename(entry).removesuffix(".py").replace(".", "_")
    if folder and "." not in folder:
        package = folder.replace("/", ".")
        name = package if name == "__init__" else f"{package}.{name}"
    if name in sys.modules:
        name = "__bot__"
    spec = importlib.util.spec_from_file_location(name, ROOT + entry)
    if not spec or not spec.loader:
        raise ImportError(f"{entry} is not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _prefer_own_modules(folders: list[str]) -> None:
    """Much of the standard library is imported already, and would hide a bot's own statistics.py or queue.py."""
    for folder in folders:
        for file in os.listdir(folder):
            name = file.removesuffix(".py")
            if name not in sys.modules or name == "gunheat" or name in sys.builtin_module_names:
                continue
            if name != file or os.path.exists(f"{folder}/{name}/__init__.py"):
                del sys.modules[name]


def _check_routines(bot: type[Robot]) -> None:
    """Refuses the mistakes that would leave a routine silently unused."""
    for name in ["run", *HANDLER_NAMES.values()]:
        routine = getattr(bot, name)
        if inspect.iscoroutinefunction(routine) or inspect.isgeneratorfunction(routine):
            raise TypeError(f"{name} must not be async or yield: calls such as ahead() block by themselves")
        java_name = name[:2] + name[2:].title().replace("_", "")
        if name != "run" and hasattr(bot, java_name) and routine is getattr(Robot, name):
            raise TypeError(f"{java_name} would never be called: in Python its name is {name}")
