import os
import shutil
import sys
from pathlib import Path

import pytest

from ropjarka_net.storage import match_copies, record_file
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.notes import put_away
from ropjarka_net.storage.record_file import RecordFile
from ropjarka_net.storage.summary import summary_of
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import Have
from ropjarka_protocol.record import HEADER, pack
from tests.support.table import NAMES

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's file limits and modes")


def test_a_write_torn_anywhere_costs_only_that_entry(net):
    net.run(lambda: net.laptops[0].match.length >= 4)
    record, log = net.laptops[0].record, net.laptops[0].table.replica.log
    whole, last = record.read_bytes(), log.chains[0].items[-1]
    sound = len(whole) - len(pack(last))
    for end in range(sound + 1, len(whole), 41):
        for torn in whole[:end], whole[:end].ljust(len(whole), b"\0"):
            record.write_bytes(torn)
            file = RecordFile.reopen(record)
            assert file.log.match.length == log.match.length - 1
            file.append(last, durable=False)
            assert record.read_bytes() == whole


def test_damage_in_the_middle_is_kept_aside_and_mended_from_the_others(net):
    net.hold()
    victim = net.laptops[1]
    victim.kill()
    whole = victim.record.read_bytes()
    damaged = whole[:3000] + bytes(50) + whole[3050:]
    victim.record.write_bytes(damaged)
    victim.start()
    net.wait(2)
    assert victim.record.read_bytes() == whole
    (copy,) = victim.home.matches.glob("*.damaged")
    assert copy.read_bytes() == damaged and str(copy) in str(victim.engine.notice)


@pytest.mark.parametrize("spoil", [os.remove, lambda path: path.write_bytes(HEADER)])
def test_a_lost_record_comes_back_from_the_table_that_waits(net, spoil):
    net.hold()
    victim = net.laptops[1]
    view = victim.status.view
    victim.kill()
    spoil(victim.record)
    assert not match_copies.unfinished(victim.home, victim.key)
    victim.start(resume=False)
    net.wait(5)
    (listing,) = victim.engine.lobby.listings()
    victim.engine.join(listing.laptops[0], victim.name)
    net.wait(2)
    assert victim.status.view == view


@unix
@pytest.mark.parametrize("people", [2, 3, 4])
def test_records_spoilt_during_play_verify_when_the_match_is_over(lobby, people):
    net = lobby(NAMES[:people]).gather(deals=1, bots=4 - people)
    first, second, *_ = net.laptops
    older = first.record.read_bytes()
    net.hold()
    first.record.write_bytes(older)
    second._fsync = os.fsync  # the frail one looks for the record, which is about to be gone
    shutil.rmtree(second.home.matches)
    net.wait(2)  # nobody moves, and yet a crash now costs nothing
    for laptop in first, second:
        laptop.kill()
        assert record_file.read(laptop.record).match.deal
        laptop.start()
    head = net.finish_blamelessly().head
    assert {record_file.read(laptop.record).match.head for laptop in net.laptops} == {head}


def test_a_record_from_a_newer_release_is_not_overwritten(net):
    laptop = net.laptops[0]
    record, signed_charter = laptop.record, laptop.table.replica.log.items[0]
    newer = HEADER[:-1] + b"\x63 and more"
    record.write_bytes(newer)
    with pytest.raises(Explained, match="newer"):
        RecordFile.found(laptop.home, signed_charter)
    assert record.read_bytes() == newer


@unix
def test_a_full_disk_sends_nothing_says_why_and_recovers(net):
    net.hold()
    mover = net.by_turn()[0]
    before, head = mover.record.read_bytes(), mover.match.head
    mover.room = len(before) + 10
    mover.move()
    net.wait(3)
    assert str(mover.status.trouble).startswith(f"Cannot write to {mover.record}")
    assert (mover.record.read_bytes(), net.common_match().head) == (before, head)
    mover.room = None
    net.wait(2)
    assert mover.status.trouble is None and net.common_match().head != head


@unix
def test_a_full_disk_does_not_ask_for_the_same_entries_without_pause(net):
    net.hold()
    victim = net.laptops[0]
    victim.kill()
    os.truncate(victim.record, 3000)
    victim.start()
    victim.room = 0
    net.wait(0.5)
    assert sum(isinstance(message, Have) for _, message in victim.sent) <= 3
    victim.room = None
    net.wait(2)
    assert net.common_match().deal


def test_a_match_that_is_put_away_is_not_offered_until_it_is_resumed(net):
    laptop = net.laptops[0]
    laptop.engine.leave()
    assert [summary.record for summary in match_copies.unfinished(laptop.home, laptop.key)] == [
        laptop.record.name
    ]
    put_away(laptop.record)
    assert not match_copies.unfinished(laptop.home, laptop.key)
    laptop.engine.resume(laptop.record)
    assert match_copies.unfinished(laptop.home, laptop.key)


def test_someone_elses_record_is_neither_offered_nor_resumed(net):
    stranger = net.add("Stranger")
    shutil.copy(net.laptops[0].record, stranger.home.matches)
    assert not match_copies.unfinished(stranger.home, stranger.key)
    with pytest.raises(Explained, match="no seat"):
        stranger.engine.resume(stranger.record)


def test_a_summary_outlives_its_records_times_but_not_a_change(net):
    net.hold()
    laptop = net.laptops[0]
    laptop.engine.leave()
    known = summary_of(laptop.record)
    os.utime(laptop.record, (1, 1))
    assert summary_of(laptop.record) == known
    os.truncate(laptop.record, 3000)
    assert summary_of(laptop.record).size == 3000


def test_spoilt_notes_and_summaries_cost_nothing(net):
    laptop = net.laptops[0]
    laptop.engine.leave()
    spoilt = [path.write_bytes(b"\xff{") for path in laptop.home.path.glob("*/*.json")]
    assert len(spoilt) == 2
    assert match_copies.unfinished(laptop.home, laptop.key)
    laptop.engine.resume(laptop.record)
    assert laptop.match.head == record_file.read(laptop.record).match.head


@unix
def test_only_its_owner_can_read_the_identity(tmp_path):
    with Home(tmp_path / "new") as home:
        assert home.seed() == home.seed()
    assert not Path(home.path, "identity.json").stat().st_mode & 0o077
