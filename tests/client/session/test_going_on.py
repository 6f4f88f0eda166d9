"""When someone leaves, wants to concede or wants to watch: real sessions on loopback."""

from unittest.mock import patch

import pytest

from ropjarka_client.session.actions.conceding import Concede, PlayOn
from ropjarka_client.session.actions.forming import StartMatch
from ropjarka_client.session.actions.lobby import Resume
from ropjarka_client.session.actions.proposals import (
    AnswerProposal,
    HandOverSeat,
    LeaveBranch,
    NextMatch,
    ReplaceAbsent,
    Withdraw,
)
from ropjarka_client.session.actions.table import AskHint, MakeMove, Say, TakeBreak, TakeSeatBack
from ropjarka_client.session.actions.watching import AnswerSeatOffer, LetWatch, SendOut
from ropjarka_client.session.state import Pairing, ProposalKind, Stage
from ropjarka_net.play.table import Table
from ropjarka_net.storage.record_file import RecordFile
from ropjarka_protocol.errors import Explained

CONCEDE = {"keys": "m c y", "words": "concede; yes"}


def dealt(state):
    return state.table and state.table.view and state.table.view.hand


async def table_of(start, opener, *guests):
    """The first guest is the opener's partner."""
    asked = {"bots": 3 - len(guests), "admit_all": True, "choose_partners": True}
    laptops = [await start(opener, command="host", **asked)]
    laptops[0].session.do(StartMatch())
    for name in guests:
        laptops.append(await start(name, command="join", argument=await laptops[0].address()))
        await laptops[-1].until(lambda s: s.table or (s.gathering and s.gathering.admitted))
    for laptop in laptops:
        await laptop.until(dealt)
    laptops[0].backend.command_line = laptops[0].asked(admit_all=False)
    return laptops


async def back(start, name):
    laptop = await start(name)
    laptop.session.do(Resume(laptop.state.unfinished[0]))
    return laptop


def test_the_partner_is_asked_before_the_team_concedes(scenario):
    async def story(start):
        asa, bo = await table_of(start, "Åsa", "Bo")
        bo.session.do(Concede())
        await asa.sees("Bo wants your team to concede the match.")
        await asa.do(PlayOn(), keys="n", words="cancel")
        assert not (await bo.until(lambda state: not state.table.conceding)).table.match.result
        await asa.do(Concede(), **CONCEDE)
        await asa.sees("You concede the match if Bo agrees.")
        await bo.until(lambda state: state.table.partner_concedes)
        bo.session.do(Concede())
        await asa.sees(" concede, so ")

        await bo.until(lambda state: state.allows(NextMatch))
        bo.session.do(NextMatch(Pairing.NEXT))
        await asa.sees("with the next pairing", "play against", "on the computer of Åsa")
        await asa.do(AnswerProposal(True, asa.state.proposal.id), keys="y", words="yes")
        table = (await asa.until(lambda s: dealt(s) and not s.table.match.result)).table
        assert table.match.players[(table.seat + 2) % 4].is_bot

    scenario(story)


@pytest.mark.slow
def test_a_new_draw_and_a_seat_left_to_a_bot(scenario):
    async def story(start):
        asa, bo = await table_of(start, "Åsa", "Bo")
        for laptop in asa, bo:
            laptop.session.do(Concede())
        await asa.sees(" concede, so ")
        await asa.do(NextMatch(Pairing.DRAW), keys="d", words="rematch draw")
        await asa.sees("draw cards for partners", "on the computer that the draw decides")
        await asa.do(Withdraw(), keys="escape", words="cancel")
        await asa.do(HandOverSeat(None), keys="g b", words="hand over bot")
        asked = (await bo.until(lambda state: state.proposal and state.proposal.lost)).proposal
        bo.session.do(AnswerProposal(True, asked.id))
        match = (await bo.until(lambda state: not state.table.match.result)).table.match
        assert [player.name for player in match.players if not player.is_bot] == ["Bo"]

    scenario(story)


def test_the_question_says_what_a_yes_signs_and_the_leaver_comes_back(scenario):
    async def story(start):
        bo, cia, asa = await table_of(start, "Bo", "Cia", "Åsa")
        hand = asa.state.table.view.hand
        await cia.close()
        await bo.until(lambda state: state.replacements)
        bo.session.do(ReplaceAbsent(ProposalKind.BOT))
        await asa.sees(
            "Bo proposes to go on with a bot in place of Cia",
            "Played by a bot (easy) on the computer of Bo: Cia.",
            "Played by a bot (easy) on the computer of Åsa: Räven.",
            "The terms: the standard game.",
            "Play goes on from the same card.",
        )
        await asa.do(AnswerProposal(True, asa.state.proposal.id), keys="y", words="yes")
        await asa.sees("A bot stands in for Cia.")
        assert (await asa.until(dealt)).table.view.hand == hand
        await back(start, "Cia")
        await asa.sees("The seat goes to Cia at the next deal.")

    scenario(story)


