"""The API's answers. Fields that a later server adds are ignored."""

from dataclasses import dataclass
from typing import Any, Literal

from .frames import Result


@dataclass(frozen=True, slots=True, kw_only=True)
class Diagnostic:
    file: str
    line: int
    """From 1; 0 when it concerns the whole file."""
    column: int
    severity: Literal["error", "warning"]
    message: str
    robots: str = ""
    """The Java robots to choose from, with spaces between them, if one must be chosen."""
    source: str = ""
    """The line's text. Of a long line, the part around the column."""
    source_offset: int = 0
    """How many characters of the line come before `source`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Version:
    number: int
    state: Literal["building", "ready", "failed"]
    language: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    practice: bool = False
    """It was uploaded for practice, and its owner has never chosen it to fight."""
    robot: str = ""
    """The Java robot that the upload chose, if it did."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Bot:
    id: str
    """owner/name, which is how a battle names it."""
    key: str = ""
    """Stays the same when the bot or its owner gets a new name."""
    name: str
    version: Version
    """The newest upload."""
    active: Version | None = None
    """The version that fights."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StartedBattle:
    id: str
    watch_token: str
    watch_url: str


@dataclass(frozen=True, slots=True, kw_only=True)
class BattleOutcome:
    id: str
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    bots: tuple[str, ...] = ()
    deleted_seats: tuple[int, ...] = ()
    """The seats whose bot has been deleted, or whose driver has left the server."""
    watch_token: str | None = None
    place: int | None = None
    """A queued battle's place in the queue, from 1."""
    result: Result | None = None
    failure: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Message:
    """An entry of the mailbox. Which fields it has depends on its type: result, failed, build, message or another."""

    seq: int
    type: str
    at: str
    battle: str | None = None
    reason: str | None = None
    bot: str | None = None
    version: int | None = None
    state: str | None = None
    ladder: str | None = None
    comparison: str | None = None
    tournament: str | None = None
    title: str | None = None
    rivals: list[str] | None = None
    place: int | None = None
    tied: bool = False
    of: int | None = None
    wins: int = 0
    draws: int = 0
    losses: int = 0
    until: str | None = None
    verdict: str | None = None
    seat: int | None = None
    text: str | None = None
    data: Any = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    id: str
    seat: int
    frame: int
    """The seq of the frame with which the message is stored."""
