"""A quicker deal, through both front ends: forced cards, choosing ahead, pauses and speed."""

import asyncio

from msgspec.structs import replace

from ropjarka_client.bots import easy
from ropjarka_client.screens.card_keys import card_keys
from ropjarka_client.session.actions.conceding import Concede
from ropjarka_client.session.actions.review import CloseReview, StepReview
from ropjarka_client.session.actions.table import MakeMove, TakeBreak
from ropjarka_client.session.actions.tempo import Preselect, SetSpeed, SkipPause
from ropjarka_client.session.settings import load_settings
from ropjarka_client.words.cards import card_name, in_order
from ropjarka_protocol.rules.moves import Play
from ropjarka_protocol.rules.notation import parse_card
from tests.support.front_ends import Laptop
from tests.support.rigged import stopped
from tests.support.states import at_table


async def play_until(asa, holds):
    """One move at a time, with pauses that end only when they are skipped."""
    asa.backend.command_line = replace(asa.backend.command_line, pace=600)
    while True:
        table = (await asa.until(lambda s: s.table and s.table.view and s.table.match.turn)).table
        if holds(table):
            return table
        asa.session.do(MakeMove(easy.choose(table.view)) if table.move_wanted else SkipPause())
        await asyncio.sleep(0.002)


def test_a_forced_card_plays_itself_and_a_free_one_never_does(scenario):
    async def story(start):
        asa = await start(command="solo")
        table = await play_until(asa, lambda table: isinstance(table.forced, Play))
        assert table.view.legal_moves() == [table.forced] and not table.move_wanted
        asa.done.clear()
        await asa.give(keys="f5", words="")
        await asa.until(lambda state: state.table.match.head != table.match.head)
        match = asa.state.table.match
        deal = match.sheet[-1].deal if len(match.sheet) > len(table.match.sheet) else match.deal
        assert (table.seat, table.forced) in deal.history
        assert not any(isinstance(action, MakeMove) for action in asa.done)

    scenario(story)


def test_among_people_nothing_is_forced_skipped_or_paused():
    alone = at_table(stopped("3 play JH"), 3, my_turn=True)
    among = at_table(stopped("3 play JH"), 3, my_turn=True, others=frozenset({1}))
    assert alone.table.forced == Play(parse_card("JH")) and alone.allows(SkipPause)
    assert among.table.move_wanted and not (among.table.forced or among.allows(SkipPause))
    assert not replace(among.table, resting=frozenset({3})).paused
    assert at_table(stopped("2 play 6H"), 2, my_turn=True).table.forced is None


def test_a_card_chosen_ahead_waits_for_enter(scenario):
    def follows_soon(table):
        trick = table.view.deal.trick
        waits = not table.my_turn and trick.cards and trick.card_from(table.seat) is None
        return waits and table.preselectable.bit_count() > 1

    async def story(start):
        asa = await start(command="solo")
        table = await play_until(asa, follows_soon)
        card = in_order(table.preselectable)[-1]
        key = next(key for key, each in card_keys(table.view).items() if each == card)
        await asa.give(keys=key, words=card_name(card))
        await asa.until(lambda state: Preselect(card) in asa.done)
        table = await play_until(asa, lambda table: table.my_turn)
        await asa.give(keys="f5 f5 f5", words="hand")  # the screen may be showing an old trick
        await asyncio.sleep(0.02)
        assert asa.state.table.view.hand >> card & 1 and asa.state.table.preselected == card
        await asa.do(MakeMove(Play(card)), keys="enter", words="")
        await asa.until(lambda state: state.table.preselected is None)

    scenario(story)


def test_a_card_chosen_ahead_lapses_when_the_lead_rules_it_out():
    def chosen(moment, card):
        table = at_table(stopped(moment), 2).table
        return replace(table, chosen_ahead=(table.view.hand, parse_card(card))).preselected

    assert chosen("1 play AH", "AC") == parse_card("AC")
    assert chosen("2 play 6H", "AC") is None
    assert chosen("2 play 6H", "8H") == parse_card("8H")


def test_a_break_against_bots_stops_the_match(scenario):
    async def story(start):
        asa = await start(command="solo")
        await play_until(asa, lambda table: table.view.deal.history and not table.my_turn)
        await asa.do(TakeBreak(True), keys="z", words="rest")
        await asa.sees("The match is paused.")
        head = asa.state.table.match.head
        asa.backend.command_line = replace(asa.backend.command_line, pace=0)
        asa.backend.runner.wake()
        await asyncio.sleep(0.1)
        assert asa.state.table.match.head == head and "A bot" not in asa.text
        await asa.do(TakeBreak(False), keys="z", words="back")
        await asa.until(lambda state: state.table.move_wanted)
        await asa.do(TakeBreak(True), keys="z", words="rest")
        await asa.do(Concede(), keys="m c y", words="concede; yes")
        await asa.until(lambda state: state.table.match.result)

    scenario(story)


def test_the_speed_is_remembered_and_takes_the_place_of_the_option(scenario):
    async def story(start):
        asa = await start(command="solo")
        await asa.until(lambda state: state.table and state.table.move_wanted)
        await asa.do(SetSpeed("fast"), keys="m f", words="Tempo SNABBT")
        await asa.sees("Speed: fast")
        assert asa.state.pace == 0.25 and load_settings(asa.backend.home).speed == "fast"

    scenario(story)


def test_an_option_leaves_the_other_settings_alone(solo, home):
    home.mkdir()
    (home / "settings.json").write_text('{"speed": "Snabbt", "one_key": true, "format": 1}')
    solo("quit")
    saved = (home / "settings.json").read_text()
    assert '"fast"' in saved and "Åsa" in saved and saved.count("true") == 1


def test_a_stored_match_is_replayed_from_the_lobby(scenario, tmp_path):
    async def story(start):
        earlier = Laptop(tmp_path, command="solo", autoplay="easy", deals=1)
        await earlier.start()
        await earlier.until(lambda state: state.table and state.table.finished)
        await earlier.close()
        asa = await start()
        await asa.give(keys="h", words="history")
        await asa.sees("1 deal.", "Åsa")
        await asa.give(keys="1", words="replay 1")
        review = (await asa.until(lambda state: state.review)).review
        assert review.match.names[review.seat] == "Åsa"
        await asa.do(StepReview(1), keys="right", words="")
        await asa.sees("bid.")
        await asa.do(CloseReview(), keys="q", words="quit")
        assert not asa.running.done()

    scenario(story)
