"""The public state of a match: a pure fold over its log. At most one seat may write next."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

from .charter import Carry, Charter, Player
from .codec import encode
from .crypto.hashing import digest, number
from .crypto.masked import Masked
from .opening import Opened, open_deal
from .rules.cards import Card
from .rules.deal import Deal
from .rules.scoring import Outcome, Standing
from .rules.seats import SEATS, Seat
from .text import distinct_names
from .verdict import Result, Verdict


class Step(Enum):
    COMMIT = "commit"
    OPEN = "open"
    SHUFFLE = "shuffle"
    UNMASK = "unmask"
    MOVE = "move"  # the only step at which a player chooses
    TAKE = "take"
    RELEASE = "release"
    MIX = "mix"
    SEAL = "seal"
    REVEAL = "reveal"


class Turn(NamedTuple):
    step: Step
    seat: Seat


def round_of(step: Step) -> tuple[Turn, ...]:
    return tuple(Turn(step, seat) for seat in SEATS)


@dataclass(frozen=True, slots=True)
class Draw:
    cards: tuple[Card, ...]  # by seat; they decide nothing in a successor
    code: str  # the safety code


@dataclass(frozen=True)
class Scored:
    """A line of the score sheet."""

    deal: Deal
    outcome: Outcome
    names: tuple[str, ...]  # by seat, at the time
    cards: Masked
    revealed: tuple[tuple[int, ...], ...] = ()  # each seat's keys, as they come in

    @cached_property
    def opened(self) -> Opened | None:
        """All four hands, once all four have revealed their keys."""
        return open_deal(self.deal, self.cards, self.revealed) if len(self.revealed) == 4 else None


@dataclass(frozen=True)
class Match:
    charter: Charter
    id: bytes
    length: int  # entries so far, the charter included
    head: bytes  # the last one's hash
    chores: tuple[Turn, ...]  # what must be written before anyone's next move
    standing: Standing
    dealer: Seat
    seating: tuple[int, ...] = (0, 1, 2, 3)  # each seat's place in the charter
    has_teams: bool = False
    commitments: tuple[bytes, ...] = ()
    nonces: tuple[bytes, ...] = ()
    draw: Draw | None = None
    cards: Masked = Masked()  # noqa: RUF009 (immutable)
    deal: Deal | None = None  # from the last unmask to the last reveal
    sheet: tuple[Scored, ...] = ()  # the predecessors' deals too
    result: Result | None = None
    verdict: Verdict | None = None
    late_fault: Verdict | None = None  # after the last card: it only leaves the hands unopened

    @property
    def turn(self) -> Turn | None:
        """Who writes next, and what; None when the log is complete."""
        if self.chores:
            return self.chores[0]
        if self.deal is None or self.result is not None:
            return None
        return Turn(Step.MOVE, self.deal.turn)

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """By seat."""
        return tuple(self.charter.players[place] for place in self.seating)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """By seat: harmless to show, and all different."""
        names = _shown_names(self.charter.players)
        return tuple(names[place] for place in self.seating)

    @property
    def last_deal(self) -> bool:
        """Whether a short match ends with the deal being played."""
        return len(self.sheet) + 1 == self.charter.options.deals

    def seat_of(self, key: bytes) -> Seat | None:
        return next((s for s, player in enumerate(self.players) if player.key == key), None)

    def context(self, seat: Seat) -> bytes:
        """What ties a proof to its author and to the next entry of this log."""
        return digest("context", self.id, self.head, number(self.seating[seat]))

    def carry(self) -> Carry:
        """What a successor founded now would take over. An unscored deal is dealt again."""
        score, borgos = self.standing.score, self.standing.borgos
        dealer = self.dealer if self.has_teams else None
        return Carry(self.id, self.length, self.head, score, borgos, len(self.sheet), dealer)

    def fingerprint(self) -> bytes:
        """Peers with one head compare this, to notice programs that read the log differently."""
        turn, result, verdict = self.turn, self.result, self.verdict
        state = (
            turn and (turn.step.value, turn.seat),
            self.seating,
            self.standing.score,
            self.standing.borgos,
            self.cards.hands,
            result and (result.ending.value, result.winner),
            verdict and verdict.author,
        )
        return digest("state", self.head, encode(state))


@lru_cache(maxsize=8)
def _shown_names(players: tuple[Player, ...]) -> tuple[str, ...]:
    return distinct_names([player.name for player in players])


def begin(charter: Charter, sheet: tuple[Scored, ...] = ()) -> Match:
    carry = charter.carry
    dealer = carry.dealer if carry else None
    return Match(
        charter,
        charter.id,
        length=1,
        head=charter.id,
        chores=round_of(Step.COMMIT) + round_of(Step.OPEN),
        standing=Standing(carry.score, carry.borgos) if carry else Standing(),
        dealer=dealer or 0,
        has_teams=dealer is not None,
        sheet=sheet,
    )
