import ast
import locale
import re
from string import Formatter

import pytest

from ropjarka_client import i18n
from ropjarka_client.words.errors import explain
from ropjarka_protocol.errors import IllegalMove
from ropjarka_protocol.record import BadRecord, read_record
from ropjarka_protocol.rules.notation import parse_move
from tests.support.positions import before
from tests.support.rigged import stopped
from tools import translate

MEND = "run: python -m tools.translate"
SENTENCE = re.compile(r"[A-Z{][^\n]* [a-z]+[^\n]*[.?!…]")


def placeholders(text):
    return {(name, spec, kind) for _, name, spec, kind in Formatter().parse(text) if name}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def unmarked_sentences(code):
    tree, exempt = ast.parse(code), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr):
            exempt.add(node.value)  # a docstring
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "N_", "ngettext"):
            exempt.update(node.args)
    constants = (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in exempt)
    return [n.value for n in constants if isinstance(n.value, str) and SENTENCE.fullmatch(n.value)]


def test_every_marked_text_has_its_swedish():
    assert translate.untranslated(translate.read_catalogue()) == [], MEND


def test_a_missing_empty_or_fuzzy_translation_is_found():
    catalogue = translate.read_catalogue()
    catalogue.delete("hearts")
    catalogue["clubs"].string = ""
    catalogue["spades"].flags.add("fuzzy")
    catalogue["{count} deal"].string = "{count} giv", ""
    spoilt = {"hearts", "clubs", "spades", ("{count} deal", "{count} deals")}
    assert spoilt <= set(translate.untranslated(catalogue))


def test_no_sentence_is_left_unmarked():
    assert unmarked_sentences('say("You win now.", _("We win now."))') == ["You win now."]
    found = {path: unmarked_sentences(path.read_text("utf-8")) for path in translate.source_files()}
    assert {path.name: texts for path, texts in found.items() if texts} == {}


def test_placeholders_match():
    for message in translate.read_catalogue():
        if message.id and all(forms(message.string)) and message.string:
            english, swedish = (
                list(map(placeholders, forms(t))) for t in (message.id, message.string)
            )
            assert english == swedish, message.id


def test_the_compiled_catalogue_matches_its_source():
    assert translate.COMPILED.read_bytes() == translate.compiled(translate.read_catalogue()), MEND


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_rules_page_is_what_the_command_prints(language, ropjarka):
    page = translate.RULES_PAGES[language].read_text("utf-8")
    assert page == translate.rules_page(language), MEND
    printed = ropjarka("rules", "--plain", "--lang", language).out
    assert re.findall(r"\w+", printed) == re.findall(r"\w+", page)


@pytest.mark.parametrize(
    ("variables", "c_locale", "expected"),
    [
        ({"LANG": "sv_SE.UTF-8"}, "C", "sv"),
        ({"LANG": "sv_FI"}, "C", "sv"),
        ({"LANG": "sv_SE.UTF-8", "LC_ALL": "C"}, "C", "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "sv:en"}, "C", "sv"),
        ({"LANG": "de_DE.UTF-8"}, "C", "en"),
        ({}, "Swedish_Sweden.1252", "sv"),
        ({}, "English_Sweden.1252", "en"),
    ],
)
def test_the_systems_language(variables, c_locale, expected, monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(locale, "setlocale", lambda category: c_locale)
    assert i18n.system_language() == expected


@pytest.mark.parametrize(
    ("moment", "move", "swedish"),
    [
        ("2 play 6H", "2 play AC", "Du måste följa färg: lägg hjärter."),
        ("2 play 6H", "2 play KH", "Du har inte hjärter kung."),
        ("2 play 6H", "2 play AH", "Hjärter ess har redan spelats."),
    ],
)
def test_suits_and_cards_in_a_refusal_are_translated(moment, move, swedish):
    i18n.set_language("sv")
    with pytest.raises(IllegalMove) as refusal:
        before(moment).after(*parse_move(move))
    assert explain(refusal.value) == swedish


def test_a_nested_reason_is_translated():
    i18n.set_language("sv")
    record = stopped("1 commit").record()
    with pytest.raises(BadRecord) as refusal:
        read_record(record[:-1] + bytes([record[-1] ^ 1]))
    assert re.fullmatch(
        r"Matchfilen är skadad .* post 1, .* Signaturen stämmer inte\.", explain(refusal.value)
    )
