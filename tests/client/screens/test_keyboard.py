"""Keys as terminals really send them: no sequence is taken apart into commands."""

import asyncio
import string

import pytest
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.keys import Keys

from ropjarka_client.screens.keyboard import Keyboard
from ropjarka_client.screens.line_editor import LineEditor
from ropjarka_protocol.text import clean

ESC, PAUSE = "\x1b", None
EDITING = {"b": "c-left", "f": "c-right", "d": "c-delete", "\x7f": "c-backspace"}
EDITING |= {"\x08": "c-backspace", "\t": "s-tab"}  # so the Linux console sends Shift+Tab
UNKNOWN = [
    *("[I", "[O"),  # focus
    *("[201~", "[999~", "[23$", "[1;2;3;4q", "[ q", "[113;5u", "[27;3;113~", "[[Z"),
    *("[?62;4;22c", "[>1;95;0c", "[?2004;1$y", "[8;24;80t", "[12;40R", "[0n", "[0m", "[1;2m"),
    *("Oq", "Oy", "O5y", "O1;5y"),  # a keypad
    *("]11;rgb:1c1c/1c1c/1c1c\x07", "]lyes, quit\x1b\\", "]52;c;cXk=\x9c", "]2;åq\ry\x07"),
    *("P>|XTerm(390)\x1b\\", "P1$r0m\x1b\\", "_Gi=1;OK\x1b\\", "^qy\x1b\\", "Xqy\x1b\\"),
    *("[<35;10;5M", "[<2;10;5m", "[<0;10M", "[M qy", "[M\x7fqy"),  # no click of ours
]


def heard(*reads):
    """Each read goes through prompt_toolkit's parser, which then gives up waiting for more."""
    keys = []

    async def read():
        keyboard = Keyboard(keys.append, lambda x, y: keys.append((x, y)))

        def parsed(press):
            (keyboard.paste if press.key is Keys.BracketedPaste else keyboard.feed)(press.data)

        parser = Vt100Parser(parsed)
        for text in reads:
            keyboard.flush() if text is PAUSE else parser.feed_and_flush(text)

    asyncio.run(read())
    return keys


def splits(text):
    return [(text,), tuple(text), *((text[:at], text[at:]) for at in range(1, len(text)))]


def test_alt_with_any_key_is_one_editing_key_or_nothing():
    for key in string.printable + "åÄö\x7f\x08":
        wanted = [EDITING[key]] if key in EDITING else []
        for reads in splits(ESC + key):
            assert heard(*reads, PAUSE, "q") == [*wanted, "q"], reads


@pytest.mark.parametrize("rest", UNKNOWN, ids=ascii)
def test_an_unknown_sequence_is_dropped_however_it_is_split(rest):
    for reads in splits(f"a{ESC}{rest}q"):
        assert heard(*reads, PAUSE) == ["a", "q"], reads


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        ("\x1b[A", "up"),
        ("\x1bOD", "left"),
        ("\x1b[3~", "delete"),
        ("\x1b[[A", "f1"),
        ("\x1b[1;5D", "c-left"),
        ("\x1b[1;3D", "c-left"),
        ("\x1b\x1b[C", "c-right"),
        ("\x1b[200~qy\r\x1b[Aå\x1b[201~", "paste:qy\r\x1b[Aå"),
        ("\x1b[<0;10;5m", (9, 4)),
        ("\x1b[35;10;5M", (9, 4)),
        ("\x1b[M#*%", (9, 4)),
        ("\x1b[<65;10;5M", "down"),
        ("\ud83d\ude42", "🙂"),
        ("\x1b[200~\ud83d\ude42\ud83d\x1b[201~", "paste:🙂"),
    ],
    ids=ascii,
)
def test_a_key_is_one_key_however_it_is_split(sent, key):
    for reads in splits(sent + "q"):
        assert heard(*reads) == [key, "q"], reads


def test_no_sequence_that_prompt_toolkit_knows_gives_escape_or_a_letter():
    for sent in ANSI_SEQUENCES:
        if len(sent) > 2 and sent != "\x1b[200~":
            keys = heard(sent, PAUSE)
            assert len(keys) <= 1 and all(len(key) > 1 and key != "escape" for key in keys), sent


def test_escape_alone_is_escape():
    assert heard(ESC, PAUSE, "q") == ["escape", "q"]
    assert heard(ESC * 2, PAUSE) == ["escape"]
    assert heard(ESC, "\x1b[<35;10;5M") == ["escape"]


@pytest.mark.parametrize("start", ["", "[", "[1;", "O", "]11;rgb", "Pq", "]0;x\x1b"], ids=ascii)
def test_a_sequence_that_never_ends_hides_neither_ctrl_c_nor_later_keys(start):
    assert heard(ESC + start, "\x03") == ["c-c"]
    assert heard(ESC + start, PAUSE, "q")[-1:] == ["q"]
    assert not start or heard(ESC + start, PAUSE) == []
    assert not start.strip(ESC) or heard(ESC + start.rstrip(ESC), "\x1b[A") == ["up"]


def test_a_very_long_report_is_dropped_whole():
    assert heard("\x1b]52;c;" + "qy" * 2500 + "\x1b\\a") == ["a"]


def test_half_an_emoji_is_dropped_and_two_halves_reach_the_chat():
    assert heard("a\ud83db\ude42c\udce5") == ["a", "b", "c"]
    assert clean("hej \ud83d\ude42\ud83d") == "hej 🙂"


def test_the_mouse_of_an_old_windows_console():
    keys = []
    keyboard = Keyboard(keys.append, lambda x, y: keys.append((x, y)))
    for event in "LEFT;MOUSE_DOWN", "NONE;MOUSE_MOVE", "NONE;MOUSE_UP", "NONE;SCROLL_UP":
        keyboard.windows_mouse(f"{event};9;4")
    assert keys == [(9, 4), "up"]


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("c-left", "Åsa Ek-|Berg"),
        ("home c-right", "Åsa| Ek-Berg"),
        ("c-a c-f c-d", "Å|a Ek-Berg"),
        ("home left backspace c-w c-left", "|Åsa Ek-Berg"),
        ("right delete c-k c-delete c-right", "Åsa Ek-Berg|"),
        ("c-backspace", "Åsa Ek-|"),
        ("c-w", "Åsa |"),
        ("c-w c-w", "|"),
        ("home c-delete", "| Ek-Berg"),
        ("c-b c-b c-u", "|rg"),
        ("c-left c-k", "Åsa Ek-|"),
        ("c-w home c-y", "Ek-Berg|Åsa "),
        ("c-u c-_", "Åsa Ek-Berg|"),
        ("f5 up tab", "Åsa Ek-Berg|"),
    ],
)
def test_editing(keys, result):
    line = LineEditor("Åsa Ek-Berg")
    for key in keys.split():
        line.edit(key)
    assert f"{line.document.text_before_cursor}|{line.document.text_after_cursor}" == result
