"""The page asks nothing extra of a player who holds a marriage: the delay would tell of it."""

import asyncio

import pytest

from ropjarka_client.screens.table_page import TablePage
from ropjarka_protocol.rules.moves import Play
from tests.support.rigged import stopped
from tests.support.states import at_table, ui_showing


@pytest.mark.parametrize("moment", ["1 declare H", "0 play KC"], ids=["a marriage", "none"])
def test_a_lead_takes_two_keys_whatever_the_hand_holds(moment):
    seat = int(moment[0])
    others = frozenset(range(4)) - {seat}
    ui = ui_showing(at_table(stopped(moment), seat, my_turn=True, others=others))

    async def lead():
        page = TablePage(ui)
        page.press("left")
        page.press("enter")

    asyncio.run(lead())
    assert not ui.popups
    assert [type(action.move) for action in ui.session.done] == [Play]
