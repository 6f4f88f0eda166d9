"""The bots under house rules, and the claim."""

import random

import pytest

from ropjarka_client.bots import LEVELS
from ropjarka_client.bots.card_counting import possible_cards
from ropjarka_client.bots.levels import choose
from ropjarka_client.bots.stakes import chance
from ropjarka_protocol.rules.house import TARGETS, HouseRules
from ropjarka_protocol.rules.moves import Raise
from ropjarka_protocol.rules.scoring import Standing
from tests.support.bot_positions import positions, switches, view_on_turn

ALL_ON = HouseRules(True, True, True, True, True, 2000)


@pytest.mark.parametrize(
    ("level", "cases"), [("easy", map(switches, range(32))), ("normal", [ALL_ON])]
)
def test_every_move_is_legal(level, cases):
    for seed, rules in enumerate(cases):
        for table in positions(seed, 0.5, rules):
            view = view_on_turn(table)
            view.check(choose(level, view, random.Random(seed)))


def test_a_free_trump_is_not_taken_for_a_void():
    for seed in range(20):
        for table in positions(seed, 0.5, ALL_ON):
            possible = possible_cards(view_on_turn(table))
            assert not any(hand & ~may for hand, may in zip(table.hands, possible, strict=True))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_claims_when_a_person_would_be_offered_it(level):
    views = [view_on_turn(table) for seed in range(10) for table in positions(seed, 0)]
    offered = [view for view in views if view.offered_claim()]
    assert len(offered) > 3
    for view in offered:
        move = choose(level, view, random.Random(0), share=0.1)
        assert move == view.offered_claim() or isinstance(move, Raise)


@pytest.mark.parametrize("target", TARGETS)
def test_the_chance_of_winning_rises_all_the_way_to_the_target(target):
    rules = HouseRules(target=target)
    chances = [chance(Standing((s, 0)), 0, rules=rules) for s in range(-300, target + 1, 50)]
    assert chances == sorted(set(chances))
    assert chances[-2] > 0.7
    assert chances[-1] == 1
