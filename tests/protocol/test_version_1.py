"""Records of protocol 1, with what the release that wrote them made of each."""

import json
from functools import cache
from pathlib import Path

import pytest

from ropjarka_protocol.codec import decode
from ropjarka_protocol.log import Dropped, Item, Log
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import read_record
from ropjarka_protocol.succession import no_change, successor
from ropjarka_protocol.terms import Terms
from tests.support.table import Table, signed_by_people
from tools.vectors.files import described, standing

FOLDER = Path(__file__).with_name("version-1")


def stored(name):
    return json.loads((FOLDER / name).read_bytes())


def as_json(value):
    return json.loads(json.dumps(value))


@cache
def logs():
    """The log after each item."""
    first, *rest = read_record((FOLDER / "match.ropjarka").read_bytes(), own=True).items
    found = [Log(first)]
    for item in rest:
        found.append(found[-1].copy())
        found[-1].add(item, proven=True)
    return found


@pytest.mark.parametrize("name", ["match", "successor"])
def test_a_record_verifies_and_counts_as_before(name):
    match = read_record((FOLDER / f"{name}.ropjarka").read_bytes()).match
    assert as_json(described(match)).items() <= stored(f"{name}.json").items()
    assert match.counts and not match.playable


@pytest.mark.parametrize("file", ["cases.json", "more-cases.json"])
def test_each_case_has_the_outcome_that_it_had(file):
    for case in stored(file):
        log = logs()[case["after"] - 1].copy()
        *first, last = (decode(bytes.fromhex(item), Item) for item in case["items"])
        for item in first:
            log.add(item)
        if "dropped" in case:
            with pytest.raises(Dropped):
                log.add(last)
        else:
            log.add(last)
            assert as_json(standing(log.match)).items() <= case.items(), case["name"]


def test_an_unfinished_match_goes_on_with_its_score_once_all_have_signed():
    table = Table()
    table.log = next(log for log in logs() if log.match.sheet and log.match.deal is None).copy()
    for log in logs()[len(table.items) : len(table.items) + 12]:
        table.log.add(log.items[-1], proven=True)
    old = table.match
    assert old.deal and not table.log.may_write(old.laptops[0])
    charter = successor(old, no_change(old), 1)
    with pytest.raises(Dropped):
        table.log.add(signed_by_people(charter, without=[3]))
    table.log.add(signed_by_people(charter))
    new = table.match
    assert (new.standing, new.holders, new.charter.terms) == (old.standing, old.players, Terms(2))
    assert (new.turn, new.dealer, table.log.id) == ((Step.SHUFFLE, 0), old.dealer, old.id)
    table.play(proven=True).endorse()
    match = read_record(table.record(), own=True).match
    assert match.final and all(line.opened for line in match.sheet)


def test_the_rule_of_version_1_cannot_take_over_a_match_of_version_2():
    (takeover,) = stored("more-cases.json")[0]["items"]
    log = logs()[23].copy()
    log.add(signed_by_people(successor(log.match, no_change(log.match), 1)))
    with pytest.raises(Dropped):
        log.add(decode(bytes.fromhex(takeover), Item))
