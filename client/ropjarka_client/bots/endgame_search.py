"""The exact worth of an ending with open cards, by alpha-beta search."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from ropjarka_protocol.rules.cards import CARD_POINTS, SUITS, Card, Cards
from ropjarka_protocol.rules.seats import partner_of, team_of
from ropjarka_protocol.rules.tricks import legal_cards

from .layout import Layout, married
from .stakes import Stakes
from .suit_features import SUIT, distinct_ranks


class Solver:
    """For one decision: what it has learnt of a position holds in every world that reaches it."""

    def __init__(self, stakes: Stakes) -> None:
        self.nodes = 0
        self._stakes = stakes
        self._bounds: dict[tuple[object, ...], tuple[float, float]] = {}

    def worth(self, layout: Layout, floor: float = -inf, ceiling: float = inf) -> float:
        """Exact if it lies between floor and ceiling, and otherwise a bound. Uses the layout up."""
        if layout.place:
            return self._best(layout, floor, ceiling)
        hands = layout.hands
        if layout.live.bit_count() <= 4:
            self.nodes += 2
            while layout.live:
                layout.play(hands[layout.turn].bit_length() - 1)
            return self._stakes[layout.result]
        key = (
            *hands,
            layout.turn,
            layout.trump,
            layout.uncalled,
            layout.declared,
            layout.may_call,
            layout.asked,
            layout.points,
            layout.won,
        )
        low, high = self._bounds.get(key, (-inf, inf))
        if low >= ceiling or low == high:
            return low
        if high <= floor:
            return high
        floor, ceiling = max(floor, low), min(ceiling, high)
        found = self._best(layout, floor, ceiling)
        self._bounds[key] = found if found > floor else low, found if found < ceiling else high
        return found

    def _best(self, layout: Layout, floor: float, ceiling: float) -> float:
        ours = team_of(layout.turn) == self._stakes.team
        best = -inf if ours else inf
        for after in _next_layouts(layout):
            self.nodes += 1
            found = self.worth(after, floor, ceiling)
            if ours:
                if found > best:
                    best = found
                    floor = max(floor, found)
            elif found < best:
                best = found
                ceiling = min(ceiling, found)
            if floor >= ceiling:
                break
        return best


def _next_layouts(layout: Layout) -> Iterator[Layout]:
    """The position after each move, the likeliest to be best first."""
    seat = layout.turn
    hand = layout.hands[seat]
    if layout.may_call or layout.asked:
        partner = partner_of(seat)
        own = married(hand & layout.uncalled) if layout.may_call else ()
        named = married(layout.hands[partner] & layout.uncalled) if layout.may_ask else ()
        for caller, suits in ((seat, own), (partner, named)):
            for suit in suits:
                after = layout.copy()
                after.call(caller, suit)
                yield after
        if layout.asked and named:
            return
        layout.asked = False
    legal = legal_cards(hand, layout.led, layout.free_trump)
    if legal & legal - 1:
        winners = legal & layout.threats if layout.place else legal
        feeding = layout.place > 0 and layout.holder == partner_of(seat)
        *cards, last = _in_order(legal, layout.live & ~hand, winners, feeding)
        for card in cards:
            after = layout.copy()
            after.play(card)
            yield after
    else:
        last = legal.bit_length() - 1
    layout.play(last)
    yield layout


@lru_cache(maxsize=1 << 14)
def _in_order(legal: Cards, out: Cards, winners: Cards, feeding: bool) -> tuple[Card, ...]:
    cards = [
        9 * suit + rank
        for suit in SUITS
        if (mine := legal >> 9 * suit & SUIT)
        for rank in distinct_ranks(mine, out >> 9 * suit & SUIT, winners >> 9 * suit & SUIT)
    ]

    def promise(card: Card) -> int:
        if winners >> card & 1:
            return 20 + card % 9
        return CARD_POINTS[card] if feeding else -CARD_POINTS[card]

    return tuple(sorted(cards, key=promise, reverse=True))
