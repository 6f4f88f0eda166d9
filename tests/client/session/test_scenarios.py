"""Each story is written once, against the session, and is run through both front ends."""

import asyncio
import shutil
from unittest.mock import patch

import pytest

from ropjarka_client.session.actions.conceding import Concede, PlayOn
from ropjarka_client.session.actions.forming import AddBots, AnswerKnock
from ropjarka_client.session.actions.leaving import Leave, PutAway, Quit
from ropjarka_client.session.actions.lobby import OpenTable, PlaySolo, PutAwayStored, Resume
from ropjarka_client.session.actions.proposals import NextMatch
from ropjarka_client.session.actions.review import OpenReview
from ropjarka_client.session.actions.table import AskHint, MakeMove, Say
from ropjarka_client.session.state import Stage
from ropjarka_client.words.moves import trick_won
from ropjarka_net.play.table import Table
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.match import Step
from ropjarka_protocol.rules.view import View
from tests.support.front_ends import Laptop

CONCEDE = {"keys": "m c y", "words": "concede; yes"}


def my_turn(state):
    return state.table and state.table.move_wanted


def held_up(when=lambda table: True):
    """Our laptop writes no entry, as when another laptop has yet to answer."""
    real = Table.step
    return patch.object(Table, "step", lambda table: not when(table) and real(table))


def before_the_reveals():
    return held_up(lambda table: table.match.turn and table.match.turn.step is Step.REVEAL)


@pytest.fixture(scope="module")
def one_deal_played(tmp_path_factory):
    """A data folder whose match has one deal scored, with its hands not yet opened."""
    folder = tmp_path_factory.mktemp("played")

    async def play():
        asa = Laptop(folder, command="solo", autoplay="easy")
        await asa.start()
        await asa.until(lambda state: state.table and state.table.match.sheet)
        await asa.close()

    with before_the_reveals(), patch.object(View, "offered_claim", lambda view: None):
        asyncio.run(play())
    return folder / "Åsa"


def test_no_move_is_wanted_while_a_concession_waits(scenario):
    async def story(start):
        asa = await start(command="solo")
        move = (await asa.until(my_turn)).table.view.legal_moves()[0]
        with held_up():
            await asa.do(Concede(), **CONCEDE)
            await asa.sees("You concede the match when your turn comes.")
            assert asa.state.table.my_turn and not asa.state.table.move_wanted
            assert "Your turn" not in asa.text and "← →" not in asa.text
            with pytest.raises(Explained, match="You concede"):
                asa.session.do(MakeMove(move))
            await asa.do(PlayOn(), keys="m c", words="cancel")
            await asa.sees("bid")
            assert asa.state.allows(MakeMove)

    scenario(story)


def test_hands_that_are_still_to_be_opened_are_not_called_never_opened(
    scenario, one_deal_played, tmp_path
):
    shutil.copytree(one_deal_played, tmp_path / "Åsa")

    async def story(start):
        asa = await start()
        with before_the_reveals():
            await asa.do(Resume(asa.state.unfinished[0]), keys="r", words="resume")
            await asa.do(OpenReview(), keys="r", words="review")
            await asa.sees("The hands are not open yet.")
            assert "never" not in asa.text
        asa.backend.runner.wake()
        await asa.until(lambda state: state.table.match.sheet[0].opened)
        await asa.give(keys="", words="review")  # the screen catches up by itself
        await asa.sees("Deal 1" if not asa.state.review else "The hands as dealt.")
        assert "not open yet" not in asa.text

    scenario(story)


def test_the_last_trick_of_a_deal_can_be_seen_in_the_next(scenario, one_deal_played, tmp_path):
    shutil.copytree(one_deal_played, tmp_path / "Åsa")

    async def story(start):
        asa = await start()
        await asa.do(Resume(asa.state.unfinished[0]), keys="r", words="resume")
        match = (await asa.until(my_turn)).table.match
        await asa.give(keys="l", words="last")
        await asa.sees("Last trick", trick_won(match.names, match.sheet[0].deal.tricks[-1]))

    scenario(story)


def test_every_unfinished_match_is_offered(scenario):
    async def story(start):
        asa = await start()
        for _match in range(2):
            await asa.do(PlaySolo(), keys="b", words="solo")
            await asa.until(lambda state: state.table)
            await asa.do(Leave(), keys="m l y", words="leave")
        newer, older = asa.state.unfinished
        await asa.until(lambda state: asa.text.count("Unfinished match") >= 1)
        await asa.do(Resume(older), keys="r:1", words="resume 2")
        assert asa.state.table.record.name == older.record
        await asa.do(PutAway(), keys="m x y", words="put away")
        await asa.do(PutAwayStored(newer), keys="x y", words="put away")
        assert not asa.state.unfinished and not asa.state.allows(Resume)

    scenario(story)


def test_leaving_is_at_once_and_the_ending_is_still_delivered_before_the_exit(scenario):
    async def story(start):
        asa = await start(command="solo")
        await asa.until(my_turn)
        with patch.object(Table, "settled", False):  # someone lacks the last entry
            await asa.do(Concede(), **CONCEDE)
            await asa.sees(" concede, so ")
            await asa.do(Leave(), keys="l", words="leave")
            assert asa.state.stage is Stage.LOBBY and not asa.state.busy
            await asa.do(Quit(), keys="q", words="quit")
            await asyncio.sleep(0.05)
            assert not asa.running.done()
        asa.backend.runner.wake()
        assert await asa.running == 0

    scenario(story)


def test_putting_a_match_away_tells_of_a_concession_that_still_waits(scenario):
    async def story(start):
        asa = await start(command="solo")
        await asa.until(my_turn)
        with held_up():
            await asa.do(Concede(), **CONCEDE)
            await asa.give(keys="m x", words="put away")
            await asa.sees("You have not conceded yet,")

    scenario(story)


def test_only_what_is_open_is_offered(scenario):
    async def story(start):
        asa = await start(command="solo")
        await asa.until(my_turn)
        await asa.give(keys="m", words="help")
        await asa.sees("oncede")
        assert "eview" not in asa.text and "newcomer" not in asa.text
        await asa.do(AskHint(), keys="escape h", words="hint")
        await asa.sees((await asa.until(lambda state: state.table.hint)).table.hint.reason)

    scenario(story)


def test_two_people_from_the_knock_to_a_chat(scenario):
    async def story(start):
        asa = await start()
        await asa.do(OpenTable(), keys="o", words="host")
        address = await asa.address()
        bo = await start("Bo", command="join", argument=address)
        guest = (await asa.until(lambda state: state.knocking)).knocking
        await asa.do(AnswerKnock(guest, True), keys="y", words="admit")
        for _bot in range(2):
            await asa.do(AddBots("easy"), keys="b", words="bot")
        await bo.until(lambda state: state.table and state.table.view)
        bo.session.do(Say("Hej"))
        await asa.sees("Hej")
        assert not asa.state.allows(AskHint) and not asa.state.allows(NextMatch)

    scenario(story)
