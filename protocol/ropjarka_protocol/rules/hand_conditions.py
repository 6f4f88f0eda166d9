"""The conditions that a move puts on the mover's hidden hand.

The referee checks each by proof; a player and the judge check it against open cards.
"""

from msgspec import Struct

from ..errors import N_, IllegalMove
from .cards import MARRIAGES, SUIT_CARDS, SUIT_NAMES, Cards, Suit, each, suit_of
from .deal import Deal
from .moves import Answer, Claim, Declare, Give, Move, Play
from .notation import card_text
from .tricks import callable_suits


class Holds(Struct, frozen=True):
    cards: Cards


class CannotFollow(Struct, frozen=True):
    suit: Suit
    cards: Cards  # the suit's unplayed cards, which may be none


class NoMarriage(Struct, frozen=True):
    suits: tuple[Suit, ...]


Condition = Holds | CannotFollow | NoMarriage


def conditions(deal: Deal, move: Move) -> tuple[Condition, ...]:
    """What must be true of the mover's hidden hand for the move to be legal."""
    match move:
        case Play(card):
            led = deal.trick.led
            if led is None or suit_of(card) in (led, deal.free_trump):
                return (Holds(1 << card),)
            return Holds(1 << card), CannotFollow(led, SUIT_CARDS[led] & ~deal.played)
        case Declare(suit) | Answer(suit) if suit is not None:
            return (Holds(MARRIAGES[suit]),)
        case Answer():
            return (NoMarriage(deal.open_suits),)
        case Give(cards) | Claim(cards) if cards is not None:
            return (Holds(cards),)
    return ()


def check_hand(deal: Deal, move: Move, hand: Cards) -> None:
    """Raise `IllegalMove`, saying why, unless an open hand bears out the move."""
    for condition in conditions(deal, move):
        match condition:
            case Holds(cards) if cards & ~hand:
                missing = next(each(cards & ~hand))
                raise IllegalMove(N_("You do not have {card}."), card=card_text(missing))
            case CannotFollow(suit, cards) if cards & hand and deal.free_trump not in (None, suit):
                raise IllegalMove(
                    N_("You must follow {suit}, or play a trump."), suit=SUIT_NAMES[suit]
                )
            case CannotFollow(suit, cards) if cards & hand:
                raise IllegalMove(N_("You must follow {suit}."), suit=SUIT_NAMES[suit])
            case NoMarriage(suits) if callable_suits(hand, suits):
                raise IllegalMove(N_("You have a marriage, so you must name one."))
