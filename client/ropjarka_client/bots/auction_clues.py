"""What the auction, the gifts and the marriages not declared say about the other hands.

A clue only ever makes a holding less likely, never impossible: people do not play like bots.
"""

from typing import NamedTuple

import numpy as np

from ropjarka_protocol.rules.auction import limit
from ropjarka_protocol.rules.cards import JACK, MARRIAGES, SUITS, TEN, Cards
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.moves import GIFT_SIZE, Appoint, Ask, Bid, Pass, Play, Volunteer
from ropjarka_protocol.rules.seats import SEATS, Seat, partner_of, team_of
from ropjarka_protocol.rules.view import View

from .arrays import HOLDINGS, Floats, by_suit, count
from .card_counting import HONOURS, played_by, replay
from .fitted_tables import load

HOLDING_BACK = 0.06  # the odds that a player who could declare a marriage does not

# Each holding has two of these traits: its high cards, and its length together with its ace, ten
# and marriage halves. The table "clues" has a weight for each cue and trait.
TRAITS = 116
_SHAPES = ((HOLDINGS >> TEN) * 3 + count(HOLDINGS & MARRIAGES[0])) * 7 + count(HOLDINGS).clip(max=6)
TRAITS_OF = np.array([HOLDINGS >> JACK, 32 + _SHAPES])


class Clue(NamedTuple):
    """What is known about a hand that a seat once held, and how that hand differs from today's."""

    role: str
    said: str
    price: str
    gone: Cards
    gained: Cards = 0

    def cues(self, suit: int) -> list[str]:
        role, said = self.role, self.said
        return [
            role,
            f"{role} suit {suit}",
            f"{role}: {said}",
            f"{role}: {self.price}",
            f"said {said}",
        ]


def clue(view: View, seat: Seat) -> Clue:
    deal = view.deal
    played, said = played_by(deal, seat), _said(deal, seat)
    if view.seat == deal.bidder == partner_of(seat) and view.received:
        full = (view.received & HONOURS).bit_count() == GIFT_SIZE
        gift = "gave only honours" if full else "gave other cards too"
        return Clue("giver", said, gift, played | view.received, view.gave & ~view.received)
    if deal.phase in (Phase.PLAY, Phase.ANSWER) and deal.bidder in (seat, partner_of(seat)):
        ours = seat == partner_of(view.seat)
        role = "our bidder" if ours else "bidder" if seat == deal.bidder else "bidder's partner"
        return Clue(role, said, f"bid {_band(deal.bid)}", played)
    return Clue("dealt", said, _price(deal, seat), played)


def _said(deal: Deal, seat: Seat) -> str:
    for index, (who, move) in enumerate(deal.history[:4]):
        if who == seat and isinstance(move, Volunteer):
            return "yes" if move.willing else "no"
        if who == seat and isinstance(move, Appoint):
            offered = deal.history[index - 2][1] == Volunteer(True)
            return f"{'me' if move.seat == seat else 'you'} after {'yes' if offered else 'no'}"
    return "nothing"


def _price(deal: Deal, seat: Seat) -> str:
    price, standing_bid = "no bid", 0
    for who, move in deal.history:
        if isinstance(move, Bid):
            standing_bid = move.amount
            if who == seat:
                price = f"bid {_band(standing_bid)}"
        elif who == seat and move == Pass() and standing_bid < limit(deal.standing, team_of(seat)):
            price = f"passed {_band(standing_bid)}"
    return price


def _band(bid: int) -> int:
    return min(max(bid // 30, 3), 8) * 30


def odds_from(view: View) -> Floats:
    """The odds of each holding, by seat and suit."""
    withheld = [0] * 4
    if view.deal.tricks:
        for deal, seat, move in replay(view.deal):
            if deal.may_call and isinstance(move, Play | Ask):
                withheld[seat] |= sum(MARRIAGES[suit] for suit in deal.open_suits)
    odds, table = np.ones((len(SEATS), len(SUITS), len(HOLDINGS))), load("clues")
    for seat in SEATS:
        if seat != view.seat:
            known = clue(view, seat)
            gone, gained, silent = by_suit(np.array([known.gone, known.gained, withheld[seat]])).T
            for suit in SUITS:
                weights = sum((table[c] for c in known.cues(suit) if c in table), np.zeros(TRAITS))
                then = (HOLDINGS | gone[suit]) & ~gained[suit]
                odds[seat, suit] *= np.exp(weights[TRAITS_OF[:, then]].sum(axis=0))
                odds[seat, suit, (HOLDINGS | gone[suit]) & silent[suit] == MARRIAGES[0]] *= (
                    HOLDING_BACK
                )
    return odds
