"""Cards and calls: by playouts while the deal is young, and by exact search near its end."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import ge

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.cards import HAND_SIZE
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Ask, Declare, Move, Play
from ropjarka_protocol.rules.seats import partner_of
from ropjarka_protocol.rules.tricks import callable_suits
from ropjarka_protocol.rules.view import View

from . import instinct
from .ending import Solver
from .layout import Hands, Layout
from .manners import doubtful_cards
from .race import race
from .reading import possible_cards
from .thought import Thought
from .worlds import Worlds, denied_marriages

ALWAYS_EXACT = 16  # cards left
NODES = (0, 0, 20, 100, 600, 4000, 25000)  # to solve one world, by the tricks left
ENDING_DRAWS = 150
FEW_WORLDS = 2000


def play(thought: Thought) -> Move:
    view = thought.view
    layout = Layout.of(view.deal)
    calls = _calls(view)
    priors = {} if view.deal.phase is Phase.ANSWER else instinct.scores(layout, view.hand)
    cards = sorted(priors, key=priors.__getitem__, reverse=True)
    if len(calls) + len(cards) == 1:
        return calls[0] if calls else Play(cards[0])
    doubtful = {Play(card) for card in doubtful_cards(view, cards)}
    if _can_solve(thought, layout):
        return _solve(thought, [*calls, *map(Play, cards)], doubtful)
    if calls and (call := _race_calls(thought, calls)) is not None:
        return call
    stakes = thought.stakes(layout.bidder, view.deal.bid)

    def worth(move: Play, hands: Hands) -> float:
        after = layout.dealt(hands)
        after.play(move.card)
        return stakes[instinct.play_out(after)]

    playouts = thought.effort.card_steps // layout.live.bit_count()
    options = {Play(card): priors[card] for card in cards}
    return race(options, worth, thought.draws, playouts, doubtful)


def _calls(view: View) -> list[Move]:
    """The answers, declarations and questions that could score."""
    deal = view.deal
    if deal.phase is Phase.ANSWER:
        return [move for move in view.legal_moves() if isinstance(move, Answer)]
    if not deal.may_call:
        return []
    calls: list[Move] = [*map(Declare, callable_suits(view.hand, deal.open_suits))]
    if view.allows(Ask()):
        partner = partner_of(view.seat)
        possible = possible_cards(view)[partner] & ~denied_marriages(view)[partner]
        if callable_suits(possible, deal.open_suits):
            calls.append(Ask())
    return calls


def _race_calls(thought: Thought, calls: list[Move]) -> Move | None:
    """Each call is followed by a lead by instinct, and so is holding back, to compare fairly."""
    view = thought.view
    starts: dict[Move | None, Layout] = {
        call: Layout.of(apply(view.deal, view.seat, call)) for call in calls
    }
    if view.deal.may_call:
        starts[None] = silent = Layout.of(view.deal)
        silent.may_call = False
    first = starts[calls[0]]
    stakes = thought.stakes(first.bidder, view.deal.bid)

    def worth(call: Move | None, hands: Hands) -> float:
        return stakes[instinct.play_out(starts[call].dealt(hands))]

    playouts = thought.effort.card_steps // first.live.bit_count() // 2
    doubtful = {None, Ask()} if isinstance(calls[0], Declare) else {None}
    return race(dict.fromkeys(starts, 0.0), worth, thought.draws, playouts, doubtful)


def _can_solve(thought: Thought, layout: Layout) -> bool:
    if layout.live.bit_count() <= ALWAYS_EXACT:
        return True
    tricks = HAND_SIZE - len(thought.view.deal.tricks)
    return (
        tricks < len(NODES) and thought.worlds.count * NODES[tricks] <= thought.effort.ending_nodes
    )


def _solve(thought: Thought, moves: list[Move], doubtful: set[Play]) -> Move:
    """Never a move that, with open cards, another matches in all worlds tried and beats in one.

    Open cards flatter a move that leaves a guess for later. So among the rest, playouts count too.
    """
    view, budget = thought.view, thought.effort.ending_nodes
    starts = {move: Layout.of(apply(view.deal, view.seat, move)) for move in moves}
    stakes = thought.stakes(starts[moves[0]].bidder, view.deal.bid)
    solver = Solver(stakes)
    exact: dict[Move, list[float]] = {move: [] for move in moves}
    total = dict.fromkeys(moves, 0.0)

    def solve(hands: Hands, weight: float) -> None:
        for move, values in exact.items():
            values.append(solver.worth(starts[move].dealt(hands)))
            total[move] += weight * values[-1]

    drawn = Counter(islice(thought.draws, ENDING_DRAWS))
    for hands, times in drawn.items():
        solve(hands, times)
        for move in moves:
            total[move] += times * stakes[instinct.play_out(starts[move].dealt(hands))]
        if solver.nodes > budget * 0.6:
            break
    # However unlikely a world is, it may be the one that tells two equal moves apart.
    for hands in _any_worlds(thought):
        contenders = _undominated(exact)
        best = max(contenders, key=total.__getitem__)
        exact = {move: exact[move] for move in contenders if exact[move] == exact[best]}
        if len(exact) == 1 or solver.nodes > budget:
            break
        solve(hands, 0)
    return max(_undominated(exact), key=lambda move: (move not in doubtful, total[move]))


def _undominated(exact: dict[Move, list[float]]) -> list[Move]:
    return [
        move
        for move, values in exact.items()
        if not any(other != values and all(map(ge, other, values)) for other in exact.values())
    ]


def _any_worlds(thought: Thought) -> Iterator[Hands]:
    if thought.worlds.count <= FEW_WORLDS:
        every = list(thought.worlds)
        thought.rng.shuffle(every)
        yield from every
    else:
        worlds = Worlds(thought.view)
        while True:
            yield worlds.draw(thought.rng)
