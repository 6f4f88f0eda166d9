"""The first entry of a log, and of the successor that carries a match on without a lost seat."""

import random

import pytest
from msgspec.structs import replace as edit

from ropjarka_protocol.charter import Options, Player, new_charter, with_signatures
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.crypto.group import IDENTITY
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.entries import Act, Concede
from ropjarka_protocol.log import Ahead, Dropped, Known, Log, succeeds
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import read_record
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.seat import Secrets
from tests.support.cheats import signed
from tests.support.rigged import contents, stopped
from tests.support.table import signed_charter, signers

NEWCOMERS = [Signer(bytes([number])) for number in range(4)]
KEYS = {signer.key: signer for signer in signers() + NEWCOMERS}
CHARTER = signed_charter(random.Random(0)).open()
NOT_AS_IT_STOOD = "It does not carry the match on as it stood"


def signed_by_all(charter):
    return with_signatures(
        charter, [charter.signature(KEYS[player.key]) for player in charter.players]
    )


def with_player(charter, place, **changes):
    players = list(charter.players)
    players[place] = edit(players[place], **changes)
    return edit(charter, players=tuple(players))


def successor(match, lost=(3,)):
    players = [
        Player(NEWCOMERS[seat].key, "New", bytes(16), NEWCOMERS[seat].key) if seat in lost else old
        for seat, old in enumerate(match.players)
    ]
    return new_charter(players, match.charter.options, match.carry())


def carry_on(table, charter):
    table.items.append(signed_by_all(charter))
    table.log.add(table.items[-1])
    table.secrets = [
        Secrets(KEYS[p.key], table.match, table.rng.randbytes) for p in charter.players
    ]
    return table


@pytest.mark.parametrize("place", range(4))
def test_all_four_must_sign(place):
    signatures = list(signed_by_all(CHARTER).signatures)
    signatures[place] = signatures[place - 1]
    with pytest.raises(Malformed, match="signature is wrong"):
        Log(with_signatures(CHARTER, signatures))


@pytest.mark.parametrize(
    ("charter", "why"),
    [
        (edit(CHARTER, version=2), "protocol version 2"),
        (
            with_player(CHARTER, 1, key=CHARTER.laptops[0], run_by=CHARTER.laptops[0]),
            "four different",
        ),
        (with_player(CHARTER, 1, run_by=NEWCOMERS[0].key), "four different"),
        (with_player(CHARTER, 1, name=""), "not a valid message"),
        (with_player(CHARTER, 1, name="x" * 21), "not a valid message"),
        (edit(CHARTER, options=Options(deals=0)), "not a valid message"),
    ],
    ids=["version", "one key twice", "an absent host", "no name", "a long name", "no deals"],
)
def test_terms_that_nobody_could_play_on_are_refused(charter, why):
    with pytest.raises(Malformed, match=why):
        Log(signed_by_all(charter))


def test_a_key_that_anyone_can_sign_for_is_refused():
    with pytest.raises(Malformed, match="key is not valid"):
        with_player(CHARTER, 0, key=IDENTITY, run_by=IDENTITY).check()


def test_names_are_shown_harmless_and_all_different():
    charter = CHARTER
    for place, name in enumerate(["A\u030asa", "åsa\x1b", "\u202e\u200b", " Åsa\n"]):
        charter = with_player(charter, place, name=name)
    assert Log(signed_by_all(charter)).match.names == ("Åsa", "åsa 2", "?", "Åsa 3")


def test_a_successor_keeps_score_seats_and_dealer_and_gets_a_new_code():
    table = stopped("2 reveal")
    old = table.match
    match = carry_on(table, successor(old)).play(lambda match: match.draw).match
    assert (match.standing, match.dealer, match.sheet) == (Standing((150, 210)), 1, old.sheet)
    assert match.names == (*old.names[:3], "New")
    assert match.sheet[0].names == old.names
    assert match.draw.code != old.draw.code
    assert (match.turn, table.log.id) == ((Step.SHUFFLE, 0), old.id)
    assert table.log.chains[1].items == table.items[old.length :]
    assert table.log.chains[1].signed_charter == table.items[old.length]
    assert table.log.chains[1].replay(match.length) == match
    assert read_record(table.record(), own=True).match == match


def test_an_unscored_deal_is_dealt_again_and_the_old_log_is_frozen():
    table = stopped("1 bid 100")
    late = signed(table, Act("bid 100"))
    match = carry_on(table, successor(table.match, lost=(1, 2, 3))).match
    assert (match.deal, match.dealer, match.has_teams) == (None, 0, True)
    with pytest.raises(Dropped, match="another match"):
        table.log.add(late)
    with pytest.raises(Known):
        table.log.add(table.items[-1])


