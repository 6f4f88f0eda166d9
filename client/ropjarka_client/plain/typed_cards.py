"""Cards as people type them: `10h`, `H10`, `♥10`, `hjärter ess`, `ace of hearts`.

K may be king, klöver or knekt, and D dam or diamonds. So a spelling has a set of readings, and it
names a card only if the hand holds just one of them.
"""

import re
from collections.abc import Iterator

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.cards import JACK, Card, Cards, Suit, bits, card_of, each
from ropjarka_protocol.text import clean

from ..i18n import language
from ..loose_matching import fold
from ..words.cards import card_name, in_order
from ..words.phrases import one_of


def _numbered(*spellings: str) -> dict[str, int]:
    return {word: place for place, words in enumerate(spellings) for word in fold(words).split()}


_SUITS = _numbered(
    "♥ ♡ h hj heart hearts hjärter",
    "♦ ♢ d r ru diamond diamonds ruter",
    "♣ ♧ c k kl club clubs klöver",
    "♠ ♤ s sp spade spades spader",
)
_RANKS = _numbered(
    "6 six sex sexa sexan",
    "7 seven sju sjua sjuan",
    "8 eight åtta åttan",
    "9 nine nio nia nian",
    "j kn jack knekt knekten",
    "q d queen dam damen",
    "k king kung kungen",
    "10 t ten tio tia tian",
    "a e ace ess esset äss",
)
_FILLERS = {"the", "of", "and", "och", "i"}


def read_suit(text: str) -> Suit | None:
    return _SUITS.get(fold(text).rstrip(".!"))


def looks_like_cards(text: str) -> bool:
    words = _words(text)
    return bool(words) and bool(_is_half(words[0]) or _glued(words[0]))


def read_cards(text: str, hand: Cards) -> list[Card]:
    """Raises `Explained`. A card that is not in the hand is left for the rules to refuse."""
    cards = [_chosen(spelling, pairs, hand) for spelling, pairs in _spellings(_words(text))]
    if twice := [card for card in cards if cards.count(card) > 1]:
        raise Explained(N_("You named {name} twice."), name=card_name(twice[0]))
    return cards


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\s,;.!+-]+", clean(text)) if fold(word) not in _FILLERS]


def _is_half(word: str) -> bool:
    return fold(word) in _SUITS or fold(word) in _RANKS


def _spellings(words: list[str]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each card's spelling, with the ways to read it as a suit and a rank."""
    rest = iter(words)
    for word in rest:
        if _is_half(word):
            other = next(rest, "")
            spelling, pairs = f"{word} {other}".strip(), _either_way(fold(word), fold(other))
        else:
            spelling, pairs = word, _glued(word)
        if not pairs:
            raise Explained(
                N_("“{text}” is not a card. Name suit and rank, such as 10h or ace of hearts."),
                text=spelling[:20],
            )
        yield spelling, pairs


def _glued(word: str) -> list[tuple[str, str]]:
    word = fold(word)
    return [pair for cut in range(1, len(word)) for pair in _either_way(word[:cut], word[cut:])]


def _either_way(one: str, other: str) -> list[tuple[str, str]]:
    return [(s, r) for s, r in ((one, other), (other, one)) if s in _SUITS and r in _RANKS]


def _chosen(spelling: str, pairs: list[tuple[str, str]], hand: Cards) -> Card:
    readings = bits(card_of(_SUITS[suit], _RANKS[rank]) for suit, rank in pairs)
    meant = readings & hand or readings
    if readings & hand and language() == "sv":
        # K for knekt is reason enough to ask, but never to play the knekt.
        meant |= hand & bits(card_of(_SUITS[suit], JACK) for suit, rank in pairs if rank == "k")
    if meant.bit_count() == 1:
        return next(each(meant))
    template = (
        N_("Which do you mean by “{text}”: {cards}? Type it in full.")
        if meant & hand
        else N_("You do not have {cards}.")
    )
    raise Explained(template, text=spelling, cards=one_of(map(card_name, in_order(meant))))
