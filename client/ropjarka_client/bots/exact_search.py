"""The exact worth of endings with open cards: minimax, with a whole level of the tree at a time."""

from collections.abc import Callable

import numpy as np

from ropjarka_protocol.rules.cards import QUEEN

from .arrays import Floats, Ints, lowest, members, of_ranks
from .batch import END, Batch
from .features import choices
from .playouts import starts_of

MOST_AT_ONCE = 20_000  # positions, which bounds the memory
_ONE_OF_A_MARRIAGE = of_ranks(QUEEN)

Worth = Callable[[Batch], Floats]  # of finished deals, to the bidders


def solve(batch: Batch, worth: Worth) -> Floats:
    """For the bidders, in each deal. The batch is used up."""
    if batch.step == END:
        return worth(batch)
    if batch.size > MOST_AT_ONCE:
        halves = np.array_split(np.arange(batch.size), 2)
        return np.concatenate([solve(batch.take(half), worth) for half in halves])
    if batch.step >= END - 4:
        batch.move(lowest(batch.of(batch.hands)))
        return solve(batch, worth)
    sign = 1 - 2 * (batch.turn & 1)
    deals, cards = members(choices(batch))
    after = batch.take(deals)
    after.move(cards)
    best: Floats = np.maximum.reduceat(solve(after, worth) * sign[deals], starts_of(deals))
    if batch.step % 4 == 0:
        for deals, after in _after_calls(batch):
            np.maximum.at(best, deals, solve(after, worth) * sign[deals])
    best *= sign
    return best


def _after_calls(batch: Batch) -> list[tuple[Ints, Batch]]:
    found = []
    for asking, marriages in enumerate((batch.declarable(), batch.answerable() * batch.may_ask())):
        deals, queens = members(marriages & _ONE_OF_A_MARRIAGE)
        if len(deals):
            after = batch.take(deals)
            if asking:
                after.ask(np.full(after.size, True), queens // 9)
            else:
                after.declare(queens // 9)
            found.append((deals, after))
    return found
