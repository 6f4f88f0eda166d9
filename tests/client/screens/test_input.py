"""No slip of the fingers makes a move, and the terminal is always handed back as it was."""

import signal
import termios

import pytest

from tests.support.staged import program
from tests.support.story import hand_shown, hand_top, play, solo
from tests.support.terminal import CTRL_C, ENTER, ESCAPE, LEFT, RIGHT, UP, Terminal


def test_enter_twice_and_keys_typed_ahead_play_one_card_and_skip_no_trump(tmp_path):
    with solo(tmp_path, 1) as terminal:
        play(terminal, 1, until="1 raise 200")
        terminal.press(RIGHT, ENTER, ENTER, LEFT, ENTER, RIGHT, ENTER, "y").see("[d Declare ♥]")
        terminal.press(ENTER).see("Choose with a key or")
        assert len(hand_shown(terminal)) == 8
        terminal.press(LEFT).see("[Enter Play A♠ without declaring]").press(ENTER)
        terminal.see("Tricks", "Åsa plays A♠.", "none yet")


def test_four_clicks_play_one_card(tmp_path):
    with solo(tmp_path, 1) as terminal:
        play(terminal, 1, until="1 raise 200")
        terminal.click("A♥", times=4, below=hand_top(terminal)).see("[d Declare ♥]")
        assert len(hand_shown(terminal)) == 8


def test_refusals_say_why_and_a_hint_waits(tmp_path):
    with solo(tmp_path, 2) as terminal:
        play(terminal, 2, until="2 play 6H")
        terminal.click("A♣", below=hand_top(terminal)).see("You must follow hearts")
        terminal.press("?").see("Follow suit if you can").press("a").see("The idea", "▼")
        terminal.press(ESCAPE).lose("The idea").press("h").see("[Enter Play 6♥]", "hardly matters")


def test_a_hint_behind_a_paper_does_not_deny_that_it_is_your_turn(tmp_path):
    with solo(tmp_path, 1) as terminal:
        terminal.see("The draw", "► Your turn").press("h").see("no move to choose")


def test_a_bid_past_the_limit_is_refused(tmp_path):
    with solo(tmp_path, 1) as terminal:
        play(terminal, 1, until="1 bid 150").press("305", ENTER).see("limit is 300")
        terminal.press(UP).see("[b Bid 300]")


def test_a_finished_trick_stays_with_its_winner_and_is_one_key_away(tmp_path):
    with solo(tmp_path, 1) as terminal:
        play(terminal, 1, until="1 declare H")
        x, y = terminal.find("*")
        assert "A♥" in terminal.lines[y + 1][x - 3 : x + 3]
        terminal.press("l").see("Last trick", "Åsa takes the trick, with 15 points.")


def test_the_ninth_trick_stays_for_as_long_as_the_pace_says_or_until_a_key(tmp_path):
    with solo(tmp_path, 3) as terminal:
        play(terminal, 3, until="3 play TD").press(CTRL_C).ended()
    with Terminal(tmp_path, "resume", "--pace", 30, program=program(3)) as terminal:
        terminal.see("must follow diamonds").press(RIGHT, ENTER).see("Åsa plays 10♦.")
        for card in "Q♣", "K♦", "9♦", "Q♦", "Q♠", "K♣", "7♣", "10♣":
            terminal.press(" ").see(f"plays {card}.")
        terminal.see("You can only play 10♠.").press(" ")
        terminal.see("Åsa takes the trick, with 25 points.", "│K♣", "│7♣", "│10♣", "┃10♠")
        terminal.press("?").see("What happens now").press(ENTER).lose("What happens")
        assert "In all" not in terminal.text
        terminal.press(" ").see("In all")


def test_the_bell_and_the_title_call_the_player_and_a_break_ends_that(tmp_path):
    with solo(tmp_path, 1, "--deals", 1) as terminal:
        play(terminal, 1, until="1 volunteer yes")
        assert (terminal.bells, terminal.screen.title) == (1, "● Your turn – Ropjärka")
        terminal.press("z").see("The match is paused.")
        assert (terminal.bells, terminal.screen.title) == (1, "Ropjärka")


def test_resizing(tmp_path):
    with solo(tmp_path, 1) as terminal:
        play(terminal, 1, until="1 volunteer yes")
        terminal.resize(60, 20).see("too small: 60×20")
        terminal.resize(160, 50).see("Do you want to bid", "Score sheet")
        terminal.resize(80, 24).until(lambda text: "Älgen" in terminal.lines[1])
        assert len(hand_shown(terminal)) == 9


def test_without_colour_no_colour_is_sent(tmp_path):
    with solo(tmp_path, 1, env={"NO_COLOR": "1"}) as terminal:
        play(terminal, 1, until="1 volunteer yes").press(RIGHT).see("[Enter")
        cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
        assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}
        (yes, y), (no, _y) = terminal.find("[y Yes]"), terminal.find("[n No]")
        assert terminal.screen.buffer[y][yes].reverse
        assert not terminal.screen.buffer[y][no].reverse


@pytest.mark.parametrize(("way", "code"), [("quit", 0), ("ctrl-c", 130), ("terminate", 143)])
def test_every_exit_restores_the_terminal(tmp_path, way, code):
    with solo(tmp_path, 1) as terminal:
        terminal.see("The draw")
        if way == "quit":
            terminal.press("q").see("Quit?").press(ENTER, "n").lose("Quit?").press("q", "y")
        elif way == "ctrl-c":
            terminal.press(CTRL_C)
        else:
            terminal.process.kill(signal.SIGTERM)
        status, printed = terminal.ended()
        assert status == code
        assert printed.startswith("The match is saved") if way == "ctrl-c" else not printed
        assert termios.tcgetattr(terminal.process.child_fd)[3] & termios.ECHO
    last = terminal.output.rindex
    assert last(b"\x1b[?1049l") > last(b"\x1b[?1049h")  # the full screen
    assert last(b"\x1b[?1000l") > last(b"\x1b[?1000h")  # the mouse
    assert last(b"\x1b[?25h") > last(b"\x1b[?25l")  # the cursor
    assert last(b"\x1b[23;0t") > last(b"\x1b]2;")  # the title


def test_a_command_that_fails_says_so_after_the_screen_is_gone(tmp_path):
    with Terminal(tmp_path, "host", "--name", "Bo", "--table", "x" * 33) as terminal:
        code, printed = terminal.ended()
    assert code != 0
    assert "32" in printed and "\n" not in printed
