"""Playing by lines, against bots."""

import json
import os
import re
import subprocess
import sys

import pytest

from ropjarka_client.session import table_search
from ropjarka_net.storage import match_copies, record_file
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.notes import Notes, keep_notes

# For each language: how a prompt and a hand begin, and what a newcomer makes of a prompt's end.
READING = {
    "en": ("Your turn.", "Your hand: ", "Type ", " or ", "such as ", "four cards", "a number"),
    "sv": ("Din tur.", "Din hand: ", "Skriv ", " eller ", "exempel ", "fyra kort", "ett tal"),
}
ENGLISH = re.compile(r"\b(the|and|your?|is|of|to|with|for|type|cards?|hearts|ace)\b", re.I)


def follow(prompt, hand, language):
    """The first thing that the prompt offers. It bids the limit, to get to give cards."""
    _, _, type_, or_, such_as, four_cards, a_number = READING[language]
    told = prompt.rsplit(type_, 1)[1].rstrip(".")
    if told.startswith(four_cards):
        suits = [part.split(" ", 1) for part in hand.rstrip(".").split("; ")]
        return ", ".join([f"{s} {rank}" for s, ranks in suits for rank in ranks.split(", ")][:4])
    if told.startswith(a_number):
        return "max"
    first = told.split(or_)[0]
    return (
        first.split(such_as)[1] if first.startswith(("a card", "ett kort")) else first.split(",")[0]
    )


@pytest.mark.parametrize("language", READING)
def test_a_newcomer_finishes_a_match_by_following_the_prompts(language, home):
    command = [sys.executable, "-m", "ropjarka_client", "solo", "--plain", "--deals", "1"]
    command += ["--pace", "0", "--level", "easy", "--name", "Åsa", "--lang", language]
    prompt, my_hand, *_ = READING[language]
    environment, heard, hand = os.environ | {"PYTHONUTF8": "1"}, [], ""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", env=environment, **pipes) as game:
        for line in map(str.rstrip, game.stdout):
            assert not (heard and heard[-1].startswith(prompt)) or "Åsa" in line, (heard[-1], line)
            heard.append(line)
            hand = line.removeprefix(my_hand) if line.startswith(my_hand) else hand
            if line.startswith(prompt):
                print(follow(line, hand, language), file=game.stdin, flush=True)
            elif line.endswith(("or quit.", "eller avsluta.")):
                print("help\n?\nlast\nscore\nreview\nwho\ntable\nquit", file=game.stdin, flush=True)
    (record,) = match_copies.records(Home())
    assert game.returncode == 0 and record_file.read(record, own=True).match.result
    assert bool(ENGLISH.search("\n".join(heard[:-1]))) == (language == "en")


def test_autoplay_asks_nothing_and_its_match_is_then_finished(solo, ropjarka):
    run = solo("concede", "yes", options=("--autoplay", "easy"))
    played_out = run.out.count(" plays ") == 36 or " claims the rest with " in run.out
    assert run.code == 0 and played_out and "Type" not in run.out
    record = run.out.splitlines()[-1].removeprefix("The record is ")
    assert json.loads(ropjarka("verify", "--json", record).out)["finished"]
    again = ropjarka("resume", "--plain")
    assert again.code == 0 and again.out.startswith("That match is finished.")


def test_resume_of_a_finished_match_points_to_an_older_unfinished_one(solo, ropjarka):
    solo("quit")
    solo("concede", "yes", "quit")
    assert ropjarka("resume", "--plain").out.endswith("ropjarka resume 2\n")
    assert "Your turn" in ropjarka("resume", 2, "--plain", "--pace", 0, typed=["quit"]).out


def test_resume_opens_the_hands_of_a_match_that_was_killed_at_its_last_card(solo, ropjarka):
    solo(options=("--autoplay", "easy"))
    (record,) = match_copies.records(Home())
    ends = []
    record_file.read(record, own=True, progress=ends.append)
    os.truncate(record, ends[-4])
    keep_notes(record, Notes())
    assert ropjarka("resume", "--plain").code == 0
    assert record_file.read(record, own=True).match.sheet[0].opened


