"""Cards and calls. Playouts choose, together with exact search near the end of a deal."""

from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np

from ropjarka_protocol.rules.cards import each, suit_of
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Ask, Declare, Move, Play
from ropjarka_protocol.rules.tricks import callable_suits
from ropjarka_protocol.rules.view import View

from .arrays import Floats
from .batch import END, Batch
from .card_counting import partner_may_answer
from .comparison import SLIGHT, Option, after, best_option, played_out
from .decision import Decision
from .exact_search import solve
from .features import call_choices, choices
from .inference import Sample, likely_worlds
from .partner_customs import doubtful_cards
from .playouts import trained
from .stakes import Results

ALWAYS_SOLVED = 12  # cards left. With more, only positions that have few worlds are solved.
EXACT_SHARE = 0.5  # Playouts err, and open cards flatter a move that leaves a guess for later.
_ROUNDING = 1e-3


def play(decision: Decision) -> Move:
    view, effort = decision.view, decision.effort
    calls = sensible_calls(view)
    if view.deal.phase is Phase.ANSWER and len(calls) == 1:
        return calls[0]
    if view.playable.bit_count() == 1 and not calls:
        return Play(*each(view.playable))
    cards: dict[Option, float] = {}
    if view.deal.phase is Phase.PLAY:
        scores = card_scores(likely_worlds(view, 1, 0, decision.rng).batch)
        if len(scores) == 1 and not calls:
            return Play(*scores)
        cards = {Play(card): score for card, score in scores.items()}
        doubtful = set(map(Play, doubtful_cards(view, scores)))
    left = END - view.deal.played.bit_count()
    sample = likely_worlds(view, effort.card_playouts // 3, effort.pool, decision.rng)
    best: Option = None
    if calls:
        options = _call_scores(sample.batch, [*calls, None] if cards else [*calls])
        second_best = {None, Ask()} if isinstance(calls[0], Declare) else {None}
        best = _best(decision, options, sample, effort.card_playouts * left // 2, second_best)
    if best is None:
        best = _best(decision, cards, sample, effort.card_playouts * left, doubtful)
    assert best is not None
    return best


def card_scores(batch: Batch) -> dict[int, float]:
    """The network's, in the first deal of a batch, for one of each run of cards that play alike."""
    first = batch.take(np.array([0]))
    position, scores = trained().scores(first, choices(first))
    return dict(zip(position.cards.tolist(), scores.tolist(), strict=True))


def _call_scores(batch: Batch, calls: list[Option]) -> dict[Option, float]:
    """The network's gain for each declaration, over holding back."""
    first, scores = batch.take(np.array([0])), dict.fromkeys(calls, 0.0)
    if isinstance(calls[0], Declare):
        position, found = trained().scores(first, call_choices(first), calling=True)
        for king, score in zip(position.cards[1:].tolist(), found[1:] - found[0], strict=True):
            scores[Declare(suit_of(king))] = score
    return scores


def sensible_calls(view: View) -> list[Move]:
    """The answers, declarations and questions that could score."""
    deal = view.deal
    if deal.phase is Phase.ANSWER:
        return [move for move in view.legal_moves() if isinstance(move, Answer)]
    if not deal.may_call:
        return []
    calls: list[Move] = [*map(Declare, callable_suits(view.hand, deal.open_suits))]
    return [*calls, Ask()] if view.allows(Ask()) and partner_may_answer(view) else calls


def _best(
    decision: Decision,
    priors: Mapping[Option, float],
    sample: Sample,
    steps: int,
    doubtful: Collection[Option],
) -> Option:
    left = END - sample.batch.step
    solvable = round(decision.effort.exact_steps / (700 * 2.4 ** (left - 12)))  # measured
    if len(priors) == 1 or (left > ALWAYS_SOLVED and solvable < sample.batch.size):
        return best_option(decision, priors, sample, steps, doubtful)
    decision.checkpoint()
    options, (batch, weights, _) = list(priors), sample.part(0, max(solvable, 32))
    stakes = decision.contract()
    exact = exact_values(batch, options, stakes.worth, stakes.side)
    by_policy = stakes.worth(played_out(batch, options))
    worth = (EXACT_SHARE * exact + (1 - EXACT_SHARE) * by_policy) @ weights / weights.sum()
    gaps = exact[:, None] - exact
    never_worse = (gaps > -_ROUNDING).all(axis=2)
    odd = np.array([option in doubtful for option in options])
    # A doubtful move yields to one that is as good, and any move to one that is sometimes better.
    beaten = (never_worse & (~never_worse.T | (odd & ~odd[:, None]))).any(axis=0)
    worth += _ROUNDING * np.array(list(priors.values())) - SLIGHT / 2 * odd
    return options[np.where(beaten, -np.inf, worth).argmax()]


def exact_values(
    batch: Batch, options: Sequence[Option], value: Callable[[Results], Floats], side: int
) -> Floats:
    """By option and world. `value` is to the bidders if `side` is 0, and else to the defenders."""
    sign = 1 - 2 * side
    starts = [after(batch, option) for option in options]
    values = np.zeros((len(options), batch.size))
    for step in {start.step for start in starts}:
        rows = [row for row, start in enumerate(starts) if start.step == step]
        together = Batch(np.hstack([starts[row].state for row in rows]), step, batch.rules)
        found = solve(together, lambda finished: sign * value(Results.of(finished)))
        values[rows] = sign * found.reshape(len(rows), -1)
    return values
