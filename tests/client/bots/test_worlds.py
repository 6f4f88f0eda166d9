"""The worlds that a bot imagines: all that the rules allow, and the likelier ones more often."""

from collections import Counter
from math import prod

import numpy as np
import pytest

from ropjarka_client.bots import worlds
from ropjarka_client.bots.arrays import SUIT, count
from ropjarka_client.bots.auction_clues import odds_from
from ropjarka_client.bots.inference import likely_worlds
from ropjarka_protocol.rules.cards import SUITS, marriages
from ropjarka_protocol.rules.notation import parse_cards
from ropjarka_protocol.rules.seats import SEATS
from tests.support import positions as story
from tests.support.bot_positions import (
    lookalikes,
    positions,
    switches,
    view_on_turn,
    with_cards_left,
)

EVEN = np.ones((4, 4, SUIT + 1))


def drawn(view, size, odds=EVEN):
    return list(map(tuple, worlds.draw(view, odds, size, np.random.default_rng(0)).T.tolist()))


@pytest.mark.parametrize("seed", range(12))
def test_the_worlds_are_exactly_those_that_the_rules_allow(seed):
    table = with_cards_left(seed, 8, switches(seed))
    assert set(drawn(view_on_turn(table), 2000)) == {other.hands for other in lookalikes(table)}


def test_worlds_keep_to_gifts_calls_denials_and_voids():
    table = story.before("1 play 6C")
    for hands in drawn(table.view(1), 200):
        assert parse_cards("JD TD JS") & ~hands[3] == 0
    for hands in drawn(table.view(2), 200):
        assert hands[1] & parse_cards("QH")
        assert not marriages(hands[3])
        assert not hands[0] & parse_cards("TH")


def test_worlds_are_drawn_in_proportion_to_their_odds():
    view = view_on_turn(with_cards_left(3, 8))
    odds = np.random.default_rng(1).integers(1, 4, EVEN.shape).astype(float)
    others = [seat for seat in SEATS if seat != view.seat]
    weights = {
        hands: prod(odds[seat, s, hands[seat] >> 9 * s & SUIT] for seat in others for s in SUITS)
        for hands in set(drawn(view, 2000))
    }
    seen = Counter(drawn(view, 10_000, odds))
    assert len(set(weights.values())) > 1
    for hands, weight in weights.items():
        expected = 10_000 * weight / sum(weights.values())
        assert abs(seen[hands] - expected) < 4.5 * expected**0.5


def test_the_auction_and_the_play_put_more_cards_in_the_right_hands():
    right = Counter()
    for seed in range(20):
        table = next(t for t in positions(seed, stray=0) if len(t.deal.tricks) == 4)
        view, true = view_on_turn(table), np.array(table.hands)[:, None]
        for name, odds in (("even", EVEN), ("auction", odds_from(view))):
            right[name] += count(np.array(drawn(view, 200, odds)).T & true).sum(axis=0).mean()
        batch, weights, _ = likely_worlds(view, 200, 200, np.random.default_rng(0))
        placed = count(np.roll(batch.hands, table.deal.bidder, axis=0) & true).sum(axis=0)
        right["cards"] += np.average(placed, weights=weights)
    assert right["even"] < right["auction"] < right["cards"]
