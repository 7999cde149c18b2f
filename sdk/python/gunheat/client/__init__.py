"""Talks to a gunheat server: uploads bots, starts battles and follows them, and reads replays."""

from . import frames
from ._client import Client
from ._errors import ApiError, BattleFailedError, BuildError
from ._replay import Replay, read_replay
from ._resources import BattleOutcome, Bot, Diagnostic, Message, Receipt, StartedBattle, Version
from ._watch import Change, Watch

__all__ = [
    "ApiError",
    "BattleFailedError",
    "BattleOutcome",
    "Bot",
    "BuildError",
    "Change",
    "Client",
    "Diagnostic",
    "Message",
    "Receipt",
    "Replay",
    "StartedBattle",
    "Version",
    "Watch",
    "frames",
    "read_replay",
]
