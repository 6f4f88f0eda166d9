"""Claiming the rest: when a hand is sure of every trick, and when claiming could forgo a trump."""

from ..errors import N_, IllegalMove
from .cards import ALL_CARDS, SUIT_CARDS, SUIT_NAMES, SUITS, Cards, Suit, each, suit_of
from .deal import Deal
from .moves import Answer
from .seats import Seat
from .tricks import callable_suits


def cards_out(deal: Deal, hand: Cards) -> Cards:
    return ALL_CARDS & ~deal.played & ~hand


def check_takes_the_rest(deal: Deal, hand: Cards) -> None:
    """Raise `IllegalMove`, saying why, unless the hand on lead wins however the others lie."""
    out = cards_out(deal, hand)
    for suit in SUITS:
        theirs = out & SUIT_CARDS[suit]
        # Once as many rounds are led as there are cards out, the lower cards win too.
        led = list(each(hand & SUIT_CARDS[suit]))[::-1][: theirs.bit_count()]
        if led and theirs >> led[-1]:
            raise IllegalMove(
                N_("You cannot claim the rest: a card in {suit} could beat one of yours."),
                suit=SUIT_NAMES[suit],
            )
    trumps = 0 if deal.trump is None else SUIT_CARDS[deal.trump]
    if hand & ~trumps and (hand & trumps).bit_count() < (out & trumps).bit_count():
        raise IllegalMove(N_("You cannot claim the rest: a card of yours could be trumped."))


def may_hold_marriage(deal: Deal, seat: Seat, out: Cards) -> bool:
    """Whether an open marriage among the cards `out` could lie with a seat, by all it has shown."""
    if (seat, Answer(None)) in deal.history:
        return False
    void = _void_suits(deal, seat)
    return any(suit not in void for suit in callable_suits(out, deal.open_suits))


def _void_suits(deal: Deal, seat: Seat) -> set[Suit | None]:
    return {
        trick.led
        for trick in deal.tricks
        if (card := trick.card_from(seat)) is not None
        and suit_of(card) not in (trick.led, trick.trump if deal.rules.trump_freely else None)
    }
