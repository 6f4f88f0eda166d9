"""The public state of a match: a pure fold over its log. At most one seat may write next."""

from collections.abc import Collection
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .charter import Charter, Position
from .codec import encode
from .crypto.hashing import digest, number
from .crypto.masked import Masked
from .players import Player, with_runners
from .revealed_deal import Opened, open_deal
from .rules.cards import Card
from .rules.deal import Deal
from .rules.house import HouseRules
from .rules.scoring import Outcome, Standing
from .rules.seats import SEATS, Seat
from .text import distinct_names
from .verdict import Result, Verdict


class Step(Enum):
    COMMIT = "commit"
    OPEN = "open"
    SHUFFLE = "shuffle"
    SPLIT = "split"
    UNMASK = "unmask"
    MOVE = "move"  # the only step at which a player chooses
    TAKE = "take"
    RELEASE = "release"
    MIX = "mix"
    SEAL = "seal"
    REVEAL = "reveal"
    SHARE = "share"  # a lost seat's key shares go to its stand-in


class Turn(NamedTuple):
    step: Step
    seat: Seat


def round_of(step: Step) -> tuple[Turn, ...]:
    return tuple(Turn(step, seat) for seat in SEATS)


class Draw(Struct, frozen=True):
    cards: tuple[Card, ...]  # by seat; they decide nothing in a successor
    code: str  # the safety code


class Scored(Struct, frozen=True, dict=True):
    """A line of the score sheet."""

    deal: Deal
    outcome: Outcome
    names: tuple[str, ...]  # by seat, at the time
    players: tuple[Player, ...]  # by seat, when it was scored: a stand-in is a bot here
    cards: Masked
    revealed: tuple[tuple[int, ...], ...] = ()  # each seat's keys, as they come in

    @cached_property
    def opened(self) -> Opened | None:
        """All four hands, once all four have revealed their keys."""
        return open_deal(self.deal, self.cards, self.revealed) if len(self.revealed) == 4 else None


