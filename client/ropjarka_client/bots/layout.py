"""The card play of a deal with all hands known, in a form that is quick to copy and to change.

Who may play what, and what beats what, come from the rules' functions or tables made by them.
"""

from functools import cache

from ropjarka_protocol.rules.cards import (
    ALL_CARDS,
    CARD_POINTS,
    MARRIAGES,
    SUIT_CARDS,
    TRUMP_POINTS,
    Card,
    Cards,
    Suit,
    marriages,
    suit_of,
)
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.house import STANDARD, HouseRules
from ropjarka_protocol.rules.moves import Ask, Declare
from ropjarka_protocol.rules.scoring import Pair
from ropjarka_protocol.rules.seats import Seat, Team, partner_of, team_of

from .card_counting import BEATERS, HALVES, best_card, voids

Hands = tuple[Cards, ...]
Result = tuple[Pair, Team | None]  # each team's points, and who took a Borgo

married = cache(marriages)  # only ever called with kings and queens, so 256 entries at most
_BORGO = (None, 0, 1, None)


class Layout:
    __slots__ = (
        "asked",
        "bidder",
        "declared",
        "hands",
        "holder",
        "lacks",
        "led",
        "live",
        "may_call",
        "place",
        "points",
        "pot",
        "rules",
        "threats",
        "trump",
        "turn",
        "uncalled",
        "won",
    )

    def __init__(self, bidder: Seat, rules: HouseRules = STANDARD) -> None:
        """The position before the first lead. `dealt` fills in the hands."""
        self.rules = rules
        self.hands = [0] * 4
        self.live = ALL_CARDS  # not yet played
        self.lacks: Hands = (0,) * 4  # the suits that each seat has failed to follow
        self.bidder = self.turn = bidder
        self.place = 0  # how many cards the trick has
        self.led: Suit | None = None
        self.holder = bidder  # of the trick so far
        self.threats: Cards = 0  # the cards that would take it over
        self.pot = 0
        self.trump: Suit | None = None
        self.uncalled = HALVES
        self.declared = False  # by the bidder, who may ask from then on
        self.may_call = False
        self.asked = False  # the seat on turn waits for its partner's answer
        self.points: Pair = (0, 0)
        self.won = 0  # one bit for each team that has a trick

    @classmethod
    def of(cls, deal: Deal) -> "Layout":
        """The public part of a deal in play."""
        self = cls(deal.tricks[0].leader if deal.tricks else deal.trick.leader, deal.rules)
        self.live = ALL_CARDS & ~deal.played
        self.lacks = tuple(voids(deal))
        self.asked = deal.phase is Phase.ANSWER
        self.turn = partner_of(deal.turn) if self.asked else deal.turn
        self.trump = deal.trump
        self.uncalled = sum(MARRIAGES[suit] for suit in deal.open_suits)
        calls = [m for s, m in deal.history if s == self.bidder and isinstance(m, Declare | Ask)]
        spent = deal.rules.own_trump_each_ask and not self.asked and calls[-1:] == [Ask()]
        self.declared = bool(calls) and not spent
        self.may_call = deal.may_call
        self.points, tricks = deal.points, deal.tricks_won
        self.won = bool(tricks[0]) + 2 * bool(tricks[1])
        if deal.trick.cards:
            self.place = len(deal.trick.cards)
            self.led = deal.trick.led
            self.holder = deal.trick.winner
            self.threats = BEATERS[deal.trump][best_card(deal)]
            self.pot = sum(CARD_POINTS[card] for card in deal.trick.cards)
        return self

    def copy(self) -> "Layout":
        new = Layout.__new__(Layout)
        new.hands, new.live, new.lacks = self.hands[:], self.live, self.lacks
        new.bidder, new.turn, new.place = self.bidder, self.turn, self.place
        new.led, new.holder, new.threats = self.led, self.holder, self.threats
        new.pot, new.trump, new.uncalled = self.pot, self.trump, self.uncalled
        new.declared, new.may_call, new.asked = self.declared, self.may_call, self.asked
        new.points, new.won, new.rules = self.points, self.won, self.rules
        return new

    def dealt(self, hands: Hands) -> "Layout":
        new = self.copy()
        new.hands = [hand & self.live for hand in hands]
        return new

    @property
    def result(self) -> Result:
        return self.points, _BORGO[self.won]

    @property
    def free_trump(self) -> Suit | None:
        return self.trump if self.rules.trump_freely else None

    @property
    def may_ask(self) -> bool:
        """For a seat that may call, and whose partner has a marriage to name."""
        return self.declared or self.turn != self.bidder

    def call(self, seat: Seat, suit: Suit) -> None:
        if self.turn == self.bidder:
            self.declared = seat == self.turn or not self.rules.own_trump_each_ask
        self.trump = suit
        self.uncalled &= ~MARRIAGES[suit]
        self.may_call, self.asked = self.rules.many_calls and seat == self.turn, False
        self._score(team_of(seat), TRUMP_POINTS[suit])

    def play(self, card: Card) -> None:
        seat, bit = self.turn, 1 << card
        self.hands[seat] ^= bit
        self.live ^= bit
        if self.led is None:
            self.led = suit_of(card)
            self.holder = seat
            self.threats = BEATERS[self.trump][card]
            self.pot = CARD_POINTS[card]
            self.may_call = False
        else:
            if self.threats & bit:
                self.holder = seat
                self.threats = BEATERS[self.trump][card]
            self.pot += CARD_POINTS[card]
            if suit_of(card) not in (self.led, self.free_trump):
                lacks = list(self.lacks)
                lacks[seat] |= SUIT_CARDS[self.led]
                self.lacks = tuple(lacks)
        if self.place < 3:
            self.place += 1
            self.turn = (seat + 1) & 3
        else:
            self.turn = self.holder
            self.won |= 1 << (self.holder & 1)
            self._score(self.holder & 1, self.pot)
            self.place = self.threats = 0
            self.led = None
            self.may_call = True

    def _score(self, team: Team, points: int) -> None:
        first, second = self.points
        self.points = (first, second + points) if team else (first + points, second)
