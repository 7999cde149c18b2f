# Code generated from watch.schema.json by `go generate ./scripts/schema`. DO NOT EDIT.
# ruff: noqa: E501
# fmt: off
"""The types of the watch socket. Positions are from the bottom-left corner, and angles are degrees clockwise from up."""

from __future__ import annotations

import dataclasses
from typing import Literal


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Battle:
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    width: int
    height: int
    rounds: int
    pace: int
    """Ticks a second; 0 for as fast as the worker can play."""
    seats: tuple[Seat, ...]
    frames: int
    """How many frames existed when this was sent. A late joiner can reconnect from near it to be live."""
    catching_up: bool = False
    """After a failure in the server, a worker is playing the battle again from its start. New frames come once it has caught up."""
    caught_up: int = 0
    """While catchingUp, the percentage of the way that it has come."""
    fog: bool = False
    """It is a radar-only room's, so a round's frames come only once it is over."""
    id: str = ""
    """Only for the user who started the battle, and who may cancel it."""
    place: int = 0
    """A queued battle's place in the queue, from 1."""
    replay_problem: str = ""
    """Why a battle that is done has no frames to show. Its result stands."""
    replay_will_retry: bool = False
    """The replayProblem is a passing one: ask again in a few seconds."""
    takes_messages: bool = False
    """Owners can send their bots messages now."""
    visibility: Literal["public", "unlisted", "private"] | None = None


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class BattleAccount:
    dealt: Damage
    taken: Damage
    spent: float
    gained: float
    kills: int
    """How many tanks it ended, teammates included."""
    deaths: int


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class BattleMessage:
    type: Literal["battle"]
    battle: Battle


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class BotResult:
    name: str
    rank: int
    """From 1, by total score. In a tie the later seat ranks better, as in Robocode."""
    firsts: int
    seconds: int
    thirds: int
    shots: int
    """Bullets fired before each round was decided."""
    hits: int
    """Those of them that hit an enemy."""
    skipped_ticks: int
    faults: tuple[Fault, ...]
    score: Score
    account: BattleAccount | None = None
    """Left out of lists of battles, and of results stored before 0.2.0."""
    fuel: FuelUse | None = None
    """Only for those who may see the bot's log."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Bullet:
    seat: int
    """The seat that fired it."""
    id: int
    """Counts that seat's bullets from 1 in each round."""
    x: float
    y: float
    heading: float
    power: float


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Colors:
    body: str = ""
    bullet: str = ""
    gun: str = ""
    radar: str = ""
    scan: str = ""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Damage:
    bullets: float = 0.0
    fault: float = 0.0
    """The penalty for a crash, or for running out of fuel."""
    leader: float = 0.0
    """The penalty for the death of the team's leader."""
    rams: float = 0.0
    """Both tanks take it, and the one at fault deals it."""
    walls: float = 0.0
    zap: float = 0.0
    """The penalty for inactivity."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Death:
    tick: int
    cause: Literal["bullet", "ram", "zap", "fault"]
    """fault: its bot ran out of fuel."""
    by: int | None = None
    """The seat whose bullet or ram it was."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    type: str
    """The event's name in the bot API, such as ScannedRobot."""
    other: int | None = None
    """The other seat involved."""
    text: str = ""
    """A team message."""
    values: dict[str, float] = dataclasses.field(default_factory=dict)
    """Such as bearing, distance and energy."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class FailedMessage:
    type: Literal["failed"]
    reason: str


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Fault:
    round: int
    tick: int
    kind: Literal["handler", "crash", "fuel"]
    """handler: the bot carries on. crash: its tank is disabled for the round. fuel: it is put out of the round."""
    message: str
    """It begins with the file and line, if they are known."""
    column: int = 0
    file: str = ""
    line: int = 0


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    seq: int
    """Counts the battle's frames from 0, without gaps."""
    round: int
    """Counts from 0."""
    tick: int
    """Counts from 1 in each round."""
    tanks: tuple[Tank, ...]
    """Every tank, dead ones too, in seat order."""
    bullets: tuple[Bullet, ...]
    decided: bool = False
    """The round has its winner; scores no longer change."""
    impacts: tuple[Impact, ...] = ()
    """What visibly happened during this tick."""
    private: tuple[Private, ...] = ()
    """Only for the seats that the receiver may see inside."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class FramesMessage:
    type: Literal["frames"]
    frames: tuple[Frame, ...]


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class FuelUse:
    mean: int
    """Fuel a tick, over the ticks in which its tank was in play. Loading is not counted."""
    peak: int
    """The most in one tick."""
    ran_dry: RanDry | None = None
    """The first time that it skipped a tick, and then finished its work."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Impact:
    type: Literal["shot", "bulletHitTank", "bulletHitBullet", "bulletHitWall", "tankHitWall", "tankHitTank", "death"]
    seat: int
    """The seat that fired, drove or died."""
    x: float
    y: float
    other: int | None = None
    """The seat whose tank or bullet was hit."""
    power: float = 0.0
    """The bullet's power."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Orders:
    ahead: float | None = None
    """Negative is backwards."""
    fire: float | None = None
    """The power of a shot that the gun was cool enough to take."""
    max_turn_rate: float | None = None
    max_velocity: float | None = None
    scan: bool = False
    turn: float | None = None
    turn_gun: float | None = None
    turn_radar: float | None = None


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Private:
    seat: int
    fuel: int
    """Fuel used."""
    debug: dict[str, str] = dataclasses.field(default_factory=dict)
    """The named values that the bot shows."""
    events: tuple[Event, ...] = ()
    """What the tank sensed."""
    faults: tuple[Fault, ...] = ()
    log: str = ""
    """What the bot printed."""
    orders: Orders | None = None
    """What the bot told its tank to do next, if anything new."""
    paint: tuple[Shape, ...] = ()
    skipped: bool = False
    """The bot ran out of fuel, and misses the next tick."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class RanDry:
    round: int
    tick: int
    """When the work began."""
    needed: int
    """What the work cost."""
    short: int
    """How much more that was than the bank held."""
    message: str
    """It begins with the file and line, if they are known."""
    file: str = ""
    line: int = 0


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    seed: int
    hash: str
    """Covers what happened on the field, not names, languages or fuel."""
    ticks: int
    """Ticks played in all rounds, which is the number of frames."""
    rounds: tuple[RoundResult, ...]
    bots: tuple[BotResult, ...]
    """In seat order."""
    versions: Versions
    teams: tuple[TeamResult, ...] = ()
    """In a team battle, every side in seat order; a lone bot is a side of one."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class ResultMessage:
    type: Literal["result"]
    result: Result


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class RoundAccount:
    energy: float
    """What it had left. A dead tank has 0."""
    dealt: Damage
    """What its bullets and rams took from other tanks, teammates included."""
    taken: Damage
    spent: float
    """The energy that it fired."""
    gained: float
    """The energy that its hits brought back."""
    death: Death | None = None


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class RoundResult:
    decided_at: int
    """The tick on which at most one side was left. The round runs 150 more."""
    winners: tuple[int, ...]
    """The seats alive on that tick."""
    accounts: tuple[RoundAccount, ...] = ()
    """In seat order. Only the first rounds have them, up to 1,000 accounts in all."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    total: float
    survival: float
    last_survivor: float
    bullet_damage: float
    bullet_bonus: float
    ram_damage: float
    ram_bonus: float


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Seat:
    name: str
    """Distinct within the battle."""
    bot: str
    """The bot's id, owner/name."""
    language: str
    deleted: bool = False
    """The bot has been deleted, or the driver has left the server."""
    driver: bool = False
    """A person steers this tank, so it has no bot or language."""
    mine: bool = False
    """The receiver owns this bot."""
    open: bool = False
    """The receiver gets this seat's private parts: it is theirs, or a teammate's."""
    team: int = 0
    """From 1, with gaps where a room left a team empty; absent for a bot that fights alone."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    type: Literal["line", "circle", "rect", "arc", "text"]
    color: str
    """#rrggbbaa"""
    at: tuple[float, ...]
    """line: x1, y1, x2, y2. circle: x, y, radius. rect: left, bottom, width, height. arc: x, y, radius, start, extent. text: x, y."""
    filled: bool = False
    text: str = ""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Tank:
    state: Literal["active", "hitWall", "hitTank", "dead"]
    x: float
    y: float
    heading: float
    gun_heading: float
    radar_heading: float
    radar_sweep: float
    """The signed angle swept this tick, ending at radarHeading."""
    velocity: float
    energy: float
    gun_heat: float
    score: float
    """The battle's total so far, this round included."""
    colors: Colors = dataclasses.field(default_factory=lambda: Colors())
    droid: bool = False
    """A droid has no radar."""
    sentry_border: int = 0
    """Only a border sentry has this: how far from the walls it may drive and do harm."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class TeamResult:
    seats: tuple[int, ...]
    """Leader first."""
    rank: int
    firsts: int
    score: Score


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class TrimmedMessage:
    type: Literal["trimmed"]
    first: int
    """The oldest frame that is still to be had. Reconnect from there not to wait."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Versions:
    rules: int
    abi: int
    fuel: int
    """The version of all that decides the fuel that a bot uses: the prices, the interpreters and their SDKs."""
