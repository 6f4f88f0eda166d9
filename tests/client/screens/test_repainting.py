"""Only what has changed is sent to the terminal, and the result is as if all had been."""

import pyte.screens
import pytest

from tests.support.staged import program
from tests.support.story import play, solo
from tests.support.terminal import ENTER, ESCAPE, RIGHT, Terminal

CTRL_L, CLEAR = "\x0c", b"\x1b[2J"


def cells(terminal):
    screen = terminal.screen
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


def painted_anew(terminal):
    clears = terminal.output.count(CLEAR)
    return terminal.press(CTRL_L).until(
        lambda text: terminal.output.count(CLEAR) > clears and terminal.lines[-1].strip()
    )


def assert_as_if_painted_anew(terminal):
    before = cells(terminal)
    assert cells(painted_anew(terminal)) == before
    assert all(cell.bg != "default" for row in before for cell in row)  # or it was never painted


def test_no_row_is_stale_or_missing_after_moves_and_papers(tmp_path):
    with solo(tmp_path, 1) as terminal:
        play(terminal, 1, until="1 declare H")
        assert_as_if_painted_anew(terminal)
        for key, title in ("l", "Last trick"), ("m", "Menu"), ("s", "Score sheet"):
            terminal.press(key).see(title).press(ESCAPE).lose(title)
        terminal.press(RIGHT).see("[Enter")
        assert_as_if_painted_anew(terminal)


def test_no_row_is_stale_or_missing_after_resizing(tmp_path):
    with solo(tmp_path, 1) as terminal:
        play(terminal, 1, until="1 volunteer yes")
        for size in (80, 29), (80, 24), (160, 50), (120, 50), (80, 24):
            terminal.feed(b"\x1b[5;5H")  # a resize may leave the cursor anywhere
            sent = len(terminal.output)
            terminal.resize(*size).until(
                lambda _, sent=sent: len(terminal.output) > sent + 2000
            ).see("quit")
            terminal.press("m").see("Menu").press(ESCAPE).see("q quit")
            assert_as_if_painted_anew(terminal)


@pytest.mark.parametrize(("emoji", "width"), [("🙂", 1), ("❤", 2)])
def test_a_terminal_with_other_widths_for_emoji_keeps_its_layout(
    tmp_path, monkeypatch, emoji, width
):
    usual = pyte.screens.wcwidth
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda c: width if c == emoji else usual(c))
    with Terminal(tmp_path, "solo", "--pace", 0, program=program(1)) as terminal:
        frame = terminal.see("Your name").find("╔")[1]
        typed = "🙂❤\ufe0f🙂"
        for number in range(3):
            terminal.press(typed, str(number)).until(lambda text, n=number: str(n) in text)
        for y in range(frame + 1, frame + 8):
            assert terminal.screen.buffer[y][79].data == "║"
        x, y = terminal.screen.cursor.x, terminal.screen.cursor.y
        assert (x, terminal.screen.buffer[y][x - 1].data) == (9 + 3 * 7, "2")
        terminal.press("🙂").until(lambda text: text.count("🙂") == 7)
        assert terminal.screen.cursor.x == x + 2
        terminal.press("\x15", "Åsa", ENTER).see("The draw", "► Your turn")  # then it stays still
        assert_as_if_painted_anew(terminal)


@pytest.mark.parametrize("name", ["Åsa🎲", "李小龍"])
def test_without_colour_a_row_with_a_wide_name_keeps_nothing_old(tmp_path, name):
    arguments = "solo", "--name", name, "--pace", 0
    with Terminal(tmp_path, *arguments, program=program(1), env={"NO_COLOR": "1"}) as terminal:
        terminal.see("The draw").press(ENTER).see("Do you want to bid")
        terminal.press("?").see("[Enter Close]").press(ESCAPE).lose("[Enter Close]")
        before = terminal.text
        assert painted_anew(terminal).text == before
