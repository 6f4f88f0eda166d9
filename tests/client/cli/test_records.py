"""`verify`, `replay` and `history` on single records."""

import json
import os

import pytest

from ropjarka_client.cli import verify
from ropjarka_protocol.judge import rule_on
from ropjarka_protocol.record import pack
from ropjarka_protocol.rules.notation import parse_cards, parse_move
from tests.support.cheats import CATALOGUE, signed
from tests.support.positions import HANDS, STORY, listed
from tests.support.rigged import stopped
from tests.support.staged_logs import table_at


@pytest.fixture
def stored(home):
    """Puts a record among our own matches, as the latest."""

    def store(data):
        (home / "matches").mkdir(parents=True, exist_ok=True)
        count = len(os.listdir(home / "matches"))
        path = home / "matches" / f"{count}.ropjarka"
        path.write_bytes(data)
        os.utime(path, (1e9 + count, 1e9 + count))
        return path

    return store


def conceded():
    table = table_at("auction")
    table.write(table.concession())
    return table.endorse()


def test_verify_gives_each_deal_as_the_judge_reads_it(ropjarka, stored):
    table = stopped("end")
    run = ropjarka("verify", "--json", stored(table.record()))
    facts = json.loads(run.out)
    (deal,) = facts.pop("deals")
    assert run.code == 0 and facts == {
        "head": table.match.head.hex(),
        "id": table.log.id.hex(),
        "finished": False,
        "ending": None,
        "counts": False,
        "final": False,
        "branch": False,
        "rules": {},
        "successors": [],
        "players": [
            {"name": player.name, "key": player.key.hex(), "bot": False, "run_by": seat}
            for seat, player in enumerate(table.match.players)
        ],
        "score": json.loads(rule_on(json.dumps(deal)))["score"],
        "borgos": [0, 0],
        "winner": None,
        "verdict": None,
    }
    assert list(map(parse_cards, deal["hands"])) == list(map(parse_cards, HANDS))
    assert list(map(parse_move, deal["moves"])) == list(map(parse_move, listed(STORY)))


def test_verify_takes_a_record_as_history_names_it(ropjarka, stored, tmp_path, monkeypatch):
    path = stored(stopped("0 shuffle").record())
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(path.parent))
    for wanted in "1", "1.", path.name, f"~/{path.name}":
        assert ropjarka("verify", wanted).out.startswith("The record is intact"), wanted
    (tmp_path / "1").write_bytes(b"hello" * 9)
    assert "not a Ropjärka match record" in ropjarka("verify", 1).err


def test_a_deal_that_was_not_opened_is_scored_but_not_listed():
    facts = verify.facts(stopped("3 reveal").log)
    assert facts["deals"] == [] and facts["score"] != (0, 0)


def test_verify_shows_a_verdict_and_its_evidence(ropjarka, stored):
    cheat = next(cheat for cheat in CATALOGUE.values() if cheat.fault.value == "could-follow")
    table, entry = cheat.attempt()
    name, key = table.match.names[table.seat], table.laptop(table.seat).key
    path = stored(table.record() + pack(entry))
    run = ropjarka("verify", path)
    assert run.code == 0 and "while able to follow suit" in run.out and "forfeit" in run.out
    assert f"entry {table.match.length} bears the signature of {name}" in run.out
    assert key.hex() in run.out and entry.hash.hex() in run.out
    table.log.add(entry)
    facts = verify.facts(table.log)
    assert facts["finished"] and facts["verdict"].startswith(f"{name} played")


def test_the_evidence_of_a_fork_is_both_entries():
    table = stopped("1 bid 100")
    entries = [signed(table, table.body(f"1 bid {amount}")) for amount in (100, 105)]
    for entry in entries:
        table.log.add(entry)
    report = "\n".join(verify.report(table.log))
    assert f"{table.match.names[1]} signed twice" in report
    assert all(entry.hash.hex() in report for entry in entries)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-5], "cut short in entry"),
        (lambda data: data[:-5] + b"12345", "damaged or edited at entry"),
        (lambda data: data[:19] + b"\x63" + data[20:], "newer Ropjärka"),
        (lambda data: b"hello" * 9, "not a Ropjärka match record"),
    ],
)
def test_verify_refuses_a_spoilt_record(spoil, cause, ropjarka, stored):
    run = ropjarka("verify", "--json", stored(spoil(stopped("0 shuffle").record())))
    assert (run.code, run.out) == (1, "") and cause in run.err


def test_a_terminal_gets_a_progress_bar_which_is_wiped(ropjarka, stored, monkeypatch):
    path = stored(stopped("0 shuffle").record())
    assert ropjarka("verify", path).err == ""
    monkeypatch.setattr(os, "isatty", lambda descriptor: descriptor == 2)
    *bars, wipe, end = ropjarka("verify", path).err.split("\r")
    assert len(bars) > 5 and bars[-1].endswith("#] 100%") and wipe.isspace() and end == ""


def test_replay_steps_forward_and_back(ropjarka, stored):
    table = stopped("end")
    stored(table.record() + b"\0\0\1")  # a torn last write spoils nothing before it
    typed = ["back", "", "next", "back", "deal 2", "what", *[""] * 8, "hands", "quit"]
    lines = ropjarka("replay", "--plain", typed=typed).out.splitlines()
    _, bidder, defender, giver = table.match.names
    assert lines[6:11] == [
        "This is the start.",
        f"{bidder} wants to bid.",
        f"{defender} would rather not bid.",
        f"{bidder} wants to bid.",
        "deal needs a whole number from 1 to 1, not “2”.",
    ]
    assert lines[-5].startswith(f"{giver} gives {bidder} the nine of hearts, the ace of diamonds")
    assert lines[-1] == f"{giver}: hearts jack; diamonds queen; clubs eight; spades ten, nine."


def test_replay_shows_an_own_record_whose_tail_a_power_cut_left_blank(ropjarka, stored):
    stored(stopped("end").record() + bytes(300))
    assert ropjarka("replay", "--plain").out.count(" plays ") == 36


def test_history_keeps_its_order_in_a_copy_that_lost_the_files_times(ropjarka, stored):
    older, _ = stored(conceded().record()), stored(stopped("end").record())
    before = ropjarka("history").out
    older.touch()
    assert ropjarka("history").out == before


def test_replay_of_anyones_file_prints_it_all_when_input_ends(ropjarka, tmp_path):
    (tmp_path / "shared").write_bytes(stopped("end").record())
    run = ropjarka("replay", tmp_path / "shared", "--plain")
    assert run.code == 0 and run.out.count(" plays ") == 36 and "the bid of 200" in run.out


def test_replay_passes_over_a_newer_match_with_nothing_to_show(ropjarka, stored):
    stored(stopped("end").record())
    stored(conceded().record())
    assert ropjarka("replay", "--plain").out.count(" plays ") == 36


def test_history_breaks_its_lines_between_words(ropjarka, stored, monkeypatch):
    stored(conceded().record())
    wide = ropjarka("history").out.partition("\n\n")[0]
    monkeypatch.setenv("COLUMNS", "40")
    narrow = ropjarka("history").out.partition("\n\n")[0]
    assert narrow.split() == wide.split() and max(map(len, narrow.splitlines())) < 40
