"""Playing cards in three sizes: faces, backs, and a hand."""

from typing import NamedTuple

from msgspec import Struct

from ropjarka_protocol.rules.cards import (
    ACE,
    ALL_CARDS,
    EIGHT,
    HAND_SIZE,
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
from ropjarka_protocol.rules.tricks import Trick

from ...words.cards import SUIT_SYMBOLS, card_face, in_order
from ...words.phrases import Names
from .canvas import Area, Span


class Size(NamedTuple):
    width: int
    height: int


SMALL, MEDIUM, LARGE = Size(7, 5), Size(9, 7), Size(11, 9)
RECEIVED = "●"

NamedCards = tuple[tuple[Card, str, bool], ...]  # each with a name, and whether it stands out

_PLAIN, _IDLE, _CHOSEN = "╭─╮│╰╯", "╭╌╮╎╰╯", "┏━┓┃┗┛"

# Rows have / between them, and * stands for the suit.
_FEATURES = {"▄": "skin,hair", **dict.fromkeys("▟▙█", "hair"), **dict.fromkeys("()", "skin,brace")}
_COURT = {JACK: "♞", QUEEN: "♛", KING: "♚"}
_FACES = {
    SMALL: _COURT,
    MEDIUM: {
        SIX: "* */* */* *",
        SEVEN: "* */* * */* *",
        EIGHT: "* * */* */* * *",
        NINE: "* * */* * */* * *",
        TEN: "* * */* * * */* * *",
        JACK: "▄██▄▞/(•‿•)/▟█*█▙",
        QUEEN: "▲▄▲▄▲/(•‿•)/▟█*█▙",
        KING: "█▄█▄█/(•‿•)/▟█*█▙",
    },
    LARGE: {
        SIX: "*   *//*   *//*   *",
        SEVEN: "*   */*/*   *//*   *",
        EIGHT: "*   */*/*   */*/*   *",
        NINE: "*   */*   */*/*   */*   *",
        TEN: "*   */* * *//* * */*   *",
        JACK: "▄███▞/(• •)/( ◡ )/▄█▀▀▀█▄/██ * ██",
        QUEEN: "▲▄▲▄▲/▟(• •)▙/█( ◡ )█/▄█▀▀▀█▄/██ * ██",
        KING: "█▄█▄█/(• •)/█▄◡▄█/▄█▀█▀█▄/██ * ██",
    },
}
EMBLEMS = (
    "▄██▄██▄/███████/▀███▀/▀",
    "▄/▄███▄/▀█████▀/▀█▀",
    "▄█▄/▄▄▀█▀▄▄/██▀█▀██/▄█▄",
    "▄█▄/▄█████▄/▀█▀█▀█▀/▄█▄",
)


class Hand(Struct, frozen=True):
    cards: Cards = 0
    playable: Cards = ALL_CARDS
    received: Cards = 0
    lifted: Cards = 0
    cursor: Card | None = None
    keys: tuple[tuple[str, Card], ...] = ()


def face(
    area: Area, card: Card, size: Size, tint: str = "", chosen: bool = False, whole: bool = True
) -> Area:
    """Draws at the area's top left corner, and returns the card's own area. One that the next
    card will overlap is not `whole`: half of its lower index would read as another rank."""
    area = area.part(0, 0, *size).filled(f"card,{tint}" if tint else "card")
    area.frame(*((_CHOSEN, "chosen") if chosen else (_IDLE if tint == "idle" else _PLAIN, "edge")))
    suit, rank, inside = suit_of(card), rank_of(card), area.inset(1, 1)
    ink = f"suit{suit}"
    inside.put(0, 0, card_face(card), f"{ink},strong")
    if whole:
        inside.right(inside.height - 1, card_face(card), f"{ink},strong")
    art = EMBLEMS[suit] if (size, rank) == (LARGE, ACE) else _FACES[size].get(rank, "*")
    rows = art.replace("*", SUIT_SYMBOLS[suit]).split("/")
    for place, row in enumerate(rows):
        y = (inside.height - len(rows) + 1) // 2 + place
        portrait = size != SMALL and rank in _COURT
        inside.centre(y, _portrait_row(row, place, ink) if portrait else [Span(row, ink)])
    return area


def _portrait_row(row: str, place: int, ink: str) -> list[Span]:
    """Headgear, a face with hair or a beard round it, and a robe in the suit's colour."""
    if place == 0:
        return [Span(row, "gilt")]
    if "•" not in row and "◡" not in row:
        return [Span(row, ink)]
    return [Span(part, _FEATURES.get(part, "skin")) for part in row]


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
    keys = {card: key for key, card in hand.keys}
    gaps = max(1, len(cards) - 1)
    margin = len(cards) <= HAND_SIZE  # thirteen cards need every column to show their corners
    step = min(size.width + 1, (area.width - size.width - margin) // gaps)
    left = (area.width - size.width - step * (len(cards) - 1) + 1) // 2
    for place, card in enumerate(cards):
        spot = area.part(left + place * step, 0 if hand.lifted >> card & 1 else 1)
        tint = "picked" if hand.lifted >> card & 1 else "" if hand.playable >> card & 1 else "idle"
        whole = step >= size.width or card == cards[-1]
        drawn = face(spot, card, size, tint, card == hand.cursor, whole)
        drawn.target(f"card:{card}")
        drawn.put(2, drawn.height - 1, keys.get(card, ""), "shortcut")
        if hand.received >> card & 1:
            drawn.put(1, 0, RECEIVED, "mark")


def named_cards(area: Area, cards: NamedCards) -> None:
    """Side by side, each over its player's name."""
    for place, (card, name, chosen) in enumerate(cards):
        width = area.width // len(cards)
        column = area.part(place * width, 0, width)
        face(column.part((width - SMALL.width) // 2, 0), card, SMALL, chosen=chosen)
        column.centre(SMALL.height, name, "accent" if chosen else "quiet")


def named_trick(names: Names, trick: Trick) -> NamedCards:
    """In the order played, with the winner standing out."""
    played = (((trick.leader + place) % 4, card) for place, card in enumerate(trick.cards))
    return tuple((card, names[seat], seat == trick.winner) for seat, card in played)


def chip(card: Card) -> Span:
    """A card within a line of text."""
    return Span(card_face(card), f"card,suit{suit_of(card)},strong")
