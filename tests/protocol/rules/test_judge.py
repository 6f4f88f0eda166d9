"""The judge: its rulings, and the command with good lines and bad."""

import json
import subprocess
import sys

import pytest

from ropjarka_protocol.judge import answer_lines, rule_on
from tests.support.positions import HANDS, STORY, listed

MOVES = listed(STORY)
COMMAND = [sys.executable, "-m", "ropjarka_protocol.judge"]
PLAYED_OUT = {"score": [150, 210], "borgos": [0, 0], "winner": None}


def line(**changes):
    case = {"score": [0, 0], "borgos": [0, 0], "dealer": 0, "hands": HANDS, "moves": MOVES}
    return json.dumps(case | changes).encode()


def ruling(data):
    (answer,) = answer_lines([data], rule_on)
    return json.loads(answer)


def test_a_deal_played_to_its_end_is_scored():
    assert ruling(line(comment="other keys are ignored")) == PLAYED_OUT
    assert ruling(line(score=[850, 790], borgos=[2, 1])) == {
        "score": [1000, 1000],
        "borgos": [2, 1],
        "winner": 1,
    }


def test_numbers_may_be_written_as_a_spreadsheet_exports_them():
    assert ruling(line(score=[0.0, "0"], dealer="0")) == PLAYED_OUT


def test_an_unfinished_deal_names_the_seat_on_turn():
    for made, move in enumerate(MOVES):
        assert ruling(line(moves=MOVES[:made])) == {"turn": int(move[0])}


@pytest.mark.parametrize(
    ("instead_of", "move", "why"),
    [
        ("0 play 9C", "0 play 6S", "You must follow clubs."),
        ("3 give 9H AD JS AS", "3 give 9H AD JS", "You must give exactly four cards."),
        ("3 give 9H AD JS AS", "3 give 9H AD JS JS", "'9h ad js js' names a card twice"),
        ("3 give 9H AD JS AS", "3 give ?", "the judge must see the cards of a gift"),
        ("2 pass", "2 fold", "'fold' is not a move"),
    ],
)
def test_the_first_illegal_move_is_refused_with_the_reason(instead_of, move, why):
    moves = [move if made == instead_of else made for made in MOVES]
    assert ruling(line(moves=moves)) == {"refused": MOVES.index(instead_of), "why": why}


def test_a_move_after_the_last_card_is_refused():
    assert ruling(line(moves=[*MOVES, "3 ask"]))["refused"] == len(MOVES)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "JSON is malformed"),
        (b"[]", "Expected `object`"),
        (b"{}", "missing required field `score`"),
        (b"\xff\xfe{\x00", "utf-8"),
        (line()[:-9], "truncated"),
        (line()[:-1] + b', "x": ' + b"[" * 100_000, "recursion"),
        (line(dealer=4), "$.dealer"),
        (line(dealer=True), "$.dealer"),
        (line(score=[-305, 0]), "$.score[0]"),
        (line(score=[0, 12]), "$.score[1]"),
        (line(score=[0, 10.5]), "$.score[1]"),
        (line(borgos=[0, -1]), "$.borgos[1]"),
        (line(moves=[7]), "$.moves[0]"),
        (line(hands=HANDS[:3]), "$.hands"),
        (line(hands=[HANDS[0], *HANDS[:3]]), "36 cards, nine each"),
        (line(hands=[f"{HANDS[0]} AH", HANDS[1][3:], *HANDS[2:]]), "36 cards, nine each"),
        (line(hands=["1X", *HANDS[1:]]), "'1X' is not a card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_that_is_no_deal_names_its_number_and_the_cause(data, cause):
    error = ruling(data)["error"]
    assert error.startswith("line 1: ")
    assert cause in error


def test_the_command_answers_line_for_line_as_people_save_them():
    shouted = line(hands=[hand.lower() for hand in HANDS], moves=[m.upper() for m in MOVES])
    lines = b"\xef\xbb\xbf" + line(), b"", b"oops", shouted, b"  ", line(moves=[])
    done = subprocess.run(COMMAND, input=b"\r\n".join(lines), capture_output=True)
    first, bad, second, last = map(json.loads, done.stdout.splitlines())
    assert (first, second, last) == (PLAYED_OUT, PLAYED_OUT, {"turn": 1})
    assert bad["error"].startswith("line 3: ")
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_reader_that_stops_early_causes_no_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, **pipes) as judge:
        judge.stdout.close()
        judge.stdin.write(line())
        judge.stdin.close()
        assert judge.stderr.read() == b""


def test_the_command_has_help():
    assert b"one JSON object a line" in b" ".join(
        subprocess.check_output([*COMMAND, "--help"], stdin=subprocess.DEVNULL).split()
    )
