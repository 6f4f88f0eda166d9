"""What the models look at in one suit. Here a holding is nine bits, one for each rank."""

from functools import cache, lru_cache

from ropjarka_protocol.rules.cards import (
    CARD_POINTS,
    JACK,
    MARRIAGES,
    SUIT_CARDS,
    TEN,
    each,
)

from .linear_model import Traits

Holding = int
SUIT = SUIT_CARDS[0]
MARRIAGE = MARRIAGES[0]

HOLDING_TRAITS = 116
CARD_TRAITS = 182
_KIND = (0, 0, 0, 0, 1, 2, 2, 3, 4)
_FEW = (0, 1, 2, 3, 3, 4, 4, 4, 4)


@cache
def subsets(held: Holding) -> list[Holding]:
    return [part for part in range(held + 1) if part & held == part]


@cache
def holding_traits(held: Holding) -> Traits:
    """A holding's high cards, and its length together with its ace, ten and marriage halves."""
    shape = ((held >> TEN) * 3 + (held & MARRIAGE).bit_count()) * 7 + min(held.bit_count(), 6)
    return held >> JACK, 32 + shape


@lru_cache(maxsize=1 << 13)
def distinct_ranks(mine: Holding, out: Holding, winners: Holding) -> tuple[int, ...]:
    """The lowest of each run of my cards that play alike. `winners` would take over the trick."""
    married = MARRIAGE if mine & MARRIAGE == MARRIAGE else 0
    ranks: list[int] = []
    below = None
    for rank in each(mine | out):
        role = mine >> rank & 1, winners >> rank & 1, married >> rank & 1, CARD_POINTS[rank]
        if role[0] and role != below:
            ranks.append(rank)
        below = role
    return tuple(ranks)


@lru_cache(maxsize=1 << 15)
def card_traits(mine: Holding, out: Holding, winners: Holding) -> tuple[tuple[int, Traits], ...]:
    """Each rank worth considering, with its traits."""
    return tuple(
        (rank, _rank_traits(mine, out, rank, winners >> rank & 1))
        for rank in distinct_ranks(mine, out, winners)
    )


def _rank_traits(mine: Holding, out: Holding, rank: int, wins: int) -> Traits:
    left = mine ^ 1 << rank
    higher = min((out >> rank).bit_count(), 2)
    lowest = not left & (1 << rank) - 1
    halves = (mine & MARRIAGE).bit_count()
    if halves == 2 or (halves and out & MARRIAGE):
        marriage = 2 * halves + (MARRIAGE >> rank & 1)
    else:
        marriage = out & MARRIAGE == MARRIAGE
    ten = (out >> TEN & 1) + 2 * (left >> TEN & 1)
    return (
        (_KIND[rank] * 3 + higher) * 2 + wins,
        30 + (min(left.bit_count(), 3) * 5 + _FEW[out.bit_count()]) * 2 + (not higher),
        70 + ((_guard(mine, out) - 1) * 6 + _guard(left, out)) * 2 + lowest,
        130 + (marriage * 3 + ten) * 2 + wins,
        166 + _sure_tricks(mine, out) * 4 + _sure_tricks(left, out),
    )


def _guard(mine: Holding, out: Holding) -> int:
    """How well my best card is placed: gone, top, second or third and guarded, or unguarded."""
    if not mine:
        return 0
    above = (out >> mine.bit_length()).bit_count()
    if above < min(mine.bit_count(), 3):
        return 1 + above
    return 4 if above == 1 else 5


def _sure_tricks(mine: Holding, out: Holding) -> int:
    tops = (mine >> out.bit_length()).bit_count()
    return min(mine.bit_count() if tops >= out.bit_count() else tops, 3)
