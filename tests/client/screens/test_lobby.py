"""What the lobby offers first, in the smallest window."""

from msgspec.structs import replace

from ropjarka_client.i18n import set_language
from ropjarka_client.screens.lobby_page import LobbyPage
from ropjarka_client.session.actions.lobby import Join, OpenTable
from ropjarka_net.status import Listing
from ropjarka_net.storage.summary import Summary
from ropjarka_protocol.terms import Terms
from tests.support.states import LOBBY, drawn, ui_showing

TABLE = Listing((b"key",), "Köket", ("Köket",), ("Bo", "Cia"), Terms(), False, False)
NAMES = "Åsa", "Räven", "Älgen", "Ugglan"
MATCH = Summary("a", 0, 1e9, NAMES, (), (), (0, 0), (0, 0), 0, None, None)


def shown(**changes):
    return drawn(LobbyPage(ui_showing(replace(LOBBY, **changes))).picture())


def done_when_a_table_turns_up(*keys_before):
    ui = ui_showing(LOBBY)
    page = LobbyPage(ui)
    page.picture()
    for key in keys_before:
        page.press(key)
    ui.session.shown = replace(LOBBY, listings=(TABLE,))
    assert "At the table: Bo, Cia." in drawn(page.picture())
    page.press("enter")
    return ui.session.done


def test_enter_joins_a_table_that_has_turned_up():
    assert done_when_a_table_turns_up() == [Join(TABLE)]


def test_a_table_that_turns_up_leaves_the_players_choice_alone():
    assert done_when_a_table_turns_up("down") == [OpenTable()]


def test_many_unfinished_matches_hide_neither_a_table_nor_the_ways_to_start():
    set_language("sv")
    text = shown(unfinished=(MATCH,) * 5, listings=(TABLE,), endpoints=("192.0.2.7:24642",))
    for line in "Fortsätt din match", "bordet Köket", "Spela mot tre bottar", "Öppna ett bord":
        assert line in text
