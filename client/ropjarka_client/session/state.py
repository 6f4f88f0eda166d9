"""What a front end is given to draw. Whatever both front ends must agree on is decided here."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ropjarka_net.play.chat import Line
from ropjarka_net.state_machines import Stage
from ropjarka_net.status import (
    Gathering,
    Listing,
    Pairing,
    Person,
    Proposal,
    ProposalKind,
    Status,
    TableStatus,
)
from ropjarka_net.storage.standings import Row
from ropjarka_net.storage.summary import Summary
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Scored, Step
from ropjarka_protocol.rules.cards import Card, Cards, each
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Move, Play
from ropjarka_protocol.rules.tricks import Trick, legal_cards
from ropjarka_protocol.terms import Terms

from .command_line import CommandLine
from .guided_deal import Lesson
from .review import Review
from .settings import Settings

if TYPE_CHECKING:
    from ..bots.jobs import Hint

# The network's plain values, which the front ends get from here.
__all__ = [
    "Gathering",
    "Line",
    "Listing",
    "Pairing",
    "Person",
    "ProposalKind",
    "Row",
    "Stage",
    "Summary",
]


class Search(NamedTuple):
    target: str | None  # None for any table nearby
    to_watch: bool
    found: tuple[Listing, ...] = ()  # once there are several for the player to choose among


class PracticeKind(Enum):
    DEAL = auto()  # one from a review
    MATCH = auto()  # the rest of one in which a move was taken back
    GUIDE = auto()


class Practising(NamedTuple):
    kind: PracticeKind
    over: bool = False
    original: Scored | None = None  # how the same cards went the first time
    lesson: Lesson | None = None  # of the guide
    match_waits: bool = False  # people at our real table are waiting for us
    beside_people: bool = False  # we have a seat in a real match with others
    holds_a_match: bool = False  # one that was taken back, and that quitting would lose


class TableState(TableStatus, frozen=True, kw_only=True):
    autoplay: bool = False
    new_keys: tuple[str, ...] = ()  # names that we have known only with other keys
    hint: "Hint | None" = None  # for the move that is wanted now
    chosen_ahead: tuple[Cards, Card] | None = None  # from which hand; see `preselected`
    practice: Practising | None = None  # set if this table is only practice
    taken_back: bool = False  # a real table, resumed after a move was taken back: it does not count

    @property
    def playing(self) -> bool:
        return not (self.match.result or self.stopped or (self.practice and self.practice.over))

    @property
    def finished(self) -> bool:
        """There is a result, and the hands are opened unless someone has left."""
        if self.practice:
            return self.practice.over
        return self.match.result is not None and (self.match.turn is None or bool(self.away))

    @property
    def on_break(self) -> bool:
        return self.seat in self.resting and not self.watching

    @property
    def alone(self) -> bool:
        """With no other person at the table, nobody waits for us or learns from our speed."""
        return not self.others

    @property
    def paused(self) -> bool:
        """Against bots alone a break stops the match. Among people a bot plays for us."""
        return self.on_break and self.alone

    @property
    def attended(self) -> bool:
        """Whether a person, and not a bot, chooses our moves."""
        return not (self.autoplay or self.on_break or self.watching)

    @property
    def move_wanted(self) -> bool:
        return self._ours_to_make and not self.forced

    @property
    def forced(self) -> Move | None:
        """Our only legal card, or an answer of no marriage, if it will be made for us."""
        view = self.view
        guided = self.practice and self.practice.lesson and self.practice.lesson.move
        if guided or not (view and self.alone and self._ours_to_make):
            return None
        if view.deal.phase is Phase.ANSWER:
            return Answer(None) if view.allows(Answer(None)) else None
        return Play(next(each(view.playable))) if view.playable.bit_count() == 1 else None

    @property
    def _ours_to_make(self) -> bool:
        return self.my_turn and self.attended and not self.concedes_next

    @property
    def concedes_next(self) -> bool:
        """A concession that is agreed is written in place of our move, so none is asked for."""
        return self.conceding and not self.awaits_partner

    @property
    def preselectable(self) -> Cards:
        """The cards that could be our next, by what has been led so far."""
        view = self.view
        if not (view and self.playing and self.attended):
            return 0
        deal = view.deal
        led = deal.trick.led if deal.trick.card_from(view.seat) is None else None
        playing = deal.phase in (Phase.PLAY, Phase.ANSWER)
        return legal_cards(view.hand, led, deal.free_trump) if playing else 0

    @property
    def preselected(self) -> Card | None:
        """It lapses when we play a card, or when the lead rules it out."""
        if not (self.chosen_ahead and self.view):
            return None
        hand, card = self.chosen_ahead
        return card if hand == self.view.hand and self.preselectable >> card & 1 else None

    @property
    def waits_for_others(self) -> bool:
        """Whether a seat on another laptop is choosing a move."""
        turn = self.match.turn
        return turn is not None and turn.step is Step.MOVE and turn.seat in self.others

    @property
    def cut_off(self) -> bool:
        """When several laptops vanish at once, the fault is most likely in our own network."""
        return len(self.match.charter.laptops) > 2 and self.away == self.others

    def continues(self, before: "TableState") -> bool:
        """Whether this is still the match that was shown, or a branch that has just left it."""
        carry = self.match.charter.carry
        branched = carry and carry.branch and carry.position.match == before.match.id
        return bool(branched) or self.match.record_id == before.match.record_id

    @property
    def last_trick(self) -> tuple[tuple[str, ...], Trick] | None:
        """With the names by seat. Until a deal has a trick, it is the ninth of the deal before."""
        match = self.match
        deals = [(match.names, match.deal), *((old.names, old.deal) for old in match.sheet[-1:])]
        return next(((names, d.tricks[-1]) for names, d in deals if d and d.tricks), None)


class State(Status, frozen=True, kw_only=True):
    table: TableState | None
    command_line: CommandLine
    settings: Settings
    name: str  # the account's, until the player has given one
    terms: Terms  # of the next match that we start
    unfinished: tuple[Summary, ...] = ()  # in the lobby: the matches to go on with, newest first
    unread: int = 0  # records that are still being read, and may add to those
    replacements: tuple[Proposal, ...] = ()  # what we could propose about those who are missing
    pace: float = 0.0  # the seconds of one pause
    history: tuple[Summary, ...] | None = None  # while it is open; the latest first
    standings: Sequence[tuple[str, Sequence[Row]]] = ()  # as last counted, with their titles
    search: Search | None = None
    review: Review | None = None
    endpoints: tuple[str, ...] = ()  # what others can type to reach us; none while offline
    network_warnings: tuple[str, ...] = ()  # why we can neither find others nor be found
    lobby_warnings: tuple[str, ...] = ()  # those, and why a table nearby may not be listed
    on_command: bool = False  # still carrying out a command such as `join`: not in the lobby
    failure: Explained | None = None  # that command failed, which ends the program
    first_start: bool = False  # no match is stored, so the guided deal is offered
    busy: bool = False  # the last action is still at work

    def allows(self, action: "_Checked") -> bool:
        """Whether an action, or its class, is open: menus, key bars and help are drawn from it."""
        try:
            action.check(self)
        except Explained:
            return False
        return True

    @property
    def at_table(self) -> TableState:
        if self.table is None:
            raise Explained(N_("The match has not started."))
        return self.table

    @property
    def in_seat(self) -> TableState:
        if self.at_table.watching:
            raise Explained(N_("You are only watching."))
        return self.at_table

    @property
    def in_match(self) -> TableState:
        """In a seat of a real match."""
        if self.in_seat.practice:
            raise Explained(N_("That is not possible in practice."))
        return self.in_seat

    @property
    def name_wanted(self) -> bool:
        asked = self.command_line
        return not (self.settings.name or asked.autoplay or asked.command in ("resume", "replay"))

    @property
    def knocking(self) -> Person | None:
        """One at a time, so that a yes can mean only one person."""
        return next(iter(self.gathering.knocking), None) if self.gathering else None

    @property
    def invites_others(self) -> bool:
        """Whether others should be told how to find our table."""
        gathering = self.gathering
        if not (gathering and gathering.opened_by_me):
            return False
        return self.proposal is None or self.proposal.kind is ProposalKind.NEWCOMER

    @property
    def is_plain_rematch(self) -> bool:
        """Whether the proposal is the same match again, which is what the result's form asks."""
        asked = self.proposal
        rematch = asked and asked.kind is ProposalKind.REMATCH and asked.pairing is Pairing.SAME
        return bool(asked and rematch and not asked.lost)

    @property
    def run_is_over(self) -> bool:
        """Nothing more will happen, and nobody is expected to quit."""
        if self.command_line.command == "replay":
            return self.review is None and self.table is None
        return bool(self.table and self.table.autoplay and not self.table.playing)


class _Checked(Protocol):
    def check(self, state: State) -> None: ...
