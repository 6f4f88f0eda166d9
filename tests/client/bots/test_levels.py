"""Every level moves legally, from its own view alone, and finds the best card of an ending."""

import random
from itertools import islice

import pytest

from benchmarks.bots.table import play_match
from ropjarka_client.bots import LEVELS, bidding
from ropjarka_client.bots.levels import choose
from ropjarka_protocol.rules.moves import Play
from ropjarka_protocol.rules.scoring import winner
from tests.support.bot_positions import (
    lookalikes,
    minimax,
    positions,
    view_on_turn,
    with_cards_left,
)

THINKERS = LEVELS[1:]


def check_legal(level, seeds):
    for seed in seeds:
        for table in positions(seed, stray=0.5):
            view = view_on_turn(table)
            view.check(choose(level, view, random.Random(seed), last_deal=seed % 3 == 2))


@pytest.mark.parametrize(("level", "deals"), [("easy", 30), ("normal", 2)])
def test_every_move_is_legal(level, deals):
    check_legal(level, range(deals))


@pytest.mark.slow
@pytest.mark.parametrize(("level", "deals"), [("normal", 30), ("strong", 6)])
def test_every_move_is_legal_in_more_deals(level, deals):
    check_legal(level, range(10, 10 + deals))


def test_easy_finishes_matches_against_itself():
    def player(view):
        return choose("easy", view, random.Random(0))

    for seed in range(10):
        outcomes = list(play_match(str(seed), (player, player)))
        assert winner(outcomes[-1].after, outcomes[-1].bidders) is not None
        assert len(outcomes) < 30


def test_a_view_a_seed_and_a_share_give_one_move():
    for table in list(positions(5))[4:12:2]:
        moves = set()
        for _ in range(2):
            bidding._trials.cache_clear()
            moves.add(choose("strong", view_on_turn(table), random.Random(1), share=0.01))
        assert len(moves) == 1


def proven_endings(seeds, cards_left, most_worlds):
    """Endings in which some cards, but not all, are best however the unseen cards lie."""
    for seed in seeds:
        table = with_cards_left(seed, cards_left[seed % len(cards_left)])
        view = view_on_turn(table)
        moves = view.legal_moves()
        if len(moves) < 2 or not all(isinstance(move, Play) for move in moves):
            continue
        others, best = list(islice(lookalikes(table), most_worlds + 1)), set(moves)
        if len(others) > most_worlds:
            continue
        for other in others:
            worths = {move: minimax(other.after(view.seat, move), view.seat % 2) for move in moves}
            best &= {move for move in moves if worths[move] == max(worths.values())}
        if 0 < len(best) < len(moves):
            yield view, best


def check_endings(endings, at_least):
    assert len(endings) >= at_least
    for view, best in endings:
        for level in THINKERS:
            assert choose(level, view, random.Random(0)) in best


def test_a_provably_best_card_is_played():
    check_endings(list(proven_endings(range(70), (5, 6, 7, 8), 20)), 10)


@pytest.mark.slow
def test_a_provably_best_card_is_played_three_tricks_from_the_end():
    check_endings(list(proven_endings(range(100, 250), (9, 10), 30)), 15)
