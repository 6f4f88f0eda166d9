"""The 36 cards. A card is `9 * suit + rank`, and a set of cards is a bit set."""

from collections.abc import Iterable, Iterator

Card = int
Cards = int
Suit = int

HEARTS, DIAMONDS, CLUBS, SPADES = SUITS = range(4)
SIX, SEVEN, EIGHT, NINE, JACK, QUEEN, KING, TEN, ACE = range(9)
SUIT_LETTERS = "HDCS"
RANK_LETTERS = "6789JQKTA"
SUIT_NAMES = ("hearts", "diamonds", "clubs", "spades")

DECK = range(36)
HAND_SIZE = 9
ALL_CARDS: Cards = (1 << len(DECK)) - 1
SUIT_CARDS: tuple[Cards, ...] = tuple(0x1FF << 9 * suit for suit in SUITS)
MARRIAGES: tuple[Cards, ...] = tuple((1 << KING | 1 << QUEEN) << 9 * suit for suit in SUITS)
CARD_POINTS = (0, 0, 0, 0, 5, 5, 5, 10, 15) * 4
TRUMP_POINTS = (100, 80, 60, 40)


def card_of(suit: Suit, rank: int) -> Card:
    return 9 * suit + rank


def suit_of(card: Card) -> Suit:
    return card // 9


def rank_of(card: Card) -> int:
    return card % 9


def bits(cards: Iterable[Card]) -> Cards:
    found = 0
    for card in cards:
        found |= 1 << card
    return found


def each(cards: Cards) -> Iterator[Card]:
    """The cards of a set, suit by suit and from low to high."""
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


def points(cards: Cards) -> int:
    return sum(CARD_POINTS[card] for card in each(cards))


def marriages(cards: Cards) -> tuple[Suit, ...]:
    """The suits whose king and queen are both among the cards."""
    return tuple(suit for suit in SUITS if cards & MARRIAGES[suit] == MARRIAGES[suit])
