"""All that we draw can be read in a Windows console's font, and in any encoding."""

import ast
from functools import cache
from pathlib import Path

import pytest

import ropjarka_client
from ropjarka_client.glyphs import in_console_font, showable
from ropjarka_client.i18n import set_language
from ropjarka_client.words.cards import card_face
from ropjarka_protocol.rules.cards import DECK

ENCODINGS = "latin-1", "cp1252", "cp437", "cp850", "ascii"
# Part of WGL4: two of its code pages, the pictures at the bottom of cp437, and two more.
WGL4 = {
    *bytes(range(256)).decode("cp1252", "ignore"),
    *bytes(range(256)).decode("cp437"),
    *"☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼−●",
}
ORNAMENTS = set("╭╮╰╯┏━┓┃┗┛╌╎╳▟▙▞‿◡♞♛♚")  # a card's frame and its art


@cache
def drawn():
    """The characters of every string that is shown, in both languages."""
    root = Path(ropjarka_client.__file__).parent
    found = set(next(root.rglob("*.po")).read_text("utf-8"))
    for path in root.rglob("*.py"):
        source = path.read_text("utf-8")
        if not source.isascii() and path.name != "typed_cards.py":  # which only reads
            nodes = ast.walk(ast.parse(source))
            found.update(*(str(n.value) for n in nodes if isinstance(n, ast.Constant)))
    return "".join(sorted(found - {"\N{REPLACEMENT CHARACTER}"}))  # which stands for a lost one


def test_only_ornaments_go_beyond_wgl4_and_they_have_stand_ins():
    assert set(drawn()) - WGL4 == ORNAMENTS
    assert set(in_console_font(drawn())) <= WGL4


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_character_has_a_stand_in_of_its_own_width(encoding):
    shown = showable(drawn(), encoding)
    assert len(shown.encode(encoding)) == len(drawn())
    assert shown.count("?") == 1


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(("language", "aces"), [("en", "AH AD AC AS"), ("sv", "Eh Er Ek Es")])
def test_what_differs_still_differs(encoding, language, aces):
    set_language(language)
    faces = {showable(card_face(card), encoding) for card in DECK}
    assert len(faces) == 36 and set(aces.split()) <= faces
    for marks in "√×", "●·", "←→↑↓", "▲▼", "│┃╎", "─━":
        assert len(set(showable(marks, encoding))) == len(marks)


def test_letters_are_kept_where_they_can_be():
    assert [showable("Åsa −5 🙂", e) for e in ("utf-8", "cp850", "ascii")] == [
        "Åsa −5 🙂",
        "Åsa -5 ?",
        "Asa -5 ?",
    ]
