"""What the lobby offers first, in the smallest window."""

from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

from ropjarka_client.i18n import set_language
from ropjarka_client.screens.drawing.canvas import Canvas
from ropjarka_client.screens.lobby_page import LobbyPage
from ropjarka_client.session.session import Status
from ropjarka_net.status import Listing
from ropjarka_net.storage.archive import Summary

TABLE = Listing((b"key",), "Köket", ("Köket",), ("Bo", "Cia"), None, False, False)
NAMES = "Åsa", "Räven", "Älgen", "Ugglan"
MATCH = Summary("a", 0, 1e9, NAMES, (), (), (0, 0), (0, 0), 0, None, None)


def lobby(*unfinished):
    session = Mock(level="normal", home=SimpleNamespace(matches=Path()))
    session.name = "Åsa"
    session.unfinished.return_value = unfinished
    return session, LobbyPage(Mock(session=session))


def shown(session, page, *tables):
    own = ("192.0.2.7:24642",)
    session.status.return_value = Status(None, None, None, tables, own, False, True, (), False)
    canvas = Canvas(80, 24)
    for layer in page.picture().layers:
        layer.draw(canvas.area, *layer.values, **layer.named)
    return str(canvas)


def test_enter_joins_a_table_that_has_turned_up():
    session, page = lobby()
    shown(session, page)
    assert "At the table: Bo, Cia." in shown(session, page, TABLE)
    page.press("enter")
    session.join.assert_called_once_with(TABLE)


def test_a_table_that_turns_up_leaves_the_players_choice_alone():
    session, page = lobby()
    shown(session, page)
    page.press("down")
    shown(session, page, TABLE)
    page.press("enter")
    session.host.assert_called_once()


def test_many_unfinished_matches_hide_neither_a_table_nor_the_ways_to_start():
    set_language("sv")
    text = shown(*lobby(*[MATCH] * 5), TABLE)
    for line in "Fortsätt din match", "bordet Köket", "Spela mot tre bottar", "Öppna ett bord":
        assert line in text
