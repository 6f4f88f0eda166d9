"""An unfinished match of format 1 goes on under protocol 2, with its score and with no vote."""

import shutil

import pytest

from ropjarka_net.storage import record_file
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.record import HEADER, pack, read_record
from tests.protocol.test_version_1 import FOLDER
from tests.support.stored import FORMAT_1


def switched_off(net):
    for laptop in net.laptops:
        laptop.kill()
    return net.laptops


def with_old_record(net, name, lengths):
    data = (FOLDER / name).read_bytes()
    items = read_record(data, own=True).items
    for laptop, length in zip(switched_off(net), lengths, strict=True):
        cut = data[: len(HEADER)] + b"".join(map(pack, items[:length]))
        (laptop.home.matches / "old.ropjarka").write_bytes(cut)
    return net


def test_two_people_each_get_a_bot_and_the_open_deal_is_dealt_again(lobby):
    net = lobby(["first", "second"])
    for laptop in switched_off(net):
        shutil.copytree(FORMAT_1 / laptop.name, laptop.home.path, dirs_exist_ok=True)
        laptop.signer = Signer(laptop.home.seed())
        laptop.key = laptop.signer.key
    first, second = net.laptops
    first.start()
    old = first.match
    net.wait(5)
    assert first.status.voting and first.match == old and old.deal.history
    assert len(first.table.seats_run_by({first.key})) == 3
    second.start()
    net.hold(lambda match: match.playable and match.deal)
    new = net.common_match()
    assert (new.standing, new.names, new.record_id) == (old.standing, old.names, old.record_id)
    assert not new.deal.history and len(first.table.seats_run_by({first.key})) == 2
    net.finish_blamelessly()
    assert record_file.read(second.record).match.final


def test_four_people_level_their_old_records_first_and_wait_for_the_last(lobby):
    net = with_old_record(lobby(), "match.ropjarka", (100, 99, 90, 100))
    *early, last = net.laptops
    for laptop in early:
        laptop.start()
    net.wait(8)
    old = net.common_match()
    assert (old.length, old.playable, len(old.sheet)) == (100, False, 1)
    last.start()
    match = net.finish_blamelessly()
    assert match.sheet[0].outcome == old.sheet[0].outcome and len(match.sheet) == 2


def test_three_of_four_can_go_on_from_an_old_record_with_a_stand_in(lobby):
    net = with_old_record(lobby(), "match.ropjarka", [100] * 4)
    for laptop in net.laptops[:3]:
        laptop.start()
    net.wait(5)
    net.agree(*net.laptops[:3])
    assert net.finish_blamelessly().final


@pytest.mark.parametrize("behind", [0, 20])
def test_a_finished_old_match_is_handed_over_and_not_written_in(lobby, behind):
    whole = len(read_record((FOLDER / "match.ropjarka").read_bytes(), own=True).items)
    net = with_old_record(lobby(), "match.ropjarka", (whole, whole - behind, 1, 1))
    holder, other, *_ = net.laptops
    holder.start(resume=False)
    other.start()
    net.wait(3)
    assert other.match.counts
    assert other.record.read_bytes() == (FOLDER / "match.ropjarka").read_bytes()
