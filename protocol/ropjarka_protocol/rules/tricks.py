"""Tricks and trump calls, as pure functions on bit sets. `apply` and the bots both call these."""

from collections.abc import Sequence

from msgspec import Struct

from .cards import ALL_CARDS, MARRIAGES, SUIT_CARDS, Card, Cards, Suit, marriages
from .seats import Seat


def legal_cards(hand: Cards, led: Suit | None, free_trump: Suit | None = None) -> Cards:
    """Follow suit if you can, or play the `free_trump`; otherwise play any card."""
    if led is None or not (following := hand & SUIT_CARDS[led]):
        return hand
    return following if free_trump is None else following | hand & SUIT_CARDS[free_trump]


def beats(card: Card, best: Card, trump: Suit | None) -> bool:
    """Whether a card takes the trick from the best card so far."""
    suit = card // 9
    return card > best if suit == best // 9 else suit == trump


def winning_place(cards: Sequence[Card], trump: Suit | None) -> int:
    """Which card, counted from the lead, holds the trick."""
    best = 0
    for place in range(1, len(cards)):
        if beats(cards[place], cards[best], trump):
            best = place
    return best


def open_suits(played: Cards, called: Sequence[Suit]) -> tuple[Suit, ...]:
    """The suits not yet called whose king and queen are both unplayed."""
    return tuple(suit for suit in marriages(ALL_CARDS & ~played) if suit not in called)


def callable_suits(hand: Cards, suits: Sequence[Suit]) -> tuple[Suit, ...]:
    """Those of the open suits that a hand could call."""
    return tuple(suit for suit in suits if hand & MARRIAGES[suit] == MARRIAGES[suit])


class Trick(Struct, frozen=True):
    leader: Seat
    cards: tuple[Card, ...] = ()
    trump: Suit | None = None

    @property
    def led(self) -> Suit | None:
        return self.cards[0] // 9 if self.cards else None

    @property
    def winner(self) -> Seat:
        """Who took the trick, or holds it so far."""
        return (self.leader + winning_place(self.cards, self.trump)) % 4

    def card_from(self, seat: Seat) -> Card | None:
        place = (seat - self.leader) % 4
        return self.cards[place] if place < len(self.cards) else None
