"""The exact check of a move in an ending: is another never worse, and sometimes better?

One world in which the move does better clears it. Playouts point to such worlds, so the check is
quick when the move is sound.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from itertools import islice

from ropjarka_protocol.rules.cards import DECK
from ropjarka_protocol.rules.moves import Move

from .decision import Decision
from .endgame_search import Solver
from .layout import Hands, Layout
from .worlds import Worlds

ENDING = 17  # cards left. An earlier position is checked only if it has very few worlds.
FEWEST_WORLDS = 4  # to overrule the playouts on
_EPSILON = 1e-6  # far less than any two results differ by


def undominated(
    best: Move,
    after: Mapping[Move, Layout],
    doubtful: Collection[Move],
    by_policy: Callable[[Move, Hands], float],
    solver: Solver,
    decision: Decision,
) -> Move:
    """`best`, or a move that dominates it. A doubtful move also yields to one that is as good."""
    budget = _budget(decision)
    if not budget:
        return best
    worlds = _witnesses(decision)

    @cache
    def exact(move: Move, hands: Hands) -> float:
        return solver.worth(after[move].dealt(hands))

    def dominates(rival: Move, move: Move, last_node: int) -> bool:
        def gap(hands: Hands) -> tuple[bool, float]:
            lead = by_policy(move, hands) - by_policy(rival, hands)
            return lead > 0, abs(lead)

        telling = sorted(worlds, key=gap, reverse=True)
        # The likeliest witness for the rival goes second, or the search might end before it.
        against = [hands for hands in telling if not gap(hands)[0]][:1]
        better = move in doubtful and rival not in doubtful
        for tried, hands in enumerate(dict.fromkeys([telling[0], *against, *telling]), 1):
            own = exact(move, hands)
            other = solver.worth(after[rival].dealt(hands), own - _EPSILON, own + _EPSILON)
            if other < own:
                return False
            better |= other > own
            if solver.nodes > last_node and tried >= FEWEST_WORLDS:
                break
        return better

    rivals = [move for move in after if move != best]
    for index, rival in enumerate(rivals):
        share = (budget - solver.nodes) // min(len(rivals) - index, 2)
        if dominates(rival, best, solver.nodes + share):
            best = rival
    return best


def _budget(decision: Decision) -> int:
    """Positions with few worlds are rare, so they may take longer."""
    left = len(DECK) - decision.view.deal.played.bit_count()
    usual = decision.effort.ending_nodes
    nodes_per_world = 1000 * 1.64 ** (left - 16)  # measured, for two moves
    if decision.worlds.count * nodes_per_world <= 3 * usual:
        return 3 * usual
    return usual if left <= ENDING else 0


def _witnesses(decision: Decision) -> list[Hands]:
    """All worlds if they are few. Else likely ones and any ones: an odd world is a witness too."""
    count = decision.effort.ending_worlds
    if decision.worlds.count <= count:
        return list(decision.worlds)
    even = Worlds(decision.view)
    drawn = [*islice(decision.draws, count // 3), *(even.draw(decision.rng) for _ in range(count))]
    return list(dict.fromkeys(drawn))[:count]
