import os
import shutil

import pytest

from ropjarka_net.storage import match_copies
from ropjarka_net.storage import summary as summaries
from ropjarka_net.storage.background_reading import StoredMatches
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.record_file import RecordFile, read
from ropjarka_protocol.consent import vote
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.log import Log
from ropjarka_protocol.record import HEADER, MAGIC, pack
from ropjarka_protocol.succession import no_change, successor
from tests.support.staged_logs import seat, table_at, twin_of
from tests.support.stored import FORMAT_1, conceded_by, put, seated

ANN = Signer(b"Ann")


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def add(file, items):
    for item in items:
        file.add(file.log.examine(item, proven=True), durable=False)


def swap(path, data):
    path.with_suffix(".tmp").write_bytes(data)
    os.replace(path.with_suffix(".tmp"), path)


MISHAPS = {
    "older copy written over it": lambda path, old: path.write_bytes(old),
    "emptied": lambda path, old: path.write_bytes(b""),
    "grown": lambda path, old: path.write_bytes(path.read_bytes() + b"more"),
    "older copy moved over it": swap,
    "junk of the same size moved over it": lambda path, old: swap(path, bytes(path.stat().st_size)),
    "deleted": lambda path, old: path.unlink(),
    "folder removed": lambda path, old: shutil.rmtree(path.parent),
    "data folder removed": lambda path, old: shutil.rmtree(path.parent.parent),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("then", ["play", "mend", "close"])
def test_a_record_spoilt_during_play_is_written_whole_again(home, mishap, then):
    table = seated()
    file = RecordFile.found(home, table.items[0])
    add(file, table.items[1:3])
    old = file.path.read_bytes()
    add(file, table.items[3:-1] if then == "play" else table.items[3:])
    try:
        MISHAPS[mishap](file.path, old)
    except PermissionError:
        pytest.skip("Windows does not let an open file be replaced or deleted")
    add(file, table.items[-1:]) if then == "play" else getattr(file, then)()
    assert file.path.read_bytes() == table.record()
    assert match_copies.records(home) == [file.path]


def test_bytes_changed_in_place_are_mended_on_leaving(home):
    table = seated()
    file = RecordFile.store(home, table.log)
    file.mend()
    file.path.write_bytes(table.record()[:-9] + bytes(9))
    file.close()
    assert file.path.read_bytes() == table.record()


def test_another_match_that_is_put_over_ours_is_not_lost(home):
    table, other = seated(), seated(seed=1)
    file = RecordFile.store(home, table.log)
    file.path.write_bytes(other.record())
    file.mend()
    assert match_copies.find(home, table.log.id) == file.path
    assert match_copies.find(home, other.log.id).read_bytes() == other.record()


def test_the_identity_comes_back_with_a_record_whose_data_folder_was_removed(home):
    with home:
        seed, file = home.seed(), RecordFile.store(home, seated().log)
        shutil.rmtree(home.path, ignore_errors=True)
        file.close()
    assert Home(home.path).seed() == seed


def test_an_entry_costs_one_stat_and_one_write(home, monkeypatch):
    table, calls = seated(), []
    file = RecordFile.found(home, table.items[0])
    add(file, table.items[1:2])
    with monkeypatch.context() as patch:
        for name in "stat", "fstat", "open", "write", "fsync", "replace":
            real = getattr(os, name)
            patch.setattr(os, name, lambda *a, n=name, real=real: calls.append(n) or real(*a))
        add(file, table.items[2:3])
    assert calls == ["stat", "write"]


def test_a_record_is_replaced_by_one_that_extends_it_and_by_no_shorter_one(home):
    table = seated()
    path = RecordFile.found(home, table.items[0]).path
    assert RecordFile.store(home, table.log).log is table.log
    kept = RecordFile.store(home, Log(table.items[0]))
    assert (kept.path, kept.log.match) == (path, table.match)
    assert path.read_bytes() == table.record() and os.listdir(home.matches) == [path.name]


def test_a_rival_record_takes_our_place_only_if_it_outranks_and_ours_is_kept(home):
    ours = table_at("auction")
    rival = twin_of(ours)
    ours.write(ours.honest_body())
    ours.log.add(vote(ANN, ours.successor(away=[seat(ours, "Dan")], round=3).open()))
    path = RecordFile.store(home, ours.log).path
    rival.write(rival.concession())
    assert RecordFile.store(home, rival.log.copy()).log.match == ours.match
    assert path.read_bytes() == ours.record()

    rival.endorse(*(seat(rival, name) for name in ("Bo", "Cia", "Dan")))
    assert RecordFile.store(home, rival.log.copy()).path == path
    (copy,) = home.matches.glob("*.replaced")
    stored = read(path, own=True)
    assert copy.read_bytes() == ours.record() and stored.match == rival.match
    assert stored.voted(ANN.key) == 3


def test_our_endorsement_outlives_the_record_in_which_we_gave_it(home):
    ours, rival = conceded_by("Ann"), conceded_by("Bo")
    RecordFile.store(home, ours.endorse(seat(ours, "Ann")).log)
    rival.endorse(*(seat(rival, name) for name in ("Bo", "Cia", "Dan")))
    stored = read(RecordFile.store(home, rival.log.copy()).path)
    assert stored.match.result == rival.match.result != ours.match.result
    assert rival.log.may_endorse(ANN.key) and not stored.may_endorse(ANN.key)


def test_a_branch_gets_a_record_of_its_own(home):
    table = seated()
    shared = RecordFile.store(home, table.log)
    log = table.log.branched(table.successor(newcomers={0: "Xbot", 1: "Ybot"}, branch=True))
    branch = RecordFile.store(home, log)
    assert shared.path.read_bytes() == table.record()
    shutil.rmtree(home.path / "summaries")
    renamed = branch.path.rename(home.matches / "ours.ropjarka")
    assert (match_copies.find(home, log.id), match_copies.find(home, log.shared_id)) == (
        renamed,
        shared.path,
    )


def test_a_file_that_has_the_name_of_a_match_but_holds_another_is_left_alone(home):
    table, other = seated(), seated(seed=1)
    decoy = put(home.path, other.record(), f"2020-01-01-000000-{table.log.id.hex()[:12]}.ropjarka")
    assert RecordFile.found(home, table.items[0]).log.id == table.log.id
    assert decoy.read_bytes() == other.record()


def test_a_stale_copy_resumes_as_the_best_and_its_vote_still_binds(home):
    table = seated()
    voted = twin_of(table)
    voted.log.add(vote(ANN, table.successor(away=[seat(table, "Dan")]).open()))
    table.write(table.honest_body(), proven=True)
    best = put(home.path, table.record(), "a.ropjarka")
    file = RecordFile.reopen(put(home.path, voted.record(), "a (conflicted copy).ropjarka"))
    assert (file.path, file.log.match) == (best, table.match)
    assert not read(best, own=True).may_write(ANN.key)


def test_format_1_keeps_its_header_until_version_2_is_written_in_it(home):
    shutil.copytree(FORMAT_1 / "first", home.path)
    (path,) = match_copies.records(home)
    whole, last = path.read_bytes(), read(path, own=True).items[-1]
    path.write_bytes(whole[: -len(pack(last))])
    file = RecordFile.reopen(path)
    add(file, [last])
    assert path.read_bytes() == whole and whole.startswith(MAGIC + b"\0\0\0\1")
    match = file.log.match
    ballot = vote(Signer(home.seed()), successor(match, no_change(match), 1))
    add(file, [ballot])
    assert path.read_bytes() == HEADER + whole[len(HEADER) :] + pack(ballot)
    assert os.listdir(home.matches) == [path.name]


def test_after_a_crash_the_lobby_knows_the_score_without_reading_the_record(home, monkeypatch):
    monkeypatch.setattr(summaries, "sound_part", None)
    table = table_at("reveal")
    add(RecordFile.found(home, table.items[0]), table.items[1:])
    (offered,) = StoredMatches(home, ANN.key).unfinished
    assert (offered.deals, offered.score) == (1, table.match.standing.score)

    ended = conceded_by("Ann").endorse()
    add(RecordFile.found(home, ended.items[0]), ended.items[1:])
    assert StoredMatches(home, ANN.key).unfinished == (offered,)
