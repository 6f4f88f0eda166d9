"""`history`, and what the commands make of a folder with copies and leftovers."""

import json
import os
import shutil
from pathlib import Path

import pytest

from ropjarka_client.named_record import named_record
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.notes import mark_taken_back
from ropjarka_protocol.record import HEADER, pack
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.terms import Terms
from tests.support.rigged import stopped
from tests.support.staged_logs import TWO_PARTNERS, seat, table_at
from tests.support.stored import conceded_by, put

VERSION_1 = Path(__file__).parents[2] / "protocol" / "version-1"
LEFTOVERS = {
    "x.ropjarka": b"",
    "._0.ropjarka": b"\0\5\x16\7 Mac OS X",
    "junk.ropjarka": b"hello" * 9,
    "bare.ropjarka": HEADER,
    "zeros.ropjarka": HEADER + bytes(99),
    "newer.ropjarka": HEADER[:-1] + b"\x63 and more",
    "0.ropjarka.1234.new": b"half",
}


def leave_leftovers(home):
    for name, data in LEFTOVERS.items():
        os.utime(put(home, data, name), (4e9, 4e9))
    (home / "matches" / "folder.ropjarka").mkdir()


def test_leftovers_stop_no_command(ropjarka, home):
    record = put(home, stopped("end").record())
    leave_leftovers(home)
    assert named_record(Home(), None) == record
    assert ropjarka("replay", "--plain").out.count(" plays ") == 36
    assert ropjarka("verify", 1).code == 0
    assert "no match 2" in ropjarka("replay", 2, "--plain").err
    out = ropjarka("history").out
    told = [name for name in LEFTOVERS if f"\n{name}: " in out]
    assert told == ["junk.ropjarka", "bare.ropjarka", "zeros.ropjarka", "newer.ropjarka"]


def test_a_folder_with_only_a_newer_record_says_so(ropjarka, home):
    put(home, b"junk")
    assert "No match has been played" in ropjarka("verify", 1).err
    leave_leftovers(home)
    assert "from a newer Ropjärka" in ropjarka("verify", 1).err


def test_resume_takes_the_best_copy_among_leftovers(solo, ropjarka, home):
    solo("hand", "quit")
    (record,) = (home / "matches").iterdir()
    stale = put(home, record.read_bytes()[:1500], f"{record.stem} (conflicted copy).ropjarka")
    os.utime(stale, (4e9, 4e9))
    leave_leftovers(home)
    run = ropjarka("resume", "--plain", typed=["hand", "quit"])
    assert run.code == 0 and stale.stat().st_size == 1500


def test_a_copy_of_a_finished_match_counts_once(ropjarka, home):
    first, second = (conceded_by("Ann", seed=seed).endorse().record() for seed in (0, 1))
    for data in first, first, second, table_at("reveal").record():
        put(home, data)
    out = ropjarka("history").out
    unfinished, conceded, _ = (line for line in out.splitlines() if line[1:2] == ".")
    assert unfinished.endswith("1 deal. Unfinished.") and "concede" in conceded
    assert "\nBo: 2 matches, won 2, lost 0" in out and "\nAnn: 2 matches, won 0, lost 2" in out
    assert "\nBo and Dan: 2 matches, won 2" in out and "Against bots" not in out
    assert "No deal of that match" in ropjarka("replay", 3, "--plain").err


def test_history_tells_house_rules_branches_leavers_and_unconfirmed_results(ropjarka, home):
    put(home, conceded_by("Ann", terms=Terms(rules=HouseRules(target=500))).record())
    table = table_at("play")
    leavers = {seat(table, "Bo"): "Xbot", seat(table, "Dan"): "Ybot"}
    table.go_on(newcomers=leavers, branch=True).write(table.concession())
    put(home, table.endorse().record())
    assert table.match.final
    out = ropjarka("history").out
    branch, unconfirmed = out.split("\n2. ")
    assert "left in deal 1, which was dealt again" in branch and "This is a branch" in branch
    assert "House rules: Play to 500." in unconfirmed and "is unconfirmed" in unconfirmed
    assert "Rating" not in out
    branch, unconfirmed = json.loads(ropjarka("history", "--json").out)["matches"]
    assert sorted(branch["dealt_again"][0]["left"]) == ["Bo", "Dan"]
    assert (branch["branch"], branch["counts"], unconfirmed["counts"]) == (True, False, False)
    assert unconfirmed["rules"] == {"target": 500}


