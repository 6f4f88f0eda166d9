import asyncio
import shutil
import threading

import pytest

from ropjarka_net.storage import match_copies, summarising
from ropjarka_net.storage import summary as summaries
from ropjarka_net.storage.background_reading import StoredMatches
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.notes import keep_notes, notes_on
from ropjarka_net.storage.summary import summary_of
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.record import HEADER
from tests.support.staged_logs import table_at
from tests.support.stored import FORMAT_1, conceded_by, put, seated
from tests.support.table import Table

ANN = Signer(b"Ann").key


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def test_the_best_copy_holds_whatever_the_files_are_called(home):
    best = put(home.path, table_at("reveal").record(), "Vår match.ROPJARKA")
    for name in "a.ropjarka", "z (conflicted copy).ropjarka":
        put(home.path, table_at("shuffle").record(), name)
    put(home.path, best.read_bytes()[:9000] + bytes(200_000), "long but damaged.ropjarka")
    assert match_copies.records(home) == [best]
    assert [(s.record, s.deals) for s in match_copies.unfinished(home, ANN)] == [(best.name, 1)]


def test_a_copy_whose_result_counts_beats_a_longer_one_without(home):
    table = table_at("auction")
    table.write(table.concession())
    ended = put(home.path, table.endorse().record())
    put(home.path, table_at("reveal").record())
    assert match_copies.records(home) == [ended] and not match_copies.unfinished(home, ANN)


def test_a_match_is_offered_until_its_result_counts(home):
    table = conceded_by("Ann")
    path = put(home.path, table.endorse(0).record())
    assert match_copies.unfinished(home, ANN)
    path.write_bytes(table.endorse(1).record())
    assert not match_copies.unfinished(home, ANN)


def test_notes_follow_the_match_and_can_be_saved_while_its_file_is_gone(home):
    table = seated()
    path = put(home.path, table.record())
    notes = notes_on(path)
    path.unlink()
    notes.concession = b"waiting"
    keep_notes(path, notes)
    assert notes_on(put(home.path, table.record(), "b.ropjarka")).concession == b"waiting"
    assert notes_on(put(home.path, seated(seed=1).record(), path.name)).concession is None


def test_the_notes_and_summary_of_format_1_hold_after_a_renaming_too(home):
    shutil.copytree(FORMAT_1 / "first", home.path)
    key = Signer(home.seed()).key
    (old,) = StoredMatches(home, key).unfinished
    (path,) = match_copies.records(home)
    renamed = path.rename(path.with_name("kväll.ropjarka"))
    assert list(notes_on(renamed).endpoints.values()) == [[("10.77.0.2", 24642)]]
    (new,) = match_copies.unfinished(home, key)
    assert (old.format, new.format) == (1, 2)
    for field in "id", "names", "keys", "bots", "score", "borgos", "deals", "ending", "counts":
        assert getattr(old, field) == getattr(new, field)


def test_the_lobby_has_no_record_to_wait_for_and_gets_the_latest_first(home):
    paths = [put(home.path, Table(seed, names=("Ann", *"BCD")).record()) for seed in range(3)]
    put(home.path, b"junk")
    stored, seen = StoredMatches(home, ANN), []
    assert (stored.unread, stored.unfinished) == (4, ())
    asyncio.run(stored.read(lambda: seen.append([s.record for s in stored.unfinished])))
    latest_first = [path.name for path in reversed(paths)]
    assert seen == [latest_first[:1], latest_first[:2], latest_first] and not stored.unread


def test_reading_behind_the_screen_stops_in_mid_record_when_cancelled(home, monkeypatch):
    put(home.path, seated().record())
    begun, cancelled, real = threading.Event(), threading.Event(), summaries.sound_part

    def held_up(data, progress):
        begun.set()
        cancelled.wait(20)
        return real(data, progress)

    async def cancel():
        task = asyncio.create_task(StoredMatches(home, ANN).read(lambda: None))
        await asyncio.to_thread(begun.wait, 20)
        task.cancel()
        await asyncio.wait([task])
        cancelled.set()

    monkeypatch.setattr(summaries, "sound_part", held_up)
    asyncio.run(cancel())
    assert begun.is_set() and not (home.path / "summaries").exists()


def test_many_records_are_read_in_other_processes(home, monkeypatch):
    paths = [put(home.path, seated(seed=seed).record()) for seed in range(3)]
    bare, steps, read_here = put(home.path, HEADER), [], []
    real = summaries.sound_part
    monkeypatch.setattr(summaries, "sound_part", lambda d, p: read_here.append(d) or real(d, p))
    monkeypatch.setattr(summarising, "_BYTES_FOR_A_PROCESS", 1)
    monkeypatch.setattr(summarising.os, "cpu_count", lambda: 2)
    found = summarising.summarise_all([*paths, bare], lambda *step: steps.append(step))
    assert isinstance(found.pop(bare), Explained) and read_here == [HEADER]
    assert found == {path: summary_of(path) for path in paths}
    assert steps == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize(
    ("old", "new"),
    [('"winner": null', '"winner": 7'), ('"modified": 1', '"modified": 1e30, "x": 1'), ("{", "[")],
)
def test_a_spoilt_summary_is_made_again(home, old, new):
    path = put(home.path, seated().record())
    good, (stored,) = summary_of(path), home.path.glob("summaries/*")
    assert old in stored.read_text()
    stored.write_text(stored.read_text().replace(old, new))
    assert not StoredMatches(home, ANN).summaries and summary_of(path) == good
