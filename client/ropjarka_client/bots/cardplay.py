"""Cards and calls. Playouts choose, and near the end of a deal exact search has the last word."""

from functools import cache

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Ask, Declare, Move, Play
from ropjarka_protocol.rules.seats import partner_of
from ropjarka_protocol.rules.tricks import callable_suits
from ropjarka_protocol.rules.view import View

from . import instinct
from .dominance import undominated
from .ending import Solver
from .layout import Hands, Layout
from .manners import doubtful_cards
from .race import race
from .reading import possible_cards
from .thought import Thought
from .worlds import denied_marriages

QUICK_TO_SOLVE = 12  # cards left


def play(thought: Thought) -> Move:
    view, effort = thought.view, thought.effort
    layout = Layout.of(view.deal)
    calls = _calls(view)
    scores = {} if view.deal.phase is Phase.ANSWER else instinct.scores(layout, view.hand)
    cards: dict[Move, float] = {Play(card): score for card, score in scores.items()}
    moves = [*calls, *sorted(cards, key=cards.__getitem__, reverse=True)]
    if len(moves) == 1:
        return moves[0]

    starts: dict[Move | None, Layout] = {
        move: Layout.of(apply(view.deal, view.seat, move)) for move in moves
    }
    # None is to hold back and lead by instinct, as is done after a call: a fair comparison.
    starts[None], layout.may_call = layout, False
    left = layout.live.bit_count()
    stakes = thought.stakes(layout.bidder, view.deal.bid)
    solver = Solver(stakes)

    @cache
    def by_instinct(move: Move | None, hands: Hands) -> float:
        return stakes[instinct.play_out(starts[move].dealt(hands))]

    def worth(move: Move | None, hands: Hands) -> float:
        # Instinct errs, and open cards flatter a move that leaves a guess for later.
        if left > QUICK_TO_SOLVE:
            return by_instinct(move, hands)
        return (by_instinct(move, hands) + solver.worth(starts[move].dealt(hands))) / 2

    playouts = effort.card_steps // (left if left > QUICK_TO_SOLVE else 4 * left)
    doubtful: set[Move] = {Play(card) for card in doubtful_cards(view, scores)}
    best: Move | None = None
    if calls:
        options = dict.fromkeys([*calls, None] if cards else calls, 0.0)
        second_best = {None, Ask()} if isinstance(calls[0], Declare) else {None}
        best = race(options, worth, thought.draws, playouts // 2, second_best)
    if best is None:
        best = race(cards, worth, thought.draws, playouts, doubtful)
    after = {move: starts[move] for move in moves}
    return undominated(best, after, doubtful, by_instinct, solver, thought)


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