def test_history_as_json_has_the_standings(ropjarka, home):
    assert json.loads(ropjarka("history", "--json").out)["matches"] == []
    put(home, conceded_by("Ann").endorse().record())
    put(home, conceded_by("Ann", TWO_PARTNERS).endorse().record())
    facts = json.loads(ropjarka("history", "--json").out)
    assert [match["against_bots"] for match in facts["matches"]] == [True, False]
    won = {person["name"]: person["won"] for person in facts["people"]}
    assert won == {"Bo": 1, "Dan": 1, "Ann": 0, "Cia": 0}
    assert [pair["names"] for pair in facts["pairs"]] == [["Bo", "Dan"], ["Ann", "Cia"]]
    (pair,) = facts["against_bots"]["pairs"]
    assert (pair["names"], pair["lost"]) == (["Ann", "Cia"], 1) and pair["rating"] < 1500


def test_a_match_with_a_move_taken_back_never_counts(ropjarka, home):
    table = conceded_by("Ann")
    mark_taken_back(put(home, HEADER + pack(table.items[0])))
    put(home, table.endorse().record())
    out, facts = ropjarka("history").out, json.loads(ropjarka("history", "--json").out)
    assert "a move was taken back" in out and "Rating" not in out and not facts["people"]
    assert [(match["practice"], match["counts"]) for match in facts["matches"]] == [(True, False)]


def test_a_result_of_format_1_counts_without_endorsements(ropjarka, home):
    shutil.copy(VERSION_1 / "match.ropjarka", put(home, b""))
    facts = json.loads(ropjarka("history", "--json").out)
    (match,) = facts["matches"]
    winners = {player["key"] for player in match["players"][match["winner"] :: 2]}
    assert match["counts"] and {p["key"] for p in facts["people"] if p["won"]} == winners


def test_history_shows_progress_while_it_reads_records(ropjarka, home, monkeypatch):
    for moment in "draw", "shuffle":
        put(home, table_at(moment).record())
    monkeypatch.setattr(os, "isatty", lambda descriptor: descriptor == 2)
    _, half, whole, wipe, _ = ropjarka("history").err.split("\r")
    assert half.endswith(" 50%") and whole.endswith("100%") and wipe.isspace()
    assert ropjarka("history").err == ""


@pytest.mark.parametrize(
    ("file", "data", "cause"),
    [
        ("settings.json", b"", "it is empty"),
        ("settings.json", b"\xef\xbb\xbf\r\n", "it is empty"),
        ("settings.json", '{"name": "Åsa"}'.encode("cp1252"), "not saved as UTF-8"),
        ("settings.json", b'{\n"name": "Ann",\n"level" "easy"}', "line 3 is not valid JSON"),
        ("settings.json", b"[" * 100_000, "nested too deeply"),
        ("settings.json", b'{"name": ' + b"[" * 200 + b"]" * 200 + b"}", "“name” lacks a valid"),
        ("settings.json", b" " * 2_000_000, "too large"),
        ("settings.json", b'{"format": ' + b"9" * 5000 + b"}", "far too long"),
        ("settings.json", b"null", "a JSON object"),
        ("settings.json", b'{"spr\xc3\xa5k": 1}', "no key “språk”"),
        ("identity.json", b"", "it is empty"),
        ("identity.json", bytes(64), "it is empty"),
        ("identity.json", b"\xff{", "not saved as UTF-8"),
        ("identity.json", b'{"x": ' * 100_000, "nested too deeply"),
        ("identity.json", b'{"seed": "AAAA"}', "“seed” lacks a valid value"),
        ("identity.json", b"{}", "“seed” lacks a valid value"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_spoilt_file_gets_its_cause_and_a_remedy(file, data, cause, solo, ropjarka, home):
    home.mkdir()
    (home / file).write_bytes(data)
    assert ropjarka("--help").code == 0
    run = solo()
    remedy = "Put back a copy" if file == "identity.json" else "Correct the file"
    assert run.code == 1 and file in run.err and cause in run.err and remedy in run.err
    swedish = solo(options=("--lang", "sv")).err.replace(str(home), "")
    assert swedish.startswith("Kan inte läsa") and cause not in swedish and remedy not in swedish
    assert (home / file).read_bytes() == data


def test_an_identity_saved_as_utf_16_is_read_and_a_newer_one_is_refused(solo, home):
    seed, path = Home().seed(), home / "identity.json"
    path.write_text(path.read_text(), "utf-16")
    assert Home().seed() == seed
    path.write_text('{"format": 2}')
    assert "newer Ropjärka" in solo().err and path.read_text() == '{"format": 2}'
