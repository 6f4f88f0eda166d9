"""Whole matches by bots, with real proofs, under every combination of the house rules."""

import random
from itertools import product

import pytest

from ropjarka_client.bots import LEVELS
from ropjarka_client.bots.levels import choose
from ropjarka_protocol.record import read_record
from ropjarka_protocol.rules.house import SWITCHES, HouseRules
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.verdict import Ending
from tests.support.table import Table

COMBINATIONS = [HouseRules(*on, target=300) for on in product((False, True), repeat=len(SWITCHES))]


def played(rules, levels, seed):
    """The match as a stranger's verifier reads it: the table itself checks no proof."""
    rng = random.Random(seed)
    table = Table(seed, terms=Terms(rules=rules))
    table.choose = lambda view: choose(levels[view.seat], view, rng)
    match = read_record(table.play(proven=True).endorse().record()).match
    assert match == table.match
    assert (match.verdict, match.late_fault, match.final) == (None, None, True)
    assert match.result.ending is Ending.BORGOS or max(match.standing.score) >= rules.target
    assert all(max(line.outcome.before.score) < rules.target for line in match.sheet)
    for line in match.sheet:
        assert line.deal.rules == rules
        assert line.opened.positions()[-1].deal == line.deal
    return match


def test_a_match_under_all_the_rules_at_once_verifies():
    match = played(COMBINATIONS[-1], ["easy"] * 4, seed=0)
    assert any(line.deal.claimer is not None for line in match.sheet)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(32), ids=lambda n: "+".join(COMBINATIONS[n].chosen()))
def test_a_match_with_bots_of_every_level_verifies(seed):
    levels = random.Random(seed).sample([*LEVELS, "easy"], 4)
    played(COMBINATIONS[seed], levels, seed)
