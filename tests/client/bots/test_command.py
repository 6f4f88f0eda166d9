"""`python -m ropjarka_client.bots LEVEL`."""

import json
import subprocess
import sys

import pytest

from ropjarka_client.bots.__main__ import Question, answer, view_of
from ropjarka_protocol.rules.notation import parse_move
from tests.support.positions import HANDS, STORY, before, listed

MOVES = listed(STORY)


def question(move, **changes):
    seat = int(move[0])
    moves = [
        f"{text[0]} give ?" if "give" in text and int(text[0]) % 2 != seat % 2 else text
        for text in MOVES[: MOVES.index(move)]
    ]
    fields = {"score": [0, 0], "borgos": [0, 0], "dealer": 0, "seat": seat, "hand": HANDS[seat]}
    return fields | {"moves": moves} | changes


@pytest.mark.parametrize("move", MOVES[::3])
def test_a_line_gives_the_seats_view(move):
    fields = question(move)
    fields |= {"score": (0, 0), "borgos": (0, 0)}
    assert view_of(Question(**fields)) == before(move).view(int(move[0]))


@pytest.mark.parametrize(
    ("move", "changes", "words"),
    [
        ("2 pass", {"hand": "AH KH"}, "nine cards"),
        ("2 pass", {"seat": 1, "hand": HANDS[1]}, "seat 2 is on turn"),
        ("2 pass", {"moves": ["1 dance"]}, "move 0"),
        ("2 play 6H", {"hand": HANDS[2].replace("8H", "AH")}, "in seat 2's hand"),
        ("1 raise 200", {"moves": question("2 play 6H")["moves"][:10]}, "must name their cards"),
        ("2 play AC", {"hand": HANDS[2].replace("8H", "QH")}, "1 declare H"),
    ],
)
def test_a_position_that_cannot_be_is_refused(move, changes, words):
    with pytest.raises(ValueError, match=words):
        answer("normal", json.dumps(question(move, **changes)))


def test_a_story_that_no_hands_could_tell_is_refused():
    # Nobody follows the first heart, but the leader does not hold all the others.
    moves = [*question("1 play AH")["moves"], "1 play AH", "2 play 7S", "3 play 8C", "0 play 6D"]
    with pytest.raises(ValueError, match="no deal agrees"):
        answer("normal", json.dumps(question("1 play AH", moves=moves)))


def test_each_line_is_answered_as_it_comes():
    command = [sys.executable, "-m", "ropjarka_client.bots", "Normal"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:

        def reply(line):
            print(line, file=bot.stdin, flush=True)
            return bot.stdout.readline().strip()

        assert reply(json.dumps(question("3 answer none", note="ignored"))) == "3 answer none"
        assert json.loads(reply("{oops"))["error"].startswith("line 2: ")
        before("2 play 8H").after(*parse_move(reply(json.dumps(question("2 play 8H")))))
    assert bot.returncode == 0


def test_the_levels_can_be_named_without_loading_the_bots():
    code = "import sys, ropjarka_client.bots; print([m for m in sys.modules if '.bots.' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
