"""A Swedish game has one word for each thing, and no English from the system or a library."""

import errno
import os
import re
from pathlib import Path

import pytest

from ropjarka_client.cli import main as cli
from ropjarka_client.i18n import set_language
from ropjarka_client.plain.vocabulary import Word, split
from ropjarka_client.typed_values import SPEEDS, read_language, read_level, read_speed
from ropjarka_client.words.errors import explain
from ropjarka_client.words.phrases import speed_name
from ropjarka_net.storage.disk import cannot_write
from ropjarka_protocol.errors import Explained
from tools import translate


@pytest.fixture(autouse=True)
def swedish():
    set_language("sv")


def refusal(*cause):
    return explain(cannot_write(Path("fil"), OSError(*cause)))


def test_the_catalogue_keeps_to_the_words_of_the_game():
    avoided = re.compile(r"\b(giv|given|givar|passar?|nykomling\w*|deklarer\w+)\b", re.IGNORECASE)
    assert avoided.search("Nästa giv") and not avoided.search("Givare")
    texts = (str(message.string) for message in translate.read_catalogue())
    assert [text for text in texts if avoided.search(text)] == []


def test_no_refusal_by_the_system_is_told_in_english():
    assert refusal(errno.ENOSPC, "") == "Kan inte skriva till fil: disken är full."
    assert refusal(errno.EXDEV, "") == f"Kan inte skriva till fil: systemfel {errno.EXDEV}."
    assert refusal("a library's own words") == "Kan inte skriva till fil: okänt fel."
    for code in errno.errorcode:
        assert os.strerror(code) not in refusal(code, os.strerror(code))


def test_english_keeps_the_systems_own_words():
    set_language("en")
    assert os.strerror(errno.EXDEV) in refusal(errno.EXDEV, "")


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.EACCES, "Access is denied", "fil"), "fil: behörighet saknas"),
        (TimeoutError(), "okänt fel"),
    ],
)
def test_a_refusal_that_nothing_caught_is_told_in_swedish(error, cause, ropjarka, monkeypatch):
    def refuse(*_arguments):
        raise error

    monkeypatch.setattr(cli, "_run", refuse)
    assert ropjarka("rules", "--lang", "sv").err == f"Datorn sa ifrån: {cause}.\n"


@pytest.mark.parametrize(
    ("read", "offered"),
    [
        (read_level, "lätt, normal, stark"),
        (read_speed, "långsamt, normalt, snabbt"),
        (read_language, "Svenska, English"),
    ],
)
def test_a_bad_choice_is_answered_with_swedish_words_that_work(read, offered):
    with pytest.raises(Explained) as refused:
        read("val", "x")
    assert explain(refused.value) == f"val ska vara något av {offered}, inte ”x”."
    words = offered.split(", ")
    assert len({read("val", word) for word in words}) == len(words)


def test_speeds_are_shown_as_they_are_typed():
    assert list(map(speed_name, SPEEDS)) == ["långsamt", "normalt", "snabbt"]


@pytest.mark.parametrize(
    ("word", "spellings"),
    [
        (Word.DEAL, ["omgång", "giv"]),
        (Word.DEALS, ["omgångar", "givar"]),
        (Word.PASS, ["lägg dig", "Lägger mig", "pass", "passa"]),
        (Word.NEWCOMER, ["ny spelare", "nykomling"]),
    ],
)
def test_the_words_on_the_screen_and_their_synonyms_can_be_typed(word, spellings):
    assert {split(spelling) for spelling in spellings} == {(word, "")}
