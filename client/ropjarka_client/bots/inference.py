"""Likely worlds: drawn by the clues of the auction, and weighed by the cards that were chosen."""

from typing import NamedTuple

import numpy as np

from ropjarka_protocol.rules.cards import SUIT_CARDS, Card, suit_of
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.moves import GIFT_SIZE, Answer, Declare, Play
from ropjarka_protocol.rules.seats import SEATS, Seat, team_of
from ropjarka_protocol.rules.view import View

from . import worlds
from .arrays import NO_SUIT, Floats, Ints, at_or_below, count, random_cards
from .auction_clues import odds_from
from .batch import FIRST_LEAD, GIVE, GIVE_BACK, Batch
from .card_counting import HONOURS, played_by
from .features import choices
from .playouts import starts_of, trained

TEMPERATURE = 6.0  # points: a card that scores this much less is e times less likely to be played
RANDOM_SHARE = 0.1  # of cards, which are taken to be played for no reason
HIGHER_OF_EQUALS = 0.4  # the odds of playing a card when a lower one would do the same
BORGO_WORTH = (60, 200, 600)  # in points, to a team that has taken so many


class Sample(NamedTuple):
    """Different worlds in random order."""

    batch: Batch
    weights: Floats  # 1 for a draw, on average
    draws: Floats  # how many times each was drawn

    def part(self, start: int, stop: int) -> "Sample":
        deals = np.arange(start, min(stop, self.batch.size))
        return Sample(self.batch.take(deals), self.weights[deals], self.draws[deals])


def contract(deal: Deal, hands: Ints, bidder: Seat, step: int) -> Batch:
    """A batch for this deal, from hands in the order of the table's seats."""
    batch = Batch.dealt(np.roll(hands, -bidder, axis=0), step, deal.rules)
    team, standing = team_of(bidder), deal.standing
    batch.bid[:] = deal.bid
    batch.borgo_stake[:] = (
        max(standing.score[1 - team], 0) + BORGO_WORTH[min(standing.borgos[team], 2)]
    )
    return batch


def likely_worlds(view: View, size: int, pool: int, rng: np.random.Generator) -> Sample:
    """At the view's position, after the auction. With a `pool`, that many worlds are weighed by
    how well they explain the others' cards, and the sample is drawn from them.
    """
    deal = view.deal
    assert deal.bidder is not None
    reading = pool > 0 and deal.played != played_by(deal, view.seat)
    drawn = worlds.draw(view, odds_from(view), pool if reading else size, rng)
    _, firsts, counts = np.unique(_fingerprints(drawn), return_index=True, return_counts=True)
    order = rng.permutation(len(firsts))
    hands = drawn[:, firsts[order]] | np.array([[played_by(deal, seat)] for seat in SEATS])
    draws = counts[order].astype(float)
    weights = draws.copy()
    step = {Phase.GIVE: GIVE, Phase.GIVE_BACK: GIVE_BACK}.get(deal.phase, FIRST_LEAD)
    batch, own = contract(deal, hands, deal.bidder, step), (view.seat - deal.bidder) % 4
    if own % 2 == 0:
        batch.gave[own], batch.gave[own ^ 2] = view.gave, view.received
    else:
        batch.gave[0] = random_cards(batch.hands[2], GIFT_SIZE, HONOURS, rng)
        batch.gave[2] = random_cards(batch.hands[0], GIFT_SIZE, HONOURS, rng)
    for seat, move in deal.history:
        match move:
            case Play(card):
                if reading and seat != view.seat:
                    weights *= _chance_of(card, batch)
                batch.move(np.full(batch.size, card))
            case Declare(suit):
                batch.declare(np.full(batch.size, suit))
            case Answer(named):
                suits = np.full(batch.size, NO_SUIT if named is None else named)
                batch.ask(np.full(batch.size, True), suits)
    sample = Sample(batch, weights, draws)
    return _thinned(sample, size, rng) if reading else sample


def _fingerprints(hands: Ints) -> Ints:
    """Nearly always different for different worlds. A clash would only merge two of them."""
    mixed: Ints = hands[0] * 0x1E3779B97F4A7C15 + hands[1] * 0x2545F4914F6CDD1D + hands[2]
    return mixed


def _chance_of(card: Card, batch: Batch) -> Floats:
    """How likely the seat on turn is to choose this card, in each world."""
    options = choices(batch)
    alike = count(at_or_below(options & SUIT_CARDS[suit_of(card)] & (2 << card) - 1))
    alike += 9 * suit_of(card) - 1
    chances = np.where(alike == card, 1.0, HIGHER_OF_EQUALS)
    if len(unforced := np.flatnonzero(options & options - 1)):
        position, scores = trained().scores(batch.take(unforced), options[unforced])
        odds = np.exp(scores.astype(float) / TEMPERATURE)
        chosen = odds[position.cards == alike[unforced][position.deals]]
        by_policy = chosen / np.add.reduceat(odds, starts_of(position.deals))
        chances[unforced] *= (1 - RANDOM_SHARE) * by_policy + RANDOM_SHARE / count(
            options[unforced]
        )
    return chances


def _thinned(sample: Sample, size: int, rng: np.random.Generator) -> Sample:
    """Likely worlds keep their weight. Of the rest, a fair share stands for them all."""
    if sample.batch.size <= size:
        return sample._replace(weights=sample.weights * sample.draws.sum() / sample.weights.sum())
    weights = sample.weights * size / sample.weights.sum()
    kept = np.flatnonzero(rng.random(len(weights)) < weights)
    kept = kept if len(kept) else weights.argmax(keepdims=True)
    return Sample(sample.batch.take(kept), np.maximum(weights[kept], 1), sample.draws[kept])
