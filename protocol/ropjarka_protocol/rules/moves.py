"""Everything that a player can do in a deal."""

from msgspec import Struct

from .cards import Card, Cards, Suit
from .seats import Seat

GIFT_SIZE = 4


class Volunteer(Struct, frozen=True):
    willing: bool


class Appoint(Struct, frozen=True):
    seat: Seat


class Bid(Struct, frozen=True):
    amount: int


class Pass(Struct, frozen=True):
    pass


class Give(Struct, frozen=True):
    cards: Cards | None  # None where the cards are hidden, as in all public state


class Raise(Struct, frozen=True):
    amount: int


class Play(Struct, frozen=True):
    card: Card


class Declare(Struct, frozen=True):
    suit: Suit


class Ask(Struct, frozen=True):
    pass


class Answer(Struct, frozen=True):
    suit: Suit | None


class Claim(Struct, frozen=True):
    """The player on lead shows a hand that is sure of all the remaining tricks."""

    cards: Cards | None = None  # None where the hand goes without saying, as in notation


Move = Volunteer | Appoint | Bid | Pass | Give | Raise | Play | Declare | Ask | Answer | Claim


def showing(move: Move, hand: Cards) -> Move:
    """The move, with the mover's hand filled in if it is a claim that names none."""
    return Claim(hand) if move == Claim() else move
