"""What a partner expects. A bot departs from the card customs only for a clear gain."""

from collections.abc import Callable, Collection

from ropjarka_protocol.rules.cards import (
    CARD_POINTS,
    MARRIAGES,
    TRUMP_POINTS,
    Card,
    Cards,
    marriages,
    suit_of,
)
from ropjarka_protocol.rules.seats import partner_of
from ropjarka_protocol.rules.view import View

from .card_counting import (
    ACES,
    HONOURS,
    can_spare,
    is_top,
    settles_trick,
    takes_over,
    uncalled_marriages,
)

LIKELY_CARD_POINTS = 110


def doubtful_cards(view: View, cards: Collection[Card]) -> set[Card]:
    """The cards that would surprise a partner. Never all of them."""
    proper = list(cards)
    customs: tuple[Callable[[View, list[Card]], list[Card]], ...] = (
        _keep_marriages,
        _win_the_first_trick,
        _lead_from_the_top,
        _throw_no_points,
        _feed_partner,
    )
    for custom in customs:
        proper = custom(view, proper) or proper
    return set(cards).difference(proper)


def _keep_marriages(view: View, cards: list[Card]) -> list[Card]:
    return [card for card in cards if not uncalled_marriages(view) >> card & 1]


def _win_the_first_trick(view: View, cards: list[Card]) -> list[Card]:
    if view.deal.played or not uncalled_marriages(view):
        return cards
    return [card for card in cards if is_top(view, card)]


def _lead_from_the_top(view: View, cards: list[Card]) -> list[Card]:
    """Not a loser from a suit in which the hand has a winner that nobody can trump."""
    if view.deal.trick.cards:
        return cards
    won = {suit_of(card) for card in cards if is_top(view, card)}
    if view.deal.trump is not None:
        won &= {view.deal.trump}
    return [card for card in cards if is_top(view, card) or suit_of(card) not in won]


def _throw_no_points(view: View, cards: list[Card]) -> list[Card]:
    trick = view.deal.trick
    if not trick.cards or trick.winner == partner_of(view.seat):
        return cards
    losers = [card for card in cards if not takes_over(view, card)]
    if not losers or not settles_trick(view, losers[0]):
        return cards
    cheapest = min(CARD_POINTS[card] for card in losers)
    return [card for card in cards if card not in losers or CARD_POINTS[card] == cheapest]


def _feed_partner(view: View, cards: list[Card]) -> list[Card]:
    trick = view.deal.trick
    if not trick.cards or trick.winner != partner_of(view.seat):
        return cards
    losers = [card for card in cards if not takes_over(view, card)]
    if not losers or not settles_trick(view, losers[0]):
        return cards
    most = max((CARD_POINTS[card] for card in losers if can_spare(view, card)), default=0)
    needs_lead = bool(uncalled_marriages(view))
    return [card for card in cards if (CARD_POINTS[card] >= most if card in losers else needs_lead)]


def customary_gifts(view: View, gifts: list[Cards]) -> list[Cards]:
    """Those of the gifts that a partner can count on. Never none of them."""
    if view.seat == view.deal.bidder:
        return [gift for gift in gifts if _keeps_what_it_needs(view, gift)] or gifts

    def expected(gift: Cards) -> tuple[int, int]:
        split = sum((gift & MARRIAGES[suit]).bit_count() == 1 for suit in marriages(view.hand))
        return (gift & HONOURS).bit_count(), -split

    most = max(map(expected, gifts))
    return [gift for gift in gifts if expected(gift) == most]


def _keeps_what_it_needs(view: View, gift: Cards) -> bool:
    """Whether a bidder who gives these back still has its marriages for the bid, and an ace."""
    if view.hand & ACES and not view.hand & ACES & ~gift:
        return False
    counted = 0
    for suit in marriages(view.hand):
        if gift & MARRIAGES[suit]:
            return False
        counted += TRUMP_POINTS[suit]
        if counted + LIKELY_CARD_POINTS >= view.deal.bid:
            break
    return True
