"""The first entry of a log: who plays, who runs the bots, and the terms."""

import random
from itertools import product

import msgpack
import pytest
from msgspec.structs import replace

from ropjarka_protocol.charter import new_charter, read_charter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.crypto.group import IDENTITY
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.entries import Entry
from ropjarka_protocol.log import Dropped, Log
from ropjarka_protocol.players import runner
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.terms import Terms, read_terms
from tests.support.staged_logs import THREE, TWO_OPPONENTS, TWO_PARTNERS, table_at
from tests.support.table import Table, signed_by_people, signed_charter

SIGNED = signed_charter(random.Random(0))
CHARTER = SIGNED.open()
EVERY_TERM = Terms(3, HouseRules(True, True, True, True, True, 500), hints=True)


def edited(path, value):
    """The charter's bytes, with the value at that path of list positions replaced."""
    plain = inner = msgpack.unpackb(CHARTER.data)
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return msgpack.packb(plain)


@pytest.mark.parametrize("place", range(4))
def test_every_person_must_sign(place):
    for wrong in b"", SIGNED.signatures[place - 1], SIGNED.signatures[place][:63]:
        signatures = (*SIGNED.signatures[:place], wrong, *SIGNED.signatures[place + 1 :])
        with pytest.raises(Malformed, match="signature is wrong"):
            Log(replace(SIGNED, signatures=signatures))


def test_a_bot_signs_nothing():
    signed = signed_charter(random.Random(0), names=THREE)
    assert signed.signatures[3] == b""
    with pytest.raises(Malformed, match="signature is wrong"):
        Log(replace(signed, signatures=(*signed.signatures[:3], signed.signatures[0])))


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ([0], 3, "protocol version 3"),
        ([0], True, "not a valid message"),
        ([1, 1, 0], CHARTER.laptops[0], "four different"),
        ([1, 1, 0], IDENTITY, "key is not valid"),
        ([1, 1, 1], "", "not a valid message"),
        ([1, 1, 1], "x" * 21, "not a valid message"),
        ([1, 1, 3], "easy", "four different"),
        ([1], [[None, name, bytes(16), "easy"] for name in "abcd"], "four different"),
        ([2], [["deals", 0]], "not a valid message"),
        ([2], [["deals", True]], "not a valid message"),
        ([2], [["hints", 1]], "not a valid message"),
        ([2], [["target", 1000]], "not a valid message"),
        ([2], [["target", 550]], "not a valid message"),
        ([2], [["target", 500], ["deals", 1]], "not a valid message"),
        ([2], [["deals", 1], ["deals", 1]], "not a valid message"),
        ([2], [["jokers", True]], "term from a newer"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_charter_that_nobody_could_play_by_is_refused(path, value, why):
    with pytest.raises(Malformed, match=why):
        read_charter(edited(path, value))


def test_only_chosen_terms_are_stored_so_a_new_term_changes_no_old_charter():
    assert Terms().stored() == ()
    assert Terms(4, HouseRules(target=500)).stored() == (("deals", 4), ("target", 500))
    assert read_terms(EVERY_TERM.stored()) == EVERY_TERM


def test_every_term_is_part_of_what_is_signed():
    each = [read_terms((pair,)) for pair in EVERY_TERM.stored()]
    ids = {new_charter(CHARTER.players, terms).id for terms in [Terms(), *each]}
    assert len(ids) == 1 + len(each) == 9


def test_names_are_shown_harmless_and_all_different():
    names = ["A\u030asa", "åsa\x1b", "\u202e\u200b", " Åsa\n"]
    assert Table(names=names).match.names == ("Åsa", "åsa 2", "?", "Åsa 3")


def test_a_successor_cannot_begin_a_record():
    with pytest.raises(Malformed, match="match that is missing"):
        Log(table_at("shuffle").successor(away=[0]))


@pytest.mark.parametrize("people", [p for p in product([0, 1], repeat=4) if sum(p) > 1], ids=str)
def test_a_bot_is_run_by_its_human_partner_and_no_laptop_holds_three_hands(people):
    present = [seat for seat in range(4) if people[seat]]
    runners = [runner(seat, present) for seat in range(4)]
    assert max(map(runners.count, present)) <= 2
    for seat in present:
        assert runners[seat] == seat
        assert people[seat - 2] or runners[seat - 2] == seat


@pytest.mark.parametrize("names", [THREE, TWO_PARTNERS, TWO_OPPONENTS], ids=str)
@pytest.mark.parametrize("seed", range(6))
def test_after_the_draw_only_the_laptop_that_the_rule_names_signs_for_a_bot(names, seed):
    table = Table(seed, names=names).play(lambda match: match.draw)
    match = table.match
    present = [seat for seat in range(4) if not match.players[seat].is_bot]
    for seat, name in product(range(4), names):
        place, laptop = match.seating[seat], Signer(name.encode())
        entry = Entry(match.id, match.length, match.head, place, b"").sign(laptop)
        runs_it = name == match.names[runner(seat, present)]
        if runs_it and seat == match.turn.seat:
            assert table.log.examine(entry).match.verdict
        else:
            with pytest.raises(Dropped, match="out of turn" if runs_it else "signature is wrong"):
                table.log.examine(entry)


def test_a_rematch_cannot_move_a_bot():
    ann, bo, cia, bot = signed_charter(random.Random(0), names=THREE).open().players
    charter = new_charter([ann, bo, cia, replace(bot, run_by=ann.key)], Terms(), True)
    assert Log(signed_by_people(charter)).match.players[3].run_by == bo.key
