"""What a screen may show, as plain values. All names and chat in them are harmless text."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.rules.view import View
from ropjarka_protocol.terms import Terms

from .play.chat import Line
from .states import Stage

TWIN = N_(
    "Another Ropjärka nearby uses a copy of your data folder, and the two cannot play together."
    " Give one a new folder with ROPJARKA_HOME."
)


@dataclass(frozen=True, slots=True)
class Listing:
    """A table nearby."""

    laptops: tuple[bytes, ...]  # who showed it to us
    name: str  # with its opener's, if another table has the same
    spellings: tuple[str, ...]  # all that `join` takes for it
    players: tuple[str, ...]
    terms: Terms
    under_way: bool  # it seeks a newcomer for a match that has begun
    ours: bool  # it has begun, and is waiting for us


@dataclass(frozen=True, slots=True)
class Person:
    key: bytes
    name: str
    level: str | None  # a bot's
    is_me: bool


@dataclass(frozen=True, slots=True)
class Gathering:
    """A table that we have opened or asked to join, before its first card."""

    name: str
    seats: tuple[Person | None, ...]  # the opener's first; 0 and 2 are partners if they are chosen
    terms: Terms
    partners_chosen: bool
    opened_by_me: bool
    admitted: bool
    needs_start: bool  # it is full, and waits for us to start it
    knocking: tuple[Person, ...] = ()  # those who wait for our answer


class ProposalKind(Enum):
    REMATCH = auto()
    BOT = auto()  # bots take the seats of those who are away
    NEWCOMER = auto()


@dataclass(frozen=True, slots=True)
class Proposal:
    """A way to go on, which everyone still at the table must accept."""

    kind: ProposalKind
    by: Seat
    lost: tuple[Seat, ...]
    accepted: bool  # by us
    waiting_for: tuple[Seat, ...] = ()  # known only to the proposer


@dataclass(frozen=True, slots=True)
class TableStatus:
    match: Match
    seat: Seat  # it can change at the draw
    view: View | None  # None between deals
    others: frozenset[Seat]  # the seats that other laptops run
    my_turn: bool  # a move is wanted from us now; `view.on_turn` also holds while cards are masked
    away: frozenset[Seat]
    resting: frozenset[Seat]  # a bot is playing for them
    disagreeing: frozenset[Seat]  # their program reads the same log differently: play is paused
    conceding: bool  # we concede when our seat's turn comes
    can_chat: bool
    chat: tuple[Line, ...]
    settled: bool  # the log is complete, and everyone has it
    trouble: Explained | None  # the disk is refusing; play goes on once it stops
    stopped: Explained | None  # we cannot play on here, and why
    record: Path


@dataclass(frozen=True, slots=True)
class Status:
    stage: Stage
    table: TableStatus | None  # from PLAYING on
    gathering: Gathering | None  # beside a table: the seats of a proposal, and who knocks
    proposal: Proposal | None
    listings: tuple[Listing, ...]
    notice: Explained | None  # the latest setback; each one is a new object
