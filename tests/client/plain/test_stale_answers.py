"""In a plain game, a yes answers the question that the player has read."""

import asyncio

import pytest

from ropjarka_client.plain.stale_answers import READING_TIME, StaleAnswers
from ropjarka_client.session.actions.forming import AnswerKnock
from tests.support.front_ends import Laptop, Plain


@pytest.mark.parametrize(
    ("shown", "enter", "doubtful"),
    [
        ([("bid", 0)], 0.1, False),
        ([("bid", 0), ("proposal", 60)], 60.5, True),
        ([("bid", 0), ("proposal", 60), ("proposal", 62)], 60 + READING_TIME, False),
        ([("proposal", 0), (None, 60), ("another", 61)], 61.5, True),
        ([("proposal", 0), (None, 10), ("another", 61)], 61.5, False),
        ([("bid", 0), (None, 1), ("bid", 2)], 2.1, False),
    ],
)
def test_a_line_is_in_doubt_only_just_after_one_question_replaced_another(shown, enter, doubtful):
    stale_answers = StaleAnswers()
    for question, when in shown:
        stale_answers.shown(question, when)
    assert stale_answers.typed(enter) is doubtful
    stale_answers.shown("next", enter)
    assert not stale_answers.typed(enter)


def test_a_yes_meant_for_one_guest_does_not_admit_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr("ropjarka_client.plain.stale_answers.READING_TIME", 600)

    async def story():
        asa = Plain(tmp_path, command="host", pace=0.01)
        await asa.start()
        asked = {"command": "join", "argument": await asa.address()}
        bo, eva = (Laptop(tmp_path, name, **asked) for name in ("Bo", "Eva"))
        try:
            await bo.start()
            await asa.sees("Bo asks to join")
            await eva.start()
            await asa.until(lambda state: len(state.gathering.knocking) == 2)
            await bo.close()
            await asa.sees("Eva asks to join")
            await asa.give(keys="", words="yes")
            await asa.sees("The question changed as you typed.")
            await asa.do(AnswerKnock(asa.state.knocking, True), keys="", words="yes")
        finally:
            for laptop in asa, bo, eva:
                await laptop.close()

    asyncio.run(story())
