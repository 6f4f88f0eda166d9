"""The public state of one deal: what everyone at a real table could see."""

from enum import Enum, auto

from msgspec import Struct

from . import auction
from .cards import ALL_CARDS, HAND_SIZE, TRUMP_POINTS, Cards, Suit, bits, points
from .house import STANDARD, HouseRules
from .moves import GIFT_SIZE, Move
from .scoring import Outcome, Pair, Standing, in_all
from .seats import Seat, Team, left_of, partner_of, team_of
from .tricks import Trick, open_suits


class Phase(Enum):
    VOLUNTEER = auto()
    APPOINT = auto()
    AUCTION = auto()
    GIVE = auto()  # to the bidder
    GIVE_BACK = auto()
    PLAY = auto()
    ANSWER = auto()
    OVER = auto()


class Call(Struct, frozen=True):
    """A marriage made trump, declared by its holder or named in answer to a question."""

    seat: Seat
    suit: Suit
    asked: bool


class Deal(Struct, frozen=True):
    standing: Standing  # before this deal
    dealer: Seat
    turn: Seat  # means nothing once the deal is over
    rules: HouseRules = STANDARD
    phase: Phase = Phase.VOLUNTEER
    appointed: tuple[Seat, ...] = ()  # who bids for each team, the openers first
    bidder: Seat | None = None  # who has the highest bid
    bid: int = 0
    raised: bool = False
    trick: Trick = Trick(0)
    tricks: tuple[Trick, ...] = ()
    played: Cards = 0
    calls: tuple[Call, ...] = ()
    may_call: bool = False  # the seat on turn has just won a trick, and may still declare or ask
    claimer: Seat | None = None  # who claimed the rest; those cards are in no trick, and unplayed
    shown: Cards = 0  # the claimer's hand
    history: tuple[tuple[Seat, Move], ...] = ()
    outcome: Outcome | None = None

    @property
    def trump(self) -> Suit | None:
        return self.calls[-1].suit if self.calls else None

    @property
    def free_trump(self) -> Suit | None:
        """The suit that may be played even by someone who could follow."""
        return self.trump if self.rules.trump_freely else None

    @property
    def start(self) -> "Deal":
        """This deal before its first move."""
        return new_deal(self.standing, self.dealer, self.rules)

    @property
    def open_suits(self) -> tuple[Suit, ...]:
        return open_suits(self.played, [call.suit for call in self.calls])

    @property
    def bids(self) -> range:
        """The amounts that the seat on turn may bid, or raise to."""
        team = team_of(self.turn)
        if self.phase is Phase.AUCTION:
            over = None if self.bidder is None else self.bid
            return auction.legal_bids(self.standing, team, team == team_of(self.dealer), over)
        if self.phase is Phase.PLAY and not self.played and not self.raised:
            return auction.legal_raises(self.standing, team, self.bid)
        return range(0)

    @property
    def silent(self) -> tuple[Seat, ...]:
        """The partners who may say nothing: from their team's appointment to the auction's end."""
        if self.phase in (Phase.APPOINT, Phase.AUCTION):
            return tuple(partner_of(seat) for seat in self.appointed)
        return ()

    @property
    def card_points(self) -> Pair:
        return points(self.taken_by(0)), points(self.taken_by(1))

    @property
    def trump_points(self) -> Pair:
        won = [0, 0]
        for call in self.calls:
            won[team_of(call.seat)] += TRUMP_POINTS[call.suit]
        return won[0], won[1]

    @property
    def points(self) -> Pair:
        return in_all(self.card_points, self.trump_points)

    @property
    def tricks_won(self) -> Pair:
        second = sum(team_of(trick.winner) for trick in self.tricks)
        first = len(self.tricks) - second
        if self.claimer is None:
            return first, second
        return (first, HAND_SIZE - first) if team_of(self.claimer) else (HAND_SIZE - second, second)

    def taken_by(self, team: Team) -> Cards:
        claimed = self.claimer is not None and team_of(self.claimer) == team
        return (ALL_CARDS & ~self.played if claimed else 0) | bits(
            card for trick in self.tricks if team_of(trick.winner) == team for card in trick.cards
        )

    def hand_size(self, seat: Seat) -> int:
        if self.phase is Phase.GIVE_BACK and team_of(seat) == team_of(self.turn):
            return HAND_SIZE + (GIFT_SIZE if seat == self.bidder else -GIFT_SIZE)
        return HAND_SIZE - len(self.tricks) - (self.trick.card_from(seat) is not None)


def new_deal(standing: Standing, dealer: Seat, rules: HouseRules = STANDARD) -> Deal:
    opener = left_of(dealer)
    if rules.bidders_by_turn:
        return Deal(standing, dealer, opener, rules, Phase.AUCTION, appointed=(opener, dealer))
    return Deal(standing, dealer, opener, rules)
