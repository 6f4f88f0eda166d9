"""What a log does with each thing that can arrive, forks included."""

import random

import pytest
from msgspec.structs import replace

from ropjarka_protocol import referee, revealed_deal
from ropjarka_protocol.charter import new_charter
from ropjarka_protocol.codec import decode, encode
from ropjarka_protocol.crypto import sigma
from ropjarka_protocol.entries import LARGEST_ENTRY, Act, Commit, Concede, Entry, Open, Signed
from ropjarka_protocol.log import Ahead, Diverges, Dropped, Known, Log
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import read_record
from ropjarka_protocol.referee import advance
from ropjarka_protocol.verdict import Ending, Fault, Result, Verdict
from tests.support.cheats import CATALOGUE, signed
from tests.support.rigged import SEED, contents, stopped
from tests.support.table import signed_charter

BID = "2 bid 120"


def dropped(log, item):
    """The kind of refusal and its sentence. Nothing may change, and nobody is blamed."""
    untouched = contents(log)
    with pytest.raises(Dropped) as refusal:
        log.add(item)
    assert contents(log) == untouched
    return type(refusal.value), str(refusal.value)


def entry_at(moment):
    return stopped("end").items[stopped(moment).match.length]


def resigned(table, item, seat, **changes):
    return replace(decode(item.data, Entry), **changes).sign(table.at(seat).signer)


def twin_at(moment, body, **options):
    """Another entry for that place, and the verdict that it earns its author."""
    table = stopped(moment, **options)
    return signed(table, body), Verdict(Fault.SIGNED_TWICE, table.own.author, table.match.length)


def test_examining_changes_nothing_until_it_is_committed():
    table, item = stopped(BID), entry_at(BID)
    before, addition = table.match, table.log.examine(item)
    assert table.match is before
    assert len(table.log.chains[0].items) == before.length
    table.log.commit(addition)
    assert contents(table.log) == contents(stopped("1 bid 150").log)
    assert table.log.id == before.id
    assert Log(table.items[0]).chains[0].signed_charter == table.items[0]
    assert table.log.chain(before.id) is table.log.chains[0]
    assert table.log.chain(bytes(32)) is None


def test_a_chain_holds_its_own_heads_only():
    (chain,) = stopped(BID).log.chains
    size, first, last = len(chain.hashes), chain.hashes[0], chain.hashes[-1]
    assert chain.holds(1, first)
    assert chain.holds(size, last)
    assert not any(chain.holds(length, last) for length in (0, 1, size - 1, size + 1))


@pytest.mark.parametrize("data", [b"", b"\xc1", encode(Act("bid 120")), b"\x95" * 2000], ids=len)
def test_garbage_is_dropped_even_when_signed(data):
    table = stopped(BID)
    item = Signed(data, table.own.signer.sign("entry", data))
    assert dropped(table.log, item) == (Dropped, "The bytes are not a valid message.")


def test_a_bad_body_blames_nobody_without_its_authors_entry_signature():
    table = stopped(BID)
    bad = signed(table, Act("bid 900"))
    forgeries = [
        resigned(table, bad, 1),
        replace(bad, signature=entry_at(BID).signature),
        *(
            replace(bad, signature=table.own.signer.sign(kind, bad.data))
            for kind in ("chat", "head")
        ),
    ]
    for item in forgeries:
        assert dropped(table.log, item) == (Dropped, "Its signature is wrong.")


def test_an_entry_out_of_turn_is_dropped():
    table = stopped(BID)
    for seat in 0, 1, 3:
        item = table.at(seat).sign(table.match, Concede())
        assert dropped(table.log, item) == (Dropped, "It was written out of turn.")


def test_nothing_follows_a_verdict():
    table, cheat = CATALOGUE["a bid past the limit"].attempt()
    table.log.add(cheat)
    for seat in range(4):
        item = table.at(seat).sign(table.match, Concede())
        assert dropped(table.log, item) == (Dropped, "It was written out of turn.")


def test_an_entry_may_be_16_kib_and_no_more():
    table = stopped(BID)
    room = LARGEST_ENTRY - len(signed(table, bytes(1000)).data) + 1000
    assert dropped(table.log, signed(table, bytes(room + 1))) == (Dropped, "It is too large.")
    assert table.log.examine(signed(table, bytes(room))).match.verdict.fault is Fault.MALFORMED


def test_an_entry_that_it_has_is_known_and_a_later_one_asks_for_the_gap():
    table = stopped(BID)
    for item in table.items:
        assert dropped(table.log, item) == (Known, "It is there twice.")
    assert dropped(table.log, entry_at("1 bid 150")) == (Ahead, "An entry before it is missing.")


def test_no_entry_takes_the_charters_place():
    table = stopped("0 commit")
    item = resigned(table, entry_at("0 commit"), 0, index=0)
    assert dropped(table.log, item) == (Dropped, "It belongs to another match.")


def test_entries_from_an_earlier_match_with_the_same_keys_blame_nobody():
    earlier = stopped("end", seed=SEED + 1)
    for table in stopped("0 commit"), stopped("end"):
        assert earlier.match.charter.laptops == table.match.charter.laptops
        for item in earlier.items:
            assert dropped(table.log, item) == (Dropped, "It belongs to another match.")


