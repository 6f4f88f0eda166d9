"""`ropjarka coach`, and the coach in `ropjarka replay --plain`, with the real coach."""

import json

from ropjarka_protocol.judge import rule_on
from tests.support.rigged import stopped
from tests.support.staged_logs import THREE, seat, table_at
from tests.support.stored import put


def test_json_lists_legal_better_moves_by_their_place_in_verify(ropjarka, home):
    record = put(home, stopped("end").record())
    before = record.read_bytes()
    notes = json.loads(ropjarka("coach", "--json").out)
    (deal,) = json.loads(ropjarka("verify", "--json", record).out)["deals"]
    assert len({note["seat"] for note in notes}) > 1
    for note in notes:
        assert list(note) == ["deal", "move", "seat", "played", "better", "points", "why"]
        assert note["deal"] == 1 and note["points"] >= 10 and note["why"].endswith(".")
        assert deal["moves"][note["move"]] == f"{note['seat']} {note['played']}"
        instead = [*deal["moves"][: note["move"]], f"{note['seat']} {note['better']}"]
        assert note["better"] != note["played"]
        assert "turn" in rule_on(json.dumps(deal | {"moves": instead}).encode())
    worst = max(notes, key=lambda note: note["points"])
    name = stopped("end").match.names[worst["seat"]]
    replay = ropjarka("replay", "--plain", typed=[f"coach {name}", "quit"])  # in the bots' process
    assert f"by about {worst['points']} points. {worst['why']}" in replay.out
    assert f"type practice {worst['move'] + 1}." in replay.out
    assert record.read_bytes() == before


def test_verify_numbers_its_deals_as_the_coach_does_after_one_that_was_never_opened(ropjarka, home):
    table = table_at("reveal", THREE)
    table.go_on(away=[seat(table, "Bo")]).play(lambda match: len(match.sheet) == 2, proven=True)
    table.play(lambda match: match.sheet[1].opened, proven=True)
    deals = json.loads(ropjarka("verify", "--json", put(home, table.record())).out)["deals"]
    assert [deal["deal"] for deal in deals] == [2]


def test_a_replay_leaves_settings_that_it_could_not_read(ropjarka, home):
    put(home, stopped("end").record())
    (home / "settings.json").write_text(spoilt := '{"name": "Bo",}')
    assert "Speed: fast" in ropjarka("replay", "--plain", typed=["speed fast", "quit"]).out
    assert (home / "settings.json").read_text() == spoilt


def test_a_deal_that_is_still_in_play_is_refused(ropjarka, home):
    put(home, stopped("1 play KD").record())
    run = ropjarka("coach", "--json")
    assert (run.code, run.out) == (1, "") and "No deal of that match" in run.err


def test_practice_in_a_replay_stores_no_match_and_bad_words_are_explained(ropjarka, home):
    record = put(home, stopped("end").record())
    stored = record.read_bytes()
    typed = ["coach nobody", "practice 999", "practice 1", "concede", "leave", "quit"]
    run = ropjarka("replay", "--plain", typed=typed)
    for said in "Name one player", "from 1 to 53", "not possible in practice", "practice is over":
        assert said in run.out
    assert run.code == 0 and [path.read_bytes() for path in record.parent.iterdir()] == [stored]
