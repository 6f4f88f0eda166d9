"""Everything that a player can do in a deal."""

from dataclasses import dataclass

from .cards import Card, Cards, Suit
from .seats import Seat

GIFT_SIZE = 4


@dataclass(frozen=True, slots=True)
class Volunteer:
    willing: bool


@dataclass(frozen=True, slots=True)
class Appoint:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Bid:
    amount: int


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class Give:
    cards: Cards | None  # None where the cards are hidden, as in all public state


@dataclass(frozen=True, slots=True)
class Raise:
    amount: int


@dataclass(frozen=True, slots=True)
class Play:
    card: Card


@dataclass(frozen=True, slots=True)
class Declare:
    suit: Suit


@dataclass(frozen=True, slots=True)
class Ask:
    pass


@dataclass(frozen=True, slots=True)
class Answer:
    suit: Suit | None


@dataclass(frozen=True, slots=True)
class Claim:
    """The player on lead shows a hand that is sure of all the remaining tricks."""

    cards: Cards | None = None  # None where the hand goes without saying, as in notation


Move = Volunteer | Appoint | Bid | Pass | Give | Raise | Play | Declare | Ask | Answer | Claim


def showing(move: Move, hand: Cards) -> Move:
    """The move, with the mover's hand filled in if it is a claim that names none."""
    return Claim(hand) if move == Claim() else move
