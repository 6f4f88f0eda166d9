"""A fitted sense of whole hands: how good one is to bid on, and which four cards to give."""

from functools import cache
from itertools import product

from ropjarka_protocol.rules.cards import SUITS, Cards, Suit, marriages
from ropjarka_protocol.rules.moves import GIFT_SIZE
from ropjarka_protocol.rules.seats import Seat, partner_of

from .card_counting import ACES, HALVES
from .layout import Hands
from .linear_model import Context, Model, Traits
from .suit_features import HOLDING_TRAITS, MARRIAGE, SUIT, Holding, holding_traits, subsets

Part = tuple[Context, Traits]

HONOURS = ACES | HALVES
TO_BIDDER, BACK, BACK_MARRIED = "to bidder", "back", "back married"
_CUSTOM = 1000.0  # outweighs any fitted score
_LOW = 0b1111
_SPLITS = [split for split in product(range(GIFT_SIZE + 1), repeat=4) if sum(split) == GIFT_SIZE]


def _gift_cues(way: str, pile: str, suit: Suit) -> list[str]:
    return [f"{way.split()[0]} {pile} any", f"{way} {pile}", f"{way} {pile} suit {suit}"]


STRENGTH = Model("strength", HOLDING_TRAITS, lambda suit: ["any", f"suit {suit}"])
GIFTS = Model("gifts", HOLDING_TRAITS, _gift_cues)


def strength_parts(hand: Cards) -> list[Part]:
    return [((suit,), holding_traits(hand >> 9 * suit & SUIT)) for suit in SUITS]


def strength(hand: Cards) -> float:
    """The points that a dealt hand takes as bidder, on average."""
    return sum(STRENGTH.score(*part) for part in strength_parts(hand))


def way_of(hand: Cards, back: bool) -> str:
    return (BACK_MARRIED if marriages(hand) else BACK) if back else TO_BIDDER


def gift_parts(way: str, suit: Suit, held: Holding, given: Holding) -> list[Part]:
    return [
        ((way, "given", suit), holding_traits(given)),
        ((way, "kept", suit), holding_traits(held ^ given)),
    ]


def ranked_gifts(hand: Cards, back: bool) -> list[tuple[float, Cards]]:
    """Every sensibly different gift with its score, best first."""
    way = way_of(hand, back)
    by_suit = [suit_gifts(way, suit, hand >> 9 * suit & SUIT) for suit in SUITS]
    gifts = [
        (sum(score for score, _ in parts), sum(cards for _, cards in parts))
        for split in _SPLITS
        for parts in product(*(by_suit[suit][count] for suit, count in enumerate(split)))
    ]
    gifts.sort(reverse=True)
    return [gift for gift in gifts if gift[0] > gifts[0][0] - _CUSTOM / 4]


def favourite_gift(hand: Cards, back: bool) -> Cards:
    """The first of `ranked_gifts`, without listing the others."""
    way = way_of(hand, back)
    a, b, c, d = (_best_gifts(way, suit, hand >> 9 * suit & SUIT) for suit in SUITS)
    _, i, j, k, n = max(
        (a[i][0] + b[j][0] + c[k][0] + d[n][0], i, j, k, n) for i, j, k, n in _SPLITS
    )
    return a[i][1] | b[j][1] | c[k][1] | d[n][1]


def handed(hands: Hands, giver: Seat, gift: Cards) -> Hands:
    after = list(hands)
    after[giver] ^= gift
    after[partner_of(giver)] |= gift
    return tuple(after)


def given_back(hands: Hands, bidder: Seat) -> Hands:
    return handed(hands, bidder, favourite_gift(hands[bidder], back=True))


def exchanged(hands: Hands, bidder: Seat) -> Hands:
    giver = partner_of(bidder)
    return given_back(handed(hands, giver, favourite_gift(hands[giver], back=False)), bidder)


@cache
def suit_gifts(way: str, suit: Suit, held: Holding) -> list[list[tuple[float, Cards]]]:
    """What could be given from one suit, with its score, by the number of cards."""
    by_count: list[list[tuple[float, Cards]]] = [[] for _ in range(GIFT_SIZE + 1)]
    for given in subsets(held):
        low_kept, low_given = held & ~given & _LOW, given & _LOW
        # Of the cards worth nothing, the bidder always ends up with the higher ones.
        high, low = (low_given, low_kept) if way == TO_BIDDER else (low_kept, low_given)
        if given.bit_count() <= GIFT_SIZE and not (high and high & -high < low):
            score = sum(GIFTS.score(*part) for part in gift_parts(way, suit, held, given))
            if way == TO_BIDDER:
                score += _CUSTOM * _expected_of_partner(held, given)
            by_count[given.bit_count()].append((score, given << 9 * suit))
    return by_count


def _expected_of_partner(held: Holding, given: Holding) -> float:
    """A bidder counts on getting aces, kings and queens before all else, and marriages whole."""
    split = held & MARRIAGE == MARRIAGE and (given & MARRIAGE).bit_count() == 1
    return (given & HONOURS).bit_count() - split / 2


@cache
def _best_gifts(way: str, suit: Suit, held: Holding) -> list[tuple[float, Cards]]:
    return [max(gifts, default=(-1e9, 0)) for gifts in suit_gifts(way, suit, held)]


def forget() -> None:
    """Drop what was worked out from the gift weights, for the sake of the script that fits them."""
    suit_gifts.cache_clear()
    _best_gifts.cache_clear()
