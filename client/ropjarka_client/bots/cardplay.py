"""Cards and calls. Playouts choose, and near the end of a deal exact search has the last word."""

from functools import cache

from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Ask, Declare, Move, Play
from ropjarka_protocol.rules.seats import partner_of
from ropjarka_protocol.rules.tricks import callable_suits
from ropjarka_protocol.rules.view import View

from . import playout_policy
from .card_counting import possible_cards
from .comparison import best_option
from .decision import Decision
from .dominance import undominated
from .endgame_search import Solver
from .layout import Hands, Layout
from .partner_customs import doubtful_cards
from .worlds import denied_marriages

QUICK_TO_SOLVE = 12  # cards left


def play(decision: Decision) -> Move:
    view, effort = decision.view, decision.effort
    layout = Layout.of(view.deal)
    calls = _calls(view)
    scores = {} if view.deal.phase is Phase.ANSWER else playout_policy.scores(layout, view.hand)
    cards: dict[Move, float] = {Play(card): score for card, score in scores.items()}
    moves = [*calls, *sorted(cards, key=cards.__getitem__, reverse=True)]
    if len(moves) == 1:
        return moves[0]

    starts: dict[Move | None, Layout] = {
        move: Layout.of(apply(view.deal, view.seat, move)) for move in moves
    }
    # None means no call. The policy then leads, as it does after a call, so the two compare.
    starts[None], layout.may_call = layout, False
    left = layout.live.bit_count()
    stakes = decision.stakes(layout.bidder, view.deal.bid)
    solver = Solver(stakes)

    @cache
    def by_policy(move: Move | None, hands: Hands) -> float:
        return stakes[playout_policy.play_out(starts[move].dealt(hands))]

    def worth(move: Move | None, hands: Hands) -> float:
        # The policy errs, and open cards flatter a move that leaves a guess for later.
        if left > QUICK_TO_SOLVE:
            return by_policy(move, hands)
        return (by_policy(move, hands) + solver.worth(starts[move].dealt(hands))) / 2

    playouts = effort.card_steps // (left if left > QUICK_TO_SOLVE else 4 * left)
    doubtful: set[Move] = {Play(card) for card in doubtful_cards(view, scores)}
    best: Move | None = None
    if calls:
        options = dict.fromkeys([*calls, None] if cards else calls, 0.0)
        second_best = {None, Ask()} if isinstance(calls[0], Declare) else {None}
        best = best_option(options, worth, decision.draws, playouts // 2, second_best)
    if best is None:
        best = best_option(cards, worth, decision.draws, playouts, doubtful)
    after = {move: starts[move] for move in moves}
    return undominated(best, after, doubtful, by_policy, solver, decision)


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
