"""What `verify` tells of who played, of the rules, and of how firm the result is."""

import json
from pathlib import Path

import pytest

from ropjarka_client.cli import verify
from ropjarka_protocol.entries import Act
from ropjarka_protocol.judge import rule_on
from ropjarka_protocol.record import read_record
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.terms import Terms
from tests.support.cheats import CATALOGUE
from tests.support.staged_logs import THREE, seat, table_at
from tests.support.stored import conceded_by, seated

VERSION_1 = Path(__file__).parents[2] / "protocol" / "version-1"


def told(log):
    return json.loads(json.dumps(verify.facts(log))), "\n".join(verify.report(log))


def test_a_newcomer_under_the_old_name_shows_by_key():
    table = table_at("shuffle")
    dan = seat(table, "Dan")
    old = table.match.players[dan].key.hex()
    facts, report = told(table.go_on(newcomers={dan: "Dan "}).log)
    (change,), new = facts["successors"], facts["players"][dan]["key"]
    assert (change["before"][dan]["key"], change["after"][dan]["key"]) == (old, new) and old != new
    assert (change["left"], change["replaced"], change["fate"]) == ([dan], [dan], "not_dealt")
    assert f"Out: Dan [{old[:16]}]. In: Dan [{new[:16]}]." in report
    (signers,) = (line for line in report.splitlines() if "signed this change" in line)
    assert [name in signers for name in ("Ann", "Bo", "Cia", "Dan")] == [True, True, True, False]


def test_a_stand_in_shows_with_the_laptop_that_runs_it():
    table = table_at("play")
    dan = seat(table, "Dan")
    table.go_on(away=[dan]).play(lambda match: match.sheet, proven=True)
    facts, report = told(table.log)
    assert facts["players"][dan] == {
        "name": "Dan",
        "key": table.match.holders[dan].key.hex(),
        "bot": True,
        "run_by": seat(table, "Bo"),
    }
    assert [(each["stood_in"], each["fate"]) for each in facts["successors"]] == [([dan], "kept")]
    assert "Dan left in deal 1, and a bot stood in." in report
    assert "A bot played for Dan in deal 1." in report and "dealt again" not in report


def test_a_deal_that_is_dealt_again_names_who_left():
    table = table_at("auction", THREE)
    facts, report = told(table.go_on(away=[seat(table, "Bo")]).log)
    assert facts["successors"][0]["fate"] == "dealt_again"
    assert "Bo left in deal 1" in report and "That deal was dealt again." in report


@pytest.mark.parametrize(
    ("signers", "counts", "final", "said"),
    [(1, False, False, "unconfirmed"), (2, True, False, "counts: half"), (3, True, True, "final")],
)
def test_how_firm_a_result_is(signers, counts, final, said):
    facts, report = told(conceded_by("Ann").endorse(*range(signers)).log)
    assert (facts["ending"], facts["counts"], facts["final"]) == ("conceded", counts, final)
    assert said in report


def test_a_branch_never_counts():
    table = seated().go_on(newcomers={0: "Xbot", 1: "Ybot"}, branch=True)
    table.write(table.concession())
    facts, report = told(table.endorse().log)
    assert (facts["branch"], facts["counts"]) == (True, False)
    assert report.count("This is a branch") == 1


def test_each_deal_carries_the_house_rules_to_the_judge():
    table = seated(terms=Terms(1, HouseRules(bidders_by_turn=True))).play(proven=True)
    facts, report = told(table.log)
    (deal,) = facts["deals"]
    assert facts["rules"] == deal["rules"] == {"bidders_by_turn": True}
    assert json.loads(rule_on(json.dumps(deal)))["score"] == facts["score"]
    assert "refused" in rule_on(json.dumps(deal | {"rules": {}}))
    assert "House rules: Bidders by turn." in report


def test_a_late_fork_is_shown_beside_the_result():
    table = seated()
    twin = table.at(table.match.turn.seat).sign(table.match, Act("pass"))
    first = table.write(table.concession())
    table.endorse().log.add(twin)
    facts, report = told(table.log)
    assert facts["ending"] == "conceded" and "signed twice" in facts["late_fault"]
    assert first.hash.hex() in report and twin.hash.hex() in report


def test_two_successors_of_one_round_are_evidence():
    table = seated()
    rivals = [table.successor(unsigned=[0]), table.successor(away=[2])]
    for signed in rivals:
        table.log.add(signed)
    _, report = told(table.log)
    assert all(signed.open().id.hex() in report for signed in rivals)


def test_every_kind_of_fault_has_its_evidence():
    for cheat in {cheat.fault: cheat for cheat in CATALOGUE.values()}.values():
        table, entry = cheat.attempt()
        table.log.add(entry)
        assert entry.hash.hex() in told(table.log)[1], cheat.fault


def test_a_takeover_of_version_1_shows():
    facts, report = told(read_record((VERSION_1 / "successor.ropjarka").read_bytes(), own=True))
    (change,) = facts["successors"]
    assert change["replaced"] and change["round"] == 0 and "took over from" in report