def test_lines_piped_ahead_wait_for_their_moment_and_a_refusal_changes_nothing(solo):
    run = solo("hand", "10h 9h x", "pass", "hint", "say <b>hej\x1b[2J", "rematch", "hand", "quit")
    lines = run.out.split("Your turn.")[1].splitlines()[1:]
    assert run.code == 0 and lines[0].startswith("Your hand: ") and lines[6] == lines[0]
    assert "means nothing here" in lines[1] and lines[2].startswith("Now you must")
    assert " bid" in lines[3] and lines[4:6] == [
        "Åsa says: <b>hej[2J",
        "The match is not finished.",
    ]


def test_input_that_ends_leaves_the_match_to_be_resumed(solo, ropjarka):
    first, second = solo(), ropjarka("resume", "--plain")
    assert first.code == 1 and "ropjarka resume" in first.err
    assert first.out.split("Deal 1.")[1] == second.out.split("Deal 1.")[1]


def test_a_break_against_bots_wins_and_loses_nothing(solo):
    run = solo("rest", "yes")
    assert run.out.count("The match is paused.") == 2 and " plays " not in run.out
    assert run.code == 1 and "ropjarka resume" in run.err


def test_conceding_asks_first_and_a_rematch_follows(solo):
    run = solo("concede", "hand", "concede", "yes", "rematch", "quit")
    before, after = run.out.split(" concede, so ")
    assert run.code == 0 and before.count("Concede?") == 2 and "You play on." in before
    assert "Deal 1." in after and len(match_copies.records(Home())) == 2


def test_the_lobby_offers_an_unfinished_match_until_it_is_put_away(solo, ropjarka):
    solo("quit")
    run = ropjarka("--plain", "--pace", 0, typed=["resume", "put away", "resume", "name Bo"])
    offered, afterwards = run.out.split("The match is put away.")
    assert (
        offered.index("Unfinished match") < offered.index("Type solo") < offered.index("Your turn")
    )
    assert "This computer's address: 127.0.0.1:" in offered
    assert run.code == 0 and "Unfinished" not in afterwards and "no match to resume" in afterwards
    assert "no match to resume" in ropjarka("resume", "--plain").err
    assert "You are Åsa" in ropjarka("resume", 1, "--plain", "--pace", 0, typed=["quit"]).out
    assert "Unfinished." in ropjarka("history").out


def test_the_opener_chooses_a_partner_among_bots(ropjarka):
    typed = [
        "bot",
        "bot strong",
        "remove ugglan",
        "bots",
        "partner Nobody",
        "partner algen",
        "start",
    ]
    options = "--plain", "--pace", 0, "--level", "easy", "--port", 0, "--choose-partners"
    run = ropjarka("host", *options, typed=[*typed, "quit"])
    assert "Ugglan (bot, strong)" in run.out and "called “Nobody”" in run.out
    assert "your partner is Älgen" in run.out and "beforehand, not drawn" in run.out


def test_words_that_do_not_fit_a_finished_match_are_not_taken_for_moves(solo):
    after = solo("concede", "yes", "concede", "host", "pass", "quit").out.split("or quit.")[1]
    assert after.splitlines()[1:4] == [
        "The match is over.",
        "“host” means nothing here. Type help for the words.",
        "The match is over.",
    ]


@pytest.mark.parametrize("which", [[], [1]])
def test_resume_names_a_lost_identity_as_the_cause(solo, ropjarka, home, which):
    solo("quit")
    (home / "identity.json").unlink()
    run = ropjarka("resume", *which, "--plain")
    assert run.code == 1 and "played with another identity.json" in run.err


@pytest.mark.parametrize("port", [0, 99999])
def test_a_bad_port_is_named(ropjarka, port, monkeypatch):
    monkeypatch.setattr(table_search, "_NAME_FIRST", 0)  # no table of that name will turn up
    run = ropjarka("join", f"127.0.0.1:{port}", "--plain", "--port", 0)
    assert run.code == 1 and f"1 to 65535, not {port}." in run.err