def test_a_successor_to_an_unfinished_draw_draws_for_partners():
    table = stopped("2 open")
    assert not carry_on(table, successor(table.match)).match.has_teams


def test_a_successor_cannot_begin_a_record():
    with pytest.raises(Malformed, match="match that is missing"):
        Log(signed_by_all(successor(stopped("end").match)))


@pytest.mark.parametrize(
    "changes",
    [{"score": (150, 215)}, {"borgos": (1, 0)}, {"deals": 0}, {"dealer": 2}, {"dealer": None}],
    ids=str,
)
def test_a_successor_cannot_change_the_standing(changes):
    table = stopped("end")
    charter = successor(table.match)
    with pytest.raises(Dropped, match=NOT_AS_IT_STOOD):
        carry_on(table, edit(charter, carry=edit(charter.carry, **changes)))


def test_a_successor_replaces_one_to_three_seats_and_changes_nothing_else():
    table = stopped("end")
    good = successor(table.match)
    a, b, c, d = good.players
    for charter in (
        successor(table.match, lost=()),
        successor(table.match, lost=range(4)),
        edit(good, players=(b, a, c, d)),
        edit(good, options=Options(deals=1)),
        with_player(good, 0, run_by=b.key),
    ):
        assert not succeeds(table.match, charter)
        with pytest.raises(Dropped, match=NOT_AS_IT_STOOD):
            carry_on(table, charter)


def test_a_successor_to_another_match_asks_for_no_gap():
    with pytest.raises(Dropped, match="another match"):
        carry_on(stopped("end"), successor(stopped("2 pass", deals=1).match))


def test_a_successor_from_further_on_asks_for_the_gap():
    with pytest.raises(Ahead):
        carry_on(stopped("2 pass"), successor(stopped("end").match))


def test_a_successor_overrides_entries_that_did_not_reach_everyone_who_stays():
    old = stopped("1 volunteer yes")
    table = carry_on(stopped("0 appoint 2"), successor(old.match))
    assert contents(table.log)[1][0] == contents(old.log)[1][0]


@pytest.mark.parametrize("now", ["0 appoint 2", "1 bid 100"])
def test_a_successor_kept_back_cannot_undo_what_all_who_stay_have_played_since(now):
    charter = successor(stopped("1 volunteer yes").match, lost=(0,))
    with pytest.raises(Dropped, match=NOT_AS_IT_STOOD):
        carry_on(stopped(now), charter)


def test_a_successor_kept_back_cannot_undo_a_scored_deal():
    charter = successor(stopped("3 play TS").match)
    with pytest.raises(Dropped, match=NOT_AS_IT_STOOD):
        carry_on(stopped("0 reveal"), charter)


@pytest.mark.parametrize("host", [1, 2], ids=["an opponent", "its partner"])
@pytest.mark.parametrize("deed", ["fault", "fork", "concession"])
def test_what_a_bot_signs_counts_against_the_team_of_whoever_runs_it(deed, host):
    table = stopped("end")
    charter = successor(table.match, lost=(0,))
    carry_on(table, with_player(charter, 0, run_by=charter.players[host].key, level="easy"))
    entry = signed(table, Concede() if deed == "concession" else Act("pass"))
    if deed == "fork":
        table.play(lambda match: match.draw)
    table.log.add(entry)
    assert table.match.result.winner == (host + 1) % 2
    assert deed == "concession" or table.match.verdict.author == 0


def test_a_successor_of_another_version_says_which():
    table = stopped("end")
    with pytest.raises(Dropped, match="protocol version 2"):
        carry_on(table, edit(successor(table.match), version=2))


def test_entries_from_before_a_successor_do_not_count_against_it():
    old = stopped("2 bid 120")
    table = carry_on(stopped("1 bid 150"), successor(old.match, lost=(0, 2, 3)))
    assert table.match.charter.carry == old.match.carry()


@pytest.mark.parametrize("body", [Concede(), Act("bid 900")], ids=["conceded", "forfeited"])
def test_a_successor_cannot_reopen_a_match_that_has_ended(body):
    table = stopped("1 bid 100")
    earlier = successor(table.match)
    table.write(body)
    assert not succeeds(table.match, successor(table.match))
    for charter in earlier, successor(table.match):
        with pytest.raises(Dropped, match=NOT_AS_IT_STOOD):
            carry_on(table, charter)
