"""Cards and suits: as faces for the eye (`Kn♥`), and as names for the ear (`hjärter knekt`)."""

from ropjarka_protocol.rules.cards import (
    SUIT_CARDS,
    SUITS,
    Card,
    Cards,
    Suit,
    each,
    rank_of,
    suit_of,
)

from ..i18n import _

SUIT_SYMBOLS = "♥♦♣♠"


def suit_name(suit: Suit) -> str:
    return (_("hearts"), _("diamonds"), _("clubs"), _("spades"))[suit]


def rank_letter(rank: int) -> str:
    """One or two characters."""
    return _("6 7 8 9 J Q K 10 A").split()[rank]


def rank_name(rank: int) -> str:
    return _("six seven eight nine jack queen king ten ace").split()[rank]


def card_face(card: Card) -> str:
    return rank_letter(rank_of(card)) + SUIT_SYMBOLS[suit_of(card)]


def card_name(card: Card) -> str:
    rank, suit = rank_name(rank_of(card)), suit_name(suit_of(card))
    return _("the {rank} of {suit}").format(rank=rank, suit=suit)


def in_order(cards: Cards) -> list[Card]:
    """Suit by suit, from high to low."""
    return sorted(each(cards), key=lambda card: (suit_of(card), -rank_of(card)))


def hand_faces(cards: Cards) -> str:
    return " ".join(map(card_face, in_order(cards)))


def hand_names(cards: Cards) -> str:
    """`hearts ace, king; clubs nine`."""
    held = {suit: in_order(cards & SUIT_CARDS[suit]) for suit in SUITS}
    return "; ".join(
        f"{suit_name(suit)} " + ", ".join(rank_name(rank_of(card)) for card in run)
        for suit, run in held.items()
        if run
    ) or _("no cards")