def test_one_fresh_nonce_makes_it_another_match():
    charter = signed_charter(random.Random(0)).open()
    for place in range(4):
        players = list(charter.players)
        players[place] = replace(players[place], nonce=bytes(16))
        assert new_charter(players, charter.terms).id != charter.id


def test_an_entry_on_the_other_branch_points_to_the_fork_and_its_author_is_not_blamed():
    there = stopped(BID)
    there.write(Act("bid 105"))
    honest = there.write(Act("bid 110"))
    for moment in "1 bid 150", "end":
        refusal = Diverges, f"It does not follow entry {stopped(BID).match.length}."
        assert dropped(stopped(moment).log, honest) == refusal
    assert Diverges(7).index == 7


def test_two_entries_for_one_place_by_two_authors_are_no_fork():
    early = stopped(BID)
    item = early.at(1).sign(early.match, Act("bid 150"))
    assert dropped(stopped("end").log, item) == (Dropped, "It was written out of turn.")


@pytest.mark.parametrize("seen_at", ["1 bid 150", "1 play KH", "end"])
@pytest.mark.parametrize("body", [Act("bid 105"), b"garbage"], ids=["valid", "garbage"])
def test_a_fork_ends_the_log_where_the_branches_agree(seen_at, body):
    table, (twin, verdict) = stopped(seen_at), twin_at(BID, body)
    table.log.add(twin)
    match, (chain,), agreed = table.match, table.log.chains, stopped(BID).match
    assert (match.verdict, match.result) == (verdict, Result(Ending.FORFEITED, 1))
    assert (match.head, match.deal, match.turn) == (agreed.head, agreed.deal, None)
    assert (chain.items[-1], chain.fork) == (entry_at(BID), twin)
    assert len(chain.items) == len(chain.hashes) == len(chain.entries) + 1 == verdict.index + 1
    for item in twin, entry_at(BID), entry_at("1 bid 150"), twin_at(BID, Act("pass"))[0]:
        assert dropped(table.log, item) == (Known, "It is there twice.")


@pytest.mark.parametrize("name", ["a bid past the limit", "a deck with one card twice"])
def test_peers_agree_whichever_twin_came_first(name):
    table, bad = CATALOGUE[name].attempt()
    good, other = stopped("end").items[table.match.length], table.copy()
    for peer, twins in (table, [bad, good]), (other, [good, bad]):
        for item in twins:
            peer.log.add(item)
    assert table.match == other.match == read_record(table.record(), own=True).match
    assert table.match.verdict.fault is Fault.SIGNED_TWICE


def test_of_two_forks_the_earlier_decides():
    late, (early, verdict) = twin_at("1 bid 150", Act("pass"))[0], twin_at(BID, Act("pass"))
    first, second = stopped("2 pass"), stopped("2 pass")
    first.log.add(late)
    first.log.add(early)
    second.log.add(early)
    assert dropped(second.log, late)[0] is Known
    assert first.match == second.match
    assert first.match.verdict == verdict


def test_a_fork_before_there_are_teams_dissolves_the_table():
    table, (twin, verdict) = stopped("3 open"), twin_at("0 commit", Commit(bytes(32)))
    table.log.add(twin)
    assert (table.match.verdict, table.match.result) == (verdict, Result(Ending.DISSOLVED, None))


def test_a_loser_cannot_dissolve_the_table_by_signing_its_draw_again():
    table, (twin, verdict) = stopped("end"), twin_at("0 open", Open(bytes(32)))
    seat = table.match.seating.index(verdict.author)
    table.log.add(twin)
    assert table.match.verdict == verdict
    assert table.match.result == Result(Ending.FORFEITED, (seat + 1) % 2)


def test_a_fork_after_the_last_card_leaves_the_result():
    table, (twin, verdict) = stopped("end", deals=1), twin_at("1 reveal", b"", deals=1)
    table.log.add(twin)
    assert (table.match.verdict, table.match.late_fault) == (None, verdict)
    assert table.match.result == Result(Ending.DEALS, 1)


def test_proofs_are_checked_unless_the_caller_vouches_for_them():
    table, item = CATALOGUE["a discard behind decoys"].attempt()
    given = table.match, table.match.turn, decode(item.data, Entry).body, item.hash
    assert advance(*given).verdict.fault is Fault.UNPROVEN_MOVE
    assert advance(*given, proven=True).verdict is None


@pytest.mark.parametrize("name", ["points too few at take", "points too few at play 6D"])
def test_a_list_of_the_wrong_length_is_refused_even_when_vouched_for(name):
    table, item = CATALOGUE[name].attempt()
    assert table.log.examine(item, proven=True).match.verdict.fault is CATALOGUE[name].fault


def test_a_replay_does_no_curve_arithmetic_for_what_it_has_checked(monkeypatch):
    table = stopped("end")
    for module, name in (
        (referee, "decode_points"),
        (sigma, "verify"),
        (revealed_deal, "multiply_all"),
    ):
        monkeypatch.setattr(module, name, None)
    assert table.log.chains[0].replay(len(table.items)).head == table.match.head


def test_the_state_is_a_fold_over_the_log():
    table = stopped("end")
    assert table.match.turn == (Step.SHUFFLE, 0)
    assert table.log.chains[0].replay(len(table.items)) == table.match
    assert table.log.chains[0].replay(1) == Log(table.items[0]).match
