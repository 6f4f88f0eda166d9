"""Choosing by playouts. All moves meet the same worlds, and those that fall behind drop out."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil

import numpy as np

from ropjarka_protocol.rules.cards import each
from ropjarka_protocol.rules.moves import Answer, Ask, Declare, Give, Move, Play, Raise

from .arrays import Floats
from .batch import Batch
from .decision import Decision
from .inference import Sample
from .playouts import ask_partner, trained
from .stakes import Results

Option = Move | None  # None is to make no call, and leave the choice of card for later

PRIOR_WORLDS = 40  # the network's score for a move counts for as much as this many worlds
SURE = 2.0  # standard errors
SURPRISE = 60.0  # a swing that is always allowed for, since a small sample can miss a rare Borgo
SLIGHT = 1.0  # points: a gain too small to puzzle a partner for
FIRST_ROUND = 5000  # cards played. A smaller round would spend its time on NumPy's overhead.


def after(batch: Batch, option: Option) -> Batch:
    batch = batch.copy()
    match option:
        case None | Raise():
            batch.may_call[:] = 0
        case Play(card):
            batch.move(np.full(batch.size, card))
        case Give(cards):
            for card in each(cards or 0):
                batch.move(np.full(batch.size, card))
        case Declare(suit):
            batch.declare(np.full(batch.size, suit))
        case Answer(suit) if suit is not None:
            batch.ask(np.full(batch.size, True), np.full(batch.size, suit))
        case Ask() | Answer():
            ask_partner(batch)
    return batch


def played_out(batch: Batch, options: Sequence[Option]) -> Results:
    """Each field's rows are tables, by option and world."""
    starts = [after(batch, option) for option in options]
    step = max(start.step for start in starts)
    states = [trained().play_out(start, step).state for start in starts]
    finished = trained().play_out(Batch(np.hstack(states), step, batch.rules))
    return Results(*(field.reshape(2, len(options), -1) for field in Results.of(finished)))


def mean_and_error(gains: Floats, weights: Floats, draws: Floats) -> tuple[Floats, Floats]:
    """Over the last axis, which has a gain for each world."""
    total = weights.sum()
    mean = gains @ weights / total
    spread = (gains - mean[..., None]) ** 2 @ (weights**2 / draws)
    return mean, np.sqrt(spread + SURPRISE**2) / total


def best_option(
    decision: Decision,
    priors: Mapping[Option, float],
    sample: Sample,
    steps: int,
    doubtful: Collection[Option] = (),
) -> Option:
    """`priors` are in points. A doubtful option is chosen only if it is clearly the best."""
    options = list(priors)
    stakes, length = decision.contract(), 36 - sample.batch.step
    rounds = 1 + (steps > 2 * FIRST_ROUND) + (steps > 6 * FIRST_ROUND)
    worth = leads = np.zeros((len(options), 0))
    best = options[0]
    for left in range(rounds, 0, -1):
        met = worth.shape[1]
        if len(options) == 1 or met == sample.batch.size:
            break
        decision.checkpoint()
        part = sample.part(met, met + ceil(max(steps, 1) / (2 * left - 1) / length / len(options)))
        results = played_out(part.batch, options)
        steps -= part.batch.size * len(options) * length
        worth = np.hstack([worth, stakes.worth(results)])
        leads = np.hstack([leads, stakes.lead(results)])
        # A point is worth more to the match at some standings than at others.
        in_points = worth * (leads.std() + 1) / (worth.std() + 0.5)
        best, kept = _judged(options, in_points, sample, priors, doubtful)
        options, worth, leads = [options[index] for index in kept], worth[kept], leads[kept]
    return best


def _judged(
    options: list[Option],
    worth: Floats,
    sample: Sample,
    priors: Mapping[Option, float],
    doubtful: Collection[Option],
) -> tuple[Option, list[int]]:
    """The best option so far, and the indexes of those that might yet be."""
    weights, draws = sample.weights[: worth.shape[1]], sample.draws[: worth.shape[1]]
    odd = np.array([option in doubtful for option in options])
    totals = worth @ weights + PRIOR_WORLDS * np.array([priors[option] for option in options])
    totals /= weights.sum() + PRIOR_WORLDS
    leader = int(np.where(odd, -np.inf, totals).argmax())
    errors = mean_and_error(worth - worth[leader], weights, draws)[1]
    gains = totals - totals[leader] - odd * (SURE * errors + SLIGHT)
    hopeful = gains + SURE * errors > SLIGHT / 2
    hopeful[leader] = True
    return options[gains.argmax()], np.flatnonzero(hopeful | (gains > 0)).tolist()
