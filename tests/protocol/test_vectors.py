import json
from typing import get_args

import pytest

from ropjarka_protocol.codec import decode
from ropjarka_protocol.log import Dropped, Item, Log
from ropjarka_protocol.record import read_record
from ropjarka_protocol.verdict import Ending, Fault
from ropjarka_protocol.wire import FrameReader, Message
from tools.vectors.files import FOLDER, described, files, outcome
from tools.vectors.records import RECORDS


def stored(name):
    return json.loads((FOLDER / name).read_bytes())


def as_json(value):
    return json.loads(json.dumps(value))


def read(name, own=False):
    return read_record((FOLDER / f"{name}.ropjarka").read_bytes(), own)


def test_the_code_writes_exactly_the_published_bytes():
    assert files() == {path.name: path.read_bytes() for path in FOLDER.iterdir()}


@pytest.mark.parametrize("name", ["match", *RECORDS])
def test_a_published_record_verifies_as_described(name):
    match = read(name).match
    description = stored("records.json").get(name) or stored("match.json")
    assert as_json(described(match)).items() <= description.items()
    assert match.final and (match.verdict is None) == (name != "asked-twice")


def test_each_published_case_has_its_stated_outcome():
    items = read("match", own=True).items
    before = Log(items[0])
    for case in stored("cases.json"):
        for item in items[len(before.items) : case["after"]]:
            before.add(item, proven=True)
        log = before.copy()
        *first, last = (decode(bytes.fromhex(item), Item) for item in case["items"])
        for item in first:
            log.add(item)
        if "dropped" in case:
            with pytest.raises(Dropped):
                log.add(last)
        else:
            log.add(last)
            assert as_json(outcome(log.match)).items() <= case.items(), case["name"]


def test_the_vectors_show_every_fault_every_ending_and_every_kind_of_move():
    cases, records = stored("cases.json"), [stored("match.json"), *stored("records.json").values()]
    verdicts = filter(None, (case.get("verdict") for case in cases))
    assert {verdict["fault"] for verdict in verdicts} == {fault.value for fault in Fault}
    assert {each.get("ending") for each in cases + records} - {None} == {e.value for e in Ending}
    moves = [m.split()[1:] for each in records for deal in each["deals"] for m in deal["moves"]]
    kinds = {"volunteer", "appoint", "bid", "pass", "give", "raise", "play", "declare", "ask"}
    assert {move[0] for move in moves} == kinds | {"answer", "claim"}
    assert ["answer", "none"] in moves
    assert read("borgos", own=True).match.sheet[0].deal.tricks_won == (9, 0)
    assert read("saved-bid", own=True).match.sheet[0].outcome.saved
    assert "another marriage" in str(read("asked-twice", own=True).match.verdict.rule)


def test_there_is_a_frame_of_every_message():
    reader = FrameReader()
    reader.feed(bytes.fromhex("".join(stored("messages.json")["frames"].values())))
    assert set(map(type, iter(reader.next, None))) == set(get_args(Message))
