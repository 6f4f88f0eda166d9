import json

import pytest

from ropjarka_protocol.codec import decode
from ropjarka_protocol.log import Dropped, Item, Log
from ropjarka_protocol.record import read_record
from ropjarka_protocol.verdict import Fault
from tools import vectors


def stored(name):
    return json.loads((vectors.FOLDER / name).read_bytes())


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.fixture(scope="module")
def items():
    return read_record((vectors.FOLDER / "match.ropjarka").read_bytes(), own=True).chains[0].items


def test_the_code_writes_exactly_the_published_bytes():
    assert vectors.files() == {path.name: path.read_bytes() for path in vectors.FOLDER.iterdir()}


@pytest.mark.parametrize("name", ["match", "successor"])
def test_a_published_record_verifies_as_described(name):
    match = read_record((vectors.FOLDER / f"{name}.ropjarka").read_bytes()).match
    assert as_json(vectors.described(match)).items() <= stored(f"{name}.json").items()


def test_each_published_case_has_its_stated_outcome(items):
    for case in stored("cases.json"):
        log = Log(items[0])
        for item in items[1 : case["after"]]:
            log.add(item, proven=True)
        *first, last = (decode(bytes.fromhex(item), Item) for item in case["items"])
        for item in first:
            log.add(item)
        if "dropped" in case:
            with pytest.raises(Dropped):
                log.add(last)
        else:
            log.add(last)
            assert as_json(vectors.standing(log.match)).items() <= case.items(), case["name"]


def test_the_vectors_show_every_fault_and_every_kind_of_move():
    verdicts = filter(None, (case.get("verdict") for case in stored("cases.json")))
    assert {verdict["fault"] for verdict in verdicts} == {fault.value for fault in Fault}
    moves = [move.split()[1:] for deal in stored("match.json")["deals"] for move in deal["moves"]]
    kinds = {"volunteer", "appoint", "bid", "pass", "give", "raise", "play", "declare", "ask"}
    assert {move[0] for move in moves} == kinds | {"answer"}
    assert ["answer", "none"] in moves
