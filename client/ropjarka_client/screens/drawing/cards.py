"""Playing cards in three sizes: faces, backs, and a hand."""

from dataclasses import dataclass
from typing import NamedTuple

from ropjarka_protocol.rules.cards import (
    ACE,
    ALL_CARDS,
    EIGHT,
    JACK,
    KING,
    NINE,
    QUEEN,
    SEVEN,
    SIX,
    TEN,
    Card,
    Cards,
    rank_of,
    suit_of,
)

from ...words.cards import SUIT_SYMBOLS, card_face, in_order
from .canvas import Area, Span


class Size(NamedTuple):
    width: int
    height: int


SMALL, MEDIUM, LARGE = Size(7, 5), Size(9, 7), Size(11, 9)
RECEIVED = "●"

_PLAIN, _IDLE, _CHOSEN = "╭─╮│╰╯", "╭╌╮╎╰╯", "┏━┓┃┗┛"

# Rows have / between them, and * stands for the suit.
_FACES = {
    SMALL: {JACK: "♞", QUEEN: "♛", KING: "♚"},
    MEDIUM: {
        SIX: "* */* */* *",
        SEVEN: "* */* * */* *",
        EIGHT: "* * */* */* * *",
        NINE: "* * */* * */* * *",
        TEN: "* * */* * * */* * *",
        JACK: " ▄▄▞ /(• •)/╱ * ╲",
        QUEEN: "°▴°▴°/(• •)/╱ * ╲",
        KING: "▲ ▲ ▲/(• •)/╱ * ╲",
    },
    LARGE: {
        SIX: "*   *//*   *//*   *",
        SEVEN: "*   */*/*   *//*   *",
        EIGHT: "*   */*/*   */*/*   *",
        NINE: "*   */*   */*/*   */*   *",
        TEN: "*   */* * *//* * */*   *",
        JACK: " ▄▄▄▞/│• •│/╰─‿─╯/▄▆▆▆▄/▐█ * █▌",
        QUEEN: "°▴°▴°/(• •)/)╲‿╱(/▄▆▆▆▄/▐█ * █▌",
        KING: "▲▄▲▄▲/│• •│/╰▼▼▼╯/▄▆▆▆▄/▐█ * █▌",
    },
}
_LARGE_ACES = (
    "▄██▄██▄/███████/▀███▀/▀",
    "▄/▄███▄/▀█████▀/▀█▀",
    "▄█▄/▄▄▀█▀▄▄/██▀█▀██/▄█▄",
    "▄█▄/▄█████▄/▀█▀█▀█▀/▄█▄",
)


@dataclass(frozen=True, slots=True)
class Hand:
    cards: Cards = 0
    playable: Cards = ALL_CARDS
    received: Cards = 0
    lifted: Cards = 0
    cursor: Card | None = None


def face(area: Area, card: Card, size: Size, idle: bool = False, chosen: bool = False) -> Area:
    """Draws at the area's top left corner, and returns the card's own area."""
    area = area.part(0, 0, *size).filled("card,idle" if idle else "card")
    area.frame(*((_CHOSEN, "chosen") if chosen else (_IDLE if idle else _PLAIN, "edge")))
    suit, rank, inside = suit_of(card), rank_of(card), area.inset(1, 1)
    ink = f"suit{suit}"
    inside.put(0, 0, card_face(card), f"{ink},strong")
    inside.right(inside.height - 1, card_face(card), f"{ink},strong")
    art = _LARGE_ACES[suit] if (size, rank) == (LARGE, ACE) else _FACES[size].get(rank, "*")
    rows = art.replace("*", SUIT_SYMBOLS[suit]).split("/")
    for place, row in enumerate(rows):
        crown = place == 0 and size != SMALL and rank in (JACK, QUEEN, KING)
        inside.centre((inside.height - len(rows) + 1) // 2 + place, row, "gilt" if crown else ink)
    return area


def backs(area: Area, count: int) -> None:
    """A fan of hidden cards, in the middle of an area that is one row high or more."""
    if area.height == 1:
        area.centre(0, "▌" * count, "back")
        return
    fan = area.middle(2 * count + 3, area.height)
    for place in range(count):
        card = fan.part(2 * place, 0, 5).filled("back")
        card.frame()
        for row in range(1, card.height - 1):
            card.put(1, row, "╳╳╳")


def hand_row(area: Area, hand: Hand, size: Size) -> None:
    """One row higher than its cards, so that some can be lifted. They overlap if they must."""
    cards = in_order(hand.cards)
    gaps = max(1, len(cards) - 1)
    step = min(size.width + 1, (area.width - size.width) // gaps)
    left = (area.width - size.width - step * (len(cards) - 1)) // 2
    for place, card in enumerate(cards):
        spot = area.part(left + place * step, 0 if hand.lifted >> card & 1 else 1)
        drawn = face(spot, card, size, not hand.playable >> card & 1, card == hand.cursor)
        drawn.target(f"card:{card}")
        if hand.received >> card & 1:
            drawn.put(1, 0, RECEIVED, "mark")


def chip(card: Card) -> Span:
    """A card within a line of text."""
    return Span(card_face(card), f"card,suit{suit_of(card)},strong")