class Match(Struct, frozen=True, dict=True):
    charter: Charter
    id: bytes
    length: int  # entries so far, the charter included
    head: bytes  # the last one's hash
    chores: tuple[Turn, ...]  # what must be written before anyone's next move
    standing: Standing
    dealer: Seat
    record_id: bytes  # the id of the first charter, or of the latest branch's
    latest: tuple[bytes, ...]  # by seat: the hash of its last entry, or the match id
    is_branch: bool = False
    away: frozenset[Seat] = frozenset()  # people who are stood in for until they ask to return
    stood_in: frozenset[Seat] = frozenset()  # in this deal: those, and any who wait for the next
    dealt_to: tuple[Player, ...] = ()  # by seat, as the players were when this deal began
    former_laptops: tuple[frozenset[bytes], ...] = ()  # they count until a newcomer has drawn
    endorsed: frozenset[bytes] = frozenset()  # the laptops that have signed the result
    draw_due: bool = True  # before the next deal
    seating: tuple[int, ...] = (0, 1, 2, 3)  # each seat's place in the charter
    has_teams: bool = False
    draw_id: bytes = b""  # the match id under which the draw began
    commitments: tuple[bytes, ...] = ()
    nonces: tuple[bytes, ...] = ()
    draw: Draw | None = None
    cards: Masked = Masked()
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
    def holders(self) -> tuple[Player, ...]:
        """By seat: who has the right to it."""
        return _seated(self.charter, self.seating, frozenset(), "")

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """By seat, with the laptop that runs it now. A person who is stood in for is a bot here."""
        return _seated(self.charter, self.seating, self.stood_in, self.stand_in_level)

    @property
    def stand_in_level(self) -> str:
        return self.charter.carry.level if self.charter.carry else ""

    @property
    def laptops(self) -> tuple[bytes, ...]:
        """All that have a right to a seat."""
        return self.charter.laptops

    @cached_property
    def present(self) -> tuple[bytes, ...]:
        """The laptops that run a seat now."""
        return tuple(player.key for player in self.players if not player.is_bot)

    @property
    def rules(self) -> HouseRules:
        return self.charter.terms.rules

    @property
    def playable(self) -> bool:
        """False in a log of version 1, which we read but go on with only through a successor."""
        return self.charter.procedure.agreement

    @property
    def counts(self) -> bool:
        """Whether there is a result that the laptops that have not signed it cannot outvote."""
        return self.result is not None and (
            not self.playable or self.share_of(self.endorsed) >= 0.5
        )

    @property
    def final(self) -> bool:
        """Whether there is a result that nothing can change."""
        return self.result is not None and self.share_of(self.endorsed) > 0.5

    def share_of(self, keys: Collection[bytes]) -> float:
        """Of the laptops. While a newcomer arrives: the less of the old and the new share."""
        electorates = frozenset(self.laptops), *self.former_laptops
        return min(len(laptops.intersection(keys)) / len(laptops) for laptops in electorates)

    def signer(self, place: int) -> bytes:
        """The key that signs this author's entries."""
        player = self.players[self.seating.index(place)]
        return player.run_by if self.charter.procedure.bots_by_rule else player.key

    def next_deal(self) -> "Match":
        """An empty table. Whoever has come back takes their seat, and a newcomer draws first."""
        match = replace(self, deal=None, cards=Masked(), stood_in=self.away)
        if self.draw_due:
            chores = round_of(Step.COMMIT) + round_of(Step.OPEN)
            return replace(
                match, chores=chores, draw_id=self.id, commitments=(), nonces=(), draw=None
            )
        splits = round_of(Step.SPLIT) if self.charter.procedure.key_shares else ()
        chores = round_of(Step.SHUFFLE) + splits + round_of(Step.UNMASK)
        return replace(match, chores=chores, dealt_to=match.players)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """By seat: harmless to show, and all different."""
        names = _shown_names(self.charter.players)
        return tuple(names[place] for place in self.seating)

    @property
    def last_deal(self) -> bool:
        """Whether a short match ends with the deal being played."""
        return len(self.sheet) + 1 == self.charter.terms.deals

    def seat_of(self, key: bytes) -> Seat | None:
        return next((s for s, player in enumerate(self.players) if player.key == key), None)

    def context(self, seat: Seat) -> bytes:
        """What ties a proof to its author and to the next entry of this log."""
        return digest("context", self.id, self.head, number(self.seating[seat]))

    def position(self) -> Position:
        """Where a successor signed now would take over."""
        score, borgos = self.standing.score, self.standing.borgos
        dealer = self.dealer if self.has_teams else None
        return Position(self.id, self.length, self.head, score, borgos, len(self.sheet), dealer)

    def fingerprint(self) -> bytes:
        """Peers with one head compare this, to notice programs that read the log differently."""
        turn, result, verdict = self.turn, self.result, self.verdict
        state = (
            turn and (turn.step.value, turn.seat),
            self.seating,
            sorted(self.stood_in),
            self.standing.score,
            self.standing.borgos,
            self.cards.hands,
            result and (result.ending.value, result.winner),
            verdict and verdict.author,
        )
        return digest("state", self.head, encode(state))


@lru_cache(maxsize=32)
def _seated(
    charter: Charter, seating: tuple[int, ...], stood_in: frozenset[Seat], level: str
) -> tuple[Player, ...]:
    players = tuple(charter.players[place] for place in seating)
    return with_runners(players, stood_in, level) if charter.procedure.bots_by_rule else players


@lru_cache(maxsize=8)
def _shown_names(players: tuple[Player, ...]) -> tuple[str, ...]:
    return distinct_names([player.name for player in players])


def begin(charter: Charter, sheet: tuple[Scored, ...] = ()) -> Match:
    carry = charter.carry.position if charter.carry else None
    dealer = carry.dealer if carry else None
    return Match(
        charter,
        charter.id,
        length=1,
        head=charter.id,
        chores=round_of(Step.COMMIT) + round_of(Step.OPEN),
        standing=Standing(carry.score, carry.borgos) if carry else Standing(),
        dealer=dealer or 0,
        record_id=charter.id,
        draw_id=charter.id,
        latest=(charter.id,) * len(SEATS),
        has_teams=dealer is not None,
        sheet=sheet,
    )
