"""What one laptop learns when it runs a bot or a stand-in, and what a watcher does."""

import pytest

from ropjarka_protocol.crypto import keyring, masked
from ropjarka_protocol.crypto.group import GENERATOR
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import read_record
from ropjarka_protocol.rules.cards import each
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.rules.moves import Claim, Play
from ropjarka_protocol.rules.notation import card_text, parse_card
from ropjarka_protocol.rules.seats import SEATS
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.wire import Part, Showing
from tests.protocol.rules.test_claiming import LONG_SUITS, TO_FIRST_LEAD
from tests.support.network import Network
from tests.support.observer import at_a_real_table, keys_found, leaks, learnt, shares_found
from tests.support.positions import HANDS, STORY
from tests.support.rigged import Rigged, stopped
from tests.support.staged_logs import FOUR, THREE, TWO_OPPONENTS, TWO_PARTNERS, seat, table_at
from tests.support.table import Table


def run_by(table, name):
    key = Signer(name.encode()).key
    return [seat for seat in SEATS if table.match.players[seat].run_by == key]


def laptop_leaks(table, name):
    return leaks(table, run_by(table, name), [Signer(name.encode())])


def hand_of(table, seat):
    return {f"{seat} holds {card_text(card)}" for card in each(table.view(seat).hand)}


def until_card(count):
    return lambda match: match.deal and match.deal.played.bit_count() == count


def with_stand_in(names, leaver, moment="auction"):
    table = table_at(moment, names)
    return table.go_on(away=[seat(table, leaver)]).play(until_card(10), proven=True)


@pytest.mark.parametrize("names", [THREE, TWO_PARTNERS, TWO_OPPONENTS], ids=" ".join)
@pytest.mark.parametrize("moment", [pytest.param("auction", marks=pytest.mark.slow), "play"])
def test_a_laptop_that_runs_a_bot_learns_no_other_persons_hand(names, moment):
    table = table_at(moment, names)
    for name in (name for name in names if not name.endswith("bot")):
        assert len(run_by(table, name)) <= 2
        assert laptop_leaks(table, name) == set(), name


def test_a_laptop_with_three_seats_would_read_the_fourth_hand():
    table = table_at("play")
    assert leaks(table, [0, 1, 3]) >= hand_of(table, 2)


@pytest.mark.parametrize(
    ("names", "leaver", "runner"), [(FOUR, "Bo", "Dan"), (THREE, "Ann", "Cia")]
)
@pytest.mark.parametrize("moment", [pytest.param("auction", marks=pytest.mark.slow), "play"])
def test_only_the_stand_ins_laptop_learns_the_lost_hand(names, leaver, runner, moment):
    table = with_stand_in(names, leaver, moment)
    lost = seat(table, leaver)
    assert lost in run_by(table, runner)
    assert learnt(table.log, [Signer(runner.encode())]) >= hand_of(table, lost)
    for name in (name for name in names if name != leaver and not name.endswith("bot")):
        assert laptop_leaks(table, name) == set(), name
    assert leaks(table, [lost], [Signer(leaver.encode())]) == set()
    assert leaks(table, [(lost + 1) % 4, (lost + 3) % 4]) == set()


def test_a_watcher_with_the_whole_record_learns_nothing_and_holds_no_share():
    table = with_stand_in(FOUR, "Bo")
    watched = read_record(table.record(), own=True)
    assert learnt(watched, [Signer(b"the watcher")]) == at_a_real_table(table, ())
    assert shares_found(watched.match.cards, {}) == {}


def test_a_real_watcher_is_sent_only_the_log_and_the_tables_name_and_learns_nothing(tmp_path):
    table, network, heard = with_stand_in(FOUR, "Bo"), Network(tmp_path, names=FOUR), []
    players = [laptop for laptop in network.laptops if laptop.name != "Bo"]
    for laptop in players:
        laptop.plays, record = False, laptop.home.matches / "evening.ropjarka"
        record.write_bytes(table.record())
        laptop.engine.resume(record)
    watcher = network.add("Eva")
    receive = watcher.engine.receive
    watcher.engine.receive = lambda key, message: (heard.append(message), receive(key, message))
    network.run(watcher.engine.lobby.listings)
    watcher.engine.watch(players[0].key, "Eva")
    network.run(lambda: players[0].status.knocking)
    players[0].engine.let_in(players[0].status.knocking[0].key)
    network.run(lambda: watcher.status and watcher.status.match.head == table.match.head)
    network.wait(3)
    assert set(map(type, heard)) == {Showing, Part}
    assert {item for m in heard if isinstance(m, Part) for item in m.items} == set(table.items)
    log = watcher.engine.watching.log
    assert learnt(log, [watcher.signer]) == at_a_real_table(table, ())


def test_without_their_pads_a_watcher_would_hold_the_released_shares(monkeypatch):
    for module in keyring, masked:
        monkeypatch.setattr(module, "pad", lambda *_: 0)
    table = table_at("auction").go_on(away=[1])
    table.play(lambda match: match.turn.step is not Step.SHARE)
    assert len(shares_found(table.match.cards, {})) == 2


def test_a_watcher_would_read_every_hand_if_the_shares_came_from_public_points(monkeypatch):
    monkeypatch.setattr(keyring.Keyring, "common", lambda *_: GENERATOR)
    table = Table().play(lambda match: match.deal, proven=True)
    assert len(keys_found(table.match.cards, [])) == 4
    assert leaks(table, ()) == set().union(*(hand_of(table, seat) for seat in SEATS))


def test_a_claim_shows_the_claimers_hand_and_no_other():
    table = Rigged(hands=LONG_SUITS).run(TO_FIRST_LEAD)
    hand = hand_of(table, 1)
    assert learnt(table.log, []) == set()
    table.write(table.own.move(table.match, table.view(1), Claim()))
    assert (table.match.verdict, table.match.deal.claimer) == (None, 1)
    assert learnt(table.log, []) == hand


def test_a_free_trump_does_not_tell_whether_its_player_could_follow():
    terms, moves = Terms(rules=HouseRules(trump_freely=True)), STORY[: STORY.index("2 play AC")]
    hands = (
        HANDS[0].replace("9C", "AC"),
        HANDS[1],
        "8H 7H 6H 9D 8D JS TS 8S 7S",
        "JH 9H AD QD 8C AS TC 9C 9S",
    )
    can_follow = stopped("2 play AC", terms=terms)
    cannot = Rigged(hands=hands, terms=terms).run(moves.replace("JS", "9S"))
    trump = Play(parse_card("8H"))
    for table in can_follow, cannot:
        body = table.own.move(table.match, table.view(2), trump)
        table.write(body)
        assert (len(body.points), table.match.verdict) == (1, None)
