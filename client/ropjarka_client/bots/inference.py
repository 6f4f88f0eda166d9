"""How likely each world is, going by what the others have said and played.

Evidence only ever makes a world less likely, never impossible: people do not play like bots.
"""

import random
from collections.abc import Iterator
from functools import cache
from math import exp, prod
from typing import NamedTuple

from ropjarka_protocol.rules.auction import limit
from ropjarka_protocol.rules.cards import MARRIAGES, Card, Cards, Suit, suit_of
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.moves import GIFT_SIZE, Appoint, Ask, Bid, Pass, Play, Volunteer
from ropjarka_protocol.rules.seats import SEATS, Seat, partner_of, team_of
from ropjarka_protocol.rules.view import View

from . import playout_policy
from .card_counting import replay
from .hand_scores import HONOURS, Part
from .layout import Hands, Layout
from .linear_model import Context, Model
from .suit_features import HOLDING_TRAITS, MARRIAGE, SUIT, Holding, holding_traits
from .worlds import Odds, Worlds

HOLDING_BACK = 0.06  # the odds that a player who could declare a marriage does not
TEMPERATURE = (
    4.0  # card points: a card that looks this much worse is e times less likely to be played
)
RANDOM_SHARE = 0.1  # the share of cards that are taken to be played for no reason
POOL = 48  # worlds weighed at a time, of which a third are kept


def _cues(role: str, said: str, price: str, suit: Suit) -> list[str]:
    return [role, f"{role} suit {suit}", f"{role}: {said}", f"{role}: {price}", f"said {said}"]


EVIDENCE = Model("evidence", HOLDING_TRAITS, _cues)


class Clue(NamedTuple):
    """What is known about a hand that a seat once held, and how that hand differs from today's."""

    context: Context
    gone: Cards
    gained: Cards

    def part(self, suit: Suit, held: Holding) -> Part:
        then = (held | self.gone >> 9 * suit & SUIT) & ~(self.gained >> 9 * suit)
        return (*self.context, suit), holding_traits(then)


def clue(view: View, seat: Seat) -> Clue:
    deal = view.deal
    played = sum(1 << m.card for who, m in deal.history if who == seat and isinstance(m, Play))
    said = _said(deal, seat)
    in_play = deal.phase in (Phase.PLAY, Phase.ANSWER)
    if view.seat == deal.bidder == partner_of(seat) and view.received:
        full = (view.received & HONOURS).bit_count() == GIFT_SIZE
        gift = "gave only honours" if full else "gave other cards too"
        return Clue(("giver", said, gift), played | view.received, view.gave & ~view.received)
    if in_play and deal.bidder in (seat, partner_of(seat)):
        ours = seat == partner_of(view.seat)
        role = "our bidder" if ours else "bidder" if seat == deal.bidder else "bidder's partner"
        return Clue((role, said, f"bid {_band(deal.bid)}"), played, 0)
    return Clue(("dealt", said, _price(deal, seat)), played, 0)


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


def odds_from(view: View) -> Odds:
    """The odds of each holding, by the auction, the gifts, and the marriages not declared."""
    clues = {seat: clue(view, seat) for seat in SEATS if seat != view.seat}
    withheld = [0] * 4
    if view.deal.tricks:
        for deal, seat, move in replay(view.deal):
            if deal.may_call and isinstance(move, Play | Ask):
                withheld[seat] |= sum(MARRIAGES[suit] for suit in deal.open_suits)

    def odds(seat: Seat, suit: Suit, held: Holding) -> float:
        fitted = exp(EVIDENCE.score(*clues[seat].part(suit, held)))
        silent = held & withheld[seat] >> 9 * suit == MARRIAGE
        return fitted * HOLDING_BACK if silent else fitted

    return odds


def draws(view: View, worlds: Worlds, rng: random.Random, read_cards: bool) -> Iterator[Hands]:
    """Worlds without end. With `read_cards`, more of those that explain the cards played."""
    turns: list[list[tuple[Layout, Card]]] = [[] for _ in SEATS]
    if read_cards:
        for deal, seat, move in replay(view.deal):
            if isinstance(move, Play) and seat != view.seat:
                turns[seat].append((Layout.of(deal), move.card))

    @cache
    def likelihood(seat: Seat, hand: Cards) -> float:
        product = 1.0
        for layout, card in reversed(turns[seat]):
            hand |= 1 << card
            product *= chance_of_card(layout, hand, card)
        return product

    while not any(turns):
        yield worlds.draw(rng)
    while True:
        pool = [worlds.draw(rng) for _ in range(POOL)]
        weights = [prod(map(likelihood, SEATS, hands)) for hands in pool]
        yield from rng.choices(pool, weights, k=POOL // 3)


def chance_of_card(layout: Layout, hand: Cards, card: Card) -> float:
    """How likely a player is to choose this card, or one that plays just like it."""
    scores = playout_policy.scores(layout, hand)
    own = scores[max(c for c in scores if c <= card and suit_of(c) == suit_of(card))]
    by_policy = 1 / sum(exp((score - own) / TEMPERATURE) for score in scores.values())
    return (1 - RANDOM_SHARE) * by_policy + RANDOM_SHARE / len(scores)