@pytest.mark.slow
def test_a_player_who_was_stood_in_for_while_idle_asks_for_the_seat_back(scenario):
    async def story(start):
        bo, asa, cia = await table_of(start, "Bo", "Åsa", "Cia")
        key = asa.backend.engine.env.key
        with patch.object(Table, "waited_for", lambda table, *seconds: key):
            asa.backend.table.wants_seat = False  # as after a real wait
            await bo.until(lambda state: state.replacements)
            bo.session.do(ReplaceAbsent(ProposalKind.BOT))
            asked = (await cia.until(lambda state: state.allows(AnswerProposal))).proposal
            cia.session.do(AnswerProposal(True, asked.id))
            await asa.sees("A bot stands in for Åsa.")
        assert not asa.state.allows(TakeBreak)
        await asa.do(TakeSeatBack(), keys="z", words="back")
        await asa.sees("The seat goes to Åsa at the next deal.")

    scenario(story)


def test_alone_one_goes_on_in_a_branch_and_can_go_back(scenario):
    async def story(start):
        asa, bo = await table_of(start, "Åsa", "Bo")
        shared = asa.state.table.match.record_id
        await bo.close()
        await asa.sees("Bo is away")
        if asa.draws:  # the plain table has said it already
            await asa.give(keys="m 1", words="")
        await asa.sees("this is a branch: it does not count", "is dealt again")
        await asa.do(ReplaceAbsent(ProposalKind.BOT), keys="y", words="replace bot")
        await asa.sees("This is a branch" if not asa.draws else "· branch")
        bo = await back(start, "Bo")
        await asa.sees("The match that you shared with Bo can go on.")
        await bo.until(lambda state: state.table.branched)
        await asa.do(LeaveBranch(), keys="m g y", words="go back")
        await bo.until(lambda state: not state.table.away)
        assert asa.state.table.match.record_id == shared and not bo.state.table.stopped

    scenario(story)


@pytest.mark.slow
def test_another_laptops_full_disk_is_named(scenario):
    async def story(start):
        asa, bo = await table_of(start, "Åsa", "Bo")

        def append(file, *more, real=RecordFile.append, **named):
            if file.path.is_relative_to(bo.backend.home.path):
                raise Explained("No room.")
            return real(file, *more, **named)

        with patch.object(RecordFile, "append", append):
            for laptop in asa, bo:
                laptop.session.do(TakeBreak(True))
            await asa.sees("The disk is full on the computer of Bo.")

    scenario(story)


def test_a_player_lets_a_watcher_in_and_sends_them_out(scenario):
    async def story(start):
        asa, _bo = await table_of(start, "Åsa", "Bo")
        eva = await start("Eva", command="watch", argument=await asa.address())
        await asa.sees("Eva asks to watch")
        (person,) = asa.state.table.knocking
        await asa.do(LetWatch(person), keys="w y", words="admit")
        await asa.sees("Watching: Eva.")
        await eva.until(lambda state: state.table)
        await asa.do(SendOut(asa.state.table.watchers[0]), keys="w 1", words="send out eva")
        await eva.until(lambda state: state.stage is Stage.LOBBY)

    scenario(story)


@pytest.mark.slow
def test_a_watcher_can_do_nothing_until_handed_a_seat(scenario):
    async def story(start):
        bo, cia = await table_of(start, "Bo", "Cia")
        asa = await start(command="watch", argument=await bo.address())
        (person,) = (await bo.until(lambda state: state.table.knocking)).table.knocking
        bo.session.do(LetWatch(person))
        state = await asa.until(lambda state: state.table and state.table.match.deal)
        await asa.sees("ou are watching")
        assert "Your hand" not in asa.text and "│A" not in asa.text
        for action in MakeMove, Say, AskHint, TakeBreak, Concede, LetWatch, NextMatch:
            with pytest.raises(Explained, match="only watching"):
                action.check(state)
        for laptop in bo, cia:
            laptop.session.do(Concede())
        await asa.sees(" concede, so ")
        await cia.until(lambda state: state.table.finished and state.table.watchers)
        cia.session.do(HandOverSeat(cia.state.table.watchers[0]))
        await asa.sees("Cia offers you a seat.")
        await asa.do(AnswerSeatOffer(True), keys="y", words="yes")
        asked = (await bo.until(lambda state: state.allows(AnswerProposal))).proposal
        bo.session.do(AnswerProposal(True, asked.id))
        assert "Cia" not in (await asa.until(dealt)).table.match.names

    scenario(story)
