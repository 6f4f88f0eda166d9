"""Every cheat in the catalogue earns its verdict at that entry, and honest play earns none."""

import pytest

from ropjarka_protocol import referee
from ropjarka_protocol.crypto import group
from ropjarka_protocol.entries import Handover
from ropjarka_protocol.match import Step, round_of
from ropjarka_protocol.rules.notation import move_text
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.verdict import Ending, Fault, Result
from tests.support.cheats import CATALOGUE, GIFT, GIFT_BACK, tags
from tests.support.forgery import ORDER_TWO
from tests.support.rigged import moments, stopped


def test_the_catalogues_draw_moves_every_player_and_no_team_stays_in_its_places():
    seating = stopped("end").match.seating
    assert all(place != seat for seat, place in enumerate(seating))
    assert seating[0] % 2 != seating[2] % 2


def test_the_catalogue_earns_every_verdict_that_one_entry_can():
    assert {cheat.fault for cheat in CATALOGUE.values()} == set(Fault) - {Fault.SIGNED_TWICE}


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_cheat_is_named_at_its_entry_and_changes_nothing_else(name):
    table, entry = CATALOGUE[name].attempt()
    before, seat, author = table.match, table.seat, table.own.author
    table.log.add(entry)
    match, verdict = table.match, table.match.verdict
    assert verdict, "the cheat went through"
    assert (verdict.fault, verdict.author) == (CATALOGUE[name].fault, author)
    assert (verdict.index, match.length, match.head) == (
        before.length,
        before.length + 1,
        entry.hash,
    )
    assert (verdict.rule is not None) == (verdict.fault is Fault.ILLEGAL_MOVE)
    forfeit = Result(Ending.FORFEITED, (seat + 1) % 2)
    assert match.result == (forfeit if before.draw else Result(Ending.DISSOLVED, None))
    assert (match.turn, match.chores, match.late_fault) == (None, (), None)
    assert (match.deal, match.cards, match.sheet) == (before.deal, before.cards, before.sheet)


@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("a bid past the limit", "2 bid 305"),
        ("a card not held", "1 play AC"),
        ("a discard behind decoys", "0 play 6S"),
        ("a discard while able to follow", "0 play 6S"),
        ("half a marriage", "1 declare D"),
        ("a false 'no trump'", "0 answer none"),
    ],
)
def test_a_verdict_keeps_the_move(name, move):
    table, entry = CATALOGUE[name].attempt()
    assert move_text(table.seat, table.log.examine(entry).match.verdict.move) == move


@pytest.mark.parametrize("moment", list(moments())[:-1])
def test_the_honest_entry_passes_every_check(moment):
    table, story = stopped(moment), stopped("end")
    index = table.match.length
    table.log.add(story.items[index])
    assert table.match == list(moments().values())[index].match
    assert table.match.verdict is None


def test_a_second_spelling_would_pass_if_multiplying_let_it_in(monkeypatch):
    table, entry = CATALOGUE["a discard behind second spellings"].attempt()
    strict = group.multiply

    def multiply(scalar, point):
        if group.sodium.crypto_core_ed25519_is_valid_point(point):
            return strict(scalar, point)
        product = strict(scalar, group.add(point, ORDER_TWO))
        return group.add(product, ORDER_TWO) if scalar % group.ORDER % 2 else product

    monkeypatch.setattr(group, "multiply", multiply)
    assert table.log.examine(entry).match.verdict is None


@pytest.mark.parametrize(("gift", "count"), [(GIFT, 0), (GIFT, 3), (GIFT, 5), (GIFT_BACK, 13)])
def test_a_miscounted_gift_gets_the_rules_own_penalty_and_the_match_goes_on(gift, count):
    table = stopped(gift)
    table.write(Handover(tags(table)[:count]))
    match = table.match
    assert (match.verdict, match.result) == (None, None)
    assert (match.standing, match.dealer) == (Standing((0, -300), (1, 0)), 1)
    assert match.chores == round_of(Step.REVEAL)
    table.run("")
    assert table.match.sheet[0].opened.hands == stopped("end").match.sheet[0].opened.hands
    assert table.match.turn == (Step.SHUFFLE, 0)


def test_an_unexpected_exception_is_no_verdict(monkeypatch):
    table = stopped("1 play AH")
    before = table.match
    monkeypatch.setattr(referee, "first_unmet", lambda *_: int("a bug"))
    with pytest.raises(ValueError, match="a bug"):
        table.write(table.body("1 play AH"))
    assert table.match is before
