"""What a screen may show, as plain values. All names and chat in them are harmless text."""

from enum import Enum, auto
from pathlib import Path

from msgspec import Struct

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.rules.view import View
from ropjarka_protocol.succession import DealFate
from ropjarka_protocol.terms import Terms

from .play.chat import Line
from .state_machines import Stage

TWIN = N_(
    "Another Ropjärka nearby uses a copy of your data folder, and the two cannot play together."
    " Give one a new folder with ROPJARKA_HOME."
)


class Listing(Struct, frozen=True):
    """A table nearby."""

    laptops: tuple[bytes, ...]  # who showed it to us
    name: str  # with its opener's, if another table has the same
    spellings: tuple[str, ...]  # all that `join` takes for it
    players: tuple[str, ...]
    terms: Terms
    under_way: bool  # its match has begun
    ours: bool  # it has begun, and is waiting for us
    has_seat: bool = True  # for us to ask for
    watchable: bool = False


class Person(Struct, frozen=True):
    key: bytes  # what the engine's methods know them by
    name: str
    level: str | None  # a bot's
    is_me: bool
    agrees: bool = True  # False for a guest who has not yet accepted changed terms


class Gathering(Struct, frozen=True):
    """A table that we have opened or asked to join, before its first card."""

    name: str
    seats: tuple[Person | None, ...]  # the opener's first; 0 and 2 are partners if they are chosen
    terms: Terms
    partners_chosen: bool = False
    opened_by_me: bool = False
    admitted: bool = False
    needs_start: bool = False  # it is full, and waits for us to start it
    knocking: tuple[Person, ...] = ()  # those who wait for our answer
    terms_changed: bool = False  # since we sat down: we sign nothing until we answer yes
    branch: bool = False  # it continues a match with too few of its people for the result to count
    to_watch: bool = False  # we have asked to watch, not for a seat


class ProposalKind(Enum):
    REMATCH = auto()
    BOT = auto()  # bots play for those who are away
    NEWCOMER = auto()


class Pairing(Enum):
    """The partners of the next match."""

    SAME = "same"
    DRAW = "draw"
    NEXT = "next"  # of the three pairings


class Sitter(Struct, frozen=True):
    name: str
    level: str | None  # of the bot, or of the stand-in that plays for this person
    run_by: str | None  # whose laptop plays it, once there are teams


class Proposal(Struct, frozen=True):
    """A way to go on, which everyone still at the table must accept."""

    kind: ProposalKind
    by: Seat
    lost: tuple[Seat, ...]
    accepted: bool  # by us
    waiting_for: tuple[Seat, ...] = ()
    id: bytes = b""
    seats: tuple[Sitter | None, ...] = ()  # who will sit where; None while a newcomer is sought
    terms: Terms = Terms()
    fate: DealFate | None = None  # of the deal in play
    branch: bool = False  # too few are here to bind the rest, so the result will not count
    idle: bool = False  # a lost player is connected, but has not moved for two minutes
    pairing: Pairing | None = None


Seats = frozenset[Seat]


class TableStatus(Struct, frozen=True):
    match: Match
    seat: Seat  # it can change at the draw; 0 for a watcher
    view: View | None  # None between deals; with no hand for a watcher, or while stood in for
    others: Seats = frozenset()  # the seats that other laptops run, or that other people hold
    my_turn: bool = False  # a move is wanted now; `view.on_turn` also holds while cards are masked
    away: Seats = frozenset()  # play waits for their laptop
    gone: Seats = frozenset()  # people who are not here, whether or not play waits for them
    resting: Seats = frozenset()  # a bot on their own laptop is playing for them
    disagreeing: Seats = frozenset()  # their program reads the same log differently: play is paused
    stood_in: Seats = frozenset()  # a bot on another laptop plays their hand
    returning: Seats = frozenset()  # of those, who get their seat at the next deal
    idle: Seats = frozenset()  # another player who has not moved for two minutes
    disk_full: Seats = frozenset()  # other players whose disk is refusing
    seeking: Seats = frozenset()  # other players who are looking for a newcomer
    voting: bool = False  # play is paused until a change of charter has been signed
    conceding: bool = False  # we concede when this laptop's turn comes
    awaits_partner: bool = False  # but our partner has not agreed yet
    partner_concedes: bool = False  # and waits for our answer
    branched: Seats = frozenset()  # they are playing on in a branch of their own
    shared_with: tuple[str, ...] = ()  # we are in a branch, and could go back to these people
    watchers: tuple[Person, ...] = ()
    knocking: tuple[Person, ...] = ()  # they ask to watch
    watching: bool = False  # we are a watcher
    seat_offered: str | None = None  # by whom, to us as a watcher
    can_chat: bool = False
    chat: tuple[Line, ...] = ()
    settled: bool = False  # the log is complete, and everyone has it
    trouble: Explained | None = None  # our disk is refusing; play goes on once it stops
    stopped: Explained | None = None  # we cannot play on here, and why
    record: Path | None = None  # a watcher stores none


class Status(Struct, frozen=True):
    stage: Stage
    table: TableStatus | None  # from PLAYING on, and when WATCHING
    gathering: Gathering | None  # beside a table: the seats being filled, and who asks for one
    proposal: Proposal | None
    possible: frozenset[ProposalKind]  # what we could propose now
    listings: tuple[Listing, ...]
    notice: Explained | None  # the latest setback; each one is a new object
