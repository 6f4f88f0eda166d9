"""Cards and moves as text: `AH TD 6S`, `2 play KC`. Letter case and spacing do not matter."""

from .cards import RANK_LETTERS, SUIT_LETTERS, Card, Cards, Suit, bits, each, rank_of, suit_of
from .moves import (
    Answer,
    Appoint,
    Ask,
    Bid,
    Claim,
    Declare,
    Give,
    Move,
    Pass,
    Play,
    Raise,
    Volunteer,
)
from .seats import SEATS, Seat


def card_text(card: Card) -> str:
    return RANK_LETTERS[rank_of(card)] + SUIT_LETTERS[suit_of(card)]


def cards_text(cards: Cards) -> str:
    return " ".join(map(card_text, each(cards)))


_CARDS = {card_text(card): card for card in range(36)}
_SUITS = {letter: suit for suit, letter in enumerate(SUIT_LETTERS)}
_SEATS = {str(seat): seat for seat in SEATS}


def parse_card(text: str) -> Card:
    return _look_up(_CARDS, text, "card")


def parse_suit(text: str) -> Suit:
    return _look_up(_SUITS, text, "suit")


def parse_cards(text: str) -> Cards:
    words = text.split()
    cards = bits(map(parse_card, words))
    if cards.bit_count() != len(words):
        raise ValueError(f"{text!r} names a card twice")
    return cards


def parse_move(text: str) -> tuple[Seat, Move]:
    """A seat and its move, or `ValueError`. `give ?` is a gift whose cards are hidden."""
    seat, *words = text.lower().split() or [""]
    return _look_up(_SEATS, seat, "seat"), _parse_action(words)


def _parse_action(words: list[str]) -> Move:
    match words:
        case ["volunteer", "yes" | "no" as reply]:
            return Volunteer(reply == "yes")
        case ["appoint", seat]:
            return Appoint(_look_up(_SEATS, seat, "seat"))
        case ["bid", amount]:
            return Bid(_amount(amount))
        case ["pass"]:
            return Pass()
        case ["give", "?"]:
            return Give(None)
        case ["give", *cards]:
            return Give(parse_cards(" ".join(cards)))
        case ["raise", amount]:
            return Raise(_amount(amount))
        case ["play", card]:
            return Play(parse_card(card))
        case ["declare", suit]:
            return Declare(parse_suit(suit))
        case ["ask"]:
            return Ask()
        case ["claim"]:
            return Claim()
        case ["answer", suit]:
            return Answer(None if suit == "none" else parse_suit(suit))
    raise ValueError(f"{' '.join(words)!r} is not a move")


def move_text(seat: Seat, move: Move) -> str:
    match move:
        case Volunteer(willing):
            detail = "yes" if willing else "no"
        case Appoint(number) | Bid(number) | Raise(number):
            detail = str(number)
        case Give(cards):
            detail = "?" if cards is None else cards_text(cards)
        case Play(card):
            detail = card_text(card)
        case Declare(suit) | Answer(suit):
            detail = "none" if suit is None else SUIT_LETTERS[suit]
        case _:
            detail = ""
    return f"{seat} {type(move).__name__.lower()} {detail}".rstrip()


def _amount(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a number") from None


def _look_up(table: dict[str, int], text: str, kind: str) -> int:
    if text.upper() not in table:
        raise ValueError(f"{text!r} is not a {kind}")
    return table[text.upper()]
