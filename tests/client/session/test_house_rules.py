"""Choosing house rules, and who gets to see them."""

import json

import pytest

from ropjarka_client.session.actions.forming import AddBots, AnswerKnock
from ropjarka_client.session.actions.lobby import PlaySolo
from ropjarka_client.session.actions.table import AskHint
from ropjarka_client.session.actions.terms import AcceptTerms, AllowHints, SetRules
from ropjarka_client.session.settings import load_settings
from ropjarka_client.words.house_rules import rule_explanation
from ropjarka_net.storage import match_copies
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.summary import summary_of
from ropjarka_protocol.rules.house import NAMES, STANDARD, HouseRules

OURS = HouseRules(trump_freely=True, target=500)


def rules_of_the_latest_match():
    return summary_of(match_copies.records(Home())[0]).terms.rules


def test_they_are_chosen_in_the_lobby_remembered_and_one_key_away_at_the_table(scenario):
    async def story(start):
        asa = await start()
        await asa.give(keys="u", words="house rules")
        await asa.sees(*map(rule_explanation, NAMES))
        await asa.do(SetRules(HouseRules(trump_freely=True)), keys="1", words="rule Trump freely")
        if asa.draws:
            await asa.give(keys="6 4 5 0 enter", words="")
            await asa.sees("Type a score from 300 to 2000, in whole hundreds.")
            await asa.give(keys="escape", words="")
        await asa.do(SetRules(OURS), keys="6 5 0 0 enter", words="regel target=500")
        assert load_settings(asa.backend.home).rules == {"trump_freely": True, "target": 500}
        await asa.do(PlaySolo(), keys="escape b", words="solo")
        state = await asa.until(lambda state: state.table and state.table.move_wanted)
        assert state.table.view.deal.rules == OURS
        await asa.give(keys="u", words="husregler")
        await asa.sees(rule_explanation("trump_freely"), "Play to 500")

    scenario(story)


def test_a_guest_sees_them_before_sitting_down_and_must_accept_a_change(scenario):
    async def story(start):
        bo = await start("Bo", command="host")
        bo.session.do(SetRules(OURS))
        asa = await start(command="join", argument=await bo.address())
        await asa.sees("Trump freely", "Play to 500")
        bo.session.do(AnswerKnock((await bo.until(lambda state: state.knocking)).knocking, True))
        await asa.until(lambda state: state.gathering.admitted)
        bo.session.do(AllowHints(True))
        bo.session.do(AddBots("easy", fill=True))
        await asa.sees("changed", "hints for everyone")
        assert not asa.state.table and not bo.state.table
        await asa.do(AcceptTerms(), keys="y", words="yes")
        terms = (await asa.until(lambda state: state.table)).table.match.charter.terms
        assert (terms.rules, terms.hints) == (OURS, True)
        with pytest.raises(Exception, match="no move to choose"):  # and not: no hints here
            AskHint.check(asa.state)

    scenario(story)


def test_the_option_names_the_whole_set_which_is_remembered(solo, home):
    run = solo("quit", options=("--rule", "trump_freely", "--rule=TARGET=500"))
    assert "House rules: Trump freely, Play to 500." in run.out
    solo("quit")
    assert rules_of_the_latest_match() == OURS
    solo("quit", options=("--rule", "bidders-by-turn"))
    assert rules_of_the_latest_match() == HouseRules(bidders_by_turn=True)
    assert "House rules" not in solo("quit", options=("--rule", "none")).out
    assert rules_of_the_latest_match() == STANDARD
    assert json.loads((home / "settings.json").read_text("utf-8"))["rules"] == {}


@pytest.mark.parametrize("rule", ["trumps", "target=450", "target", "many_calls=perhaps", ""])
def test_a_bad_rule_is_refused_with_those_that_exist(solo, home, rule):
    run = solo(options=("--rule", rule))
    assert run.code == 2 and all(name in run.err for name in NAMES)
    assert not (home / "settings.json").exists()


def test_a_rematch_keeps_them_and_a_replay_shows_them(solo, ropjarka):
    solo(options=("--rule", "many_calls", "--autoplay", "easy"))
    assert "House rules: Several calls at once." in ropjarka("replay", "--plain").out
    solo("concede", "yes", "rematch", "quit")
    assert rules_of_the_latest_match() == HouseRules(many_calls=True)
