"""What a seated bot is given, by the path that it really takes: the log, its keys, the session."""

import asyncio
import random
from unittest.mock import patch

from ropjarka_client.bots import LEVELS, bidding, levels
from ropjarka_protocol.rules.notation import parse_move
from tests.support import staged
from tests.support.front_ends import Laptop
from tests.support.positions import HANDS, STORY, listed

DEFENDER = 2
MOVES = listed(STORY)[: listed(STORY).index("2 play 8H")]


def swapped(texts):
    """Two cards change hands, one of them in a gift. Neither is seen in these moves."""
    other = {"AS": "QS", "QS": "AS"}
    return [" ".join(other.get(word, word) for word in text.split()) for text in texts]


def defenders_moves(folder, hands, moves):
    """What each level would do at each of the defender's turns, while all follow the moves."""
    real, chosen = levels.choose, []

    def choose(level, view, rng, *more):
        if view.seat == DEFENDER:
            bidding._trials.cache_clear()
            chosen.append(
                (view, more, [real(each, view, random.Random(7), *more, 0.02) for each in LEVELS])
            )
        done = len(view.deal.history)
        return parse_move(moves[done])[1] if done < len(moves) else real("easy", view, rng)

    async def play():
        laptop = Laptop(folder, command="solo", autoplay="easy")
        await laptop.start()
        await laptop.until(lambda state: len(chosen) >= turns)
        await laptop.close()

    turns = 1 + sum(move.startswith(f"{DEFENDER} ") for move in moves)
    with staged.stage(0, hands), patch.object(levels, "choose", choose):
        asyncio.run(play())
    return chosen[:turns]


def test_other_hidden_hands_give_the_same_move(tmp_path):
    others, moves = swapped(HANDS), swapped(MOVES)
    assert others != list(HANDS) and others[DEFENDER] == HANDS[DEFENDER] and moves != MOVES
    first = defenders_moves(tmp_path / "first", HANDS, MOVES)
    assert defenders_moves(tmp_path / "second", others, moves) == first
