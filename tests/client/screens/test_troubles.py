"""What the pages say when the disk, the network or another version is in the way."""

import asyncio
from contextlib import nullcontext
from dataclasses import replace
from unittest.mock import Mock

import pytest

from ropjarka_client.screens.drawing.canvas import Canvas
from ropjarka_client.screens.lobby_page import LobbyPage
from ropjarka_client.screens.proposals import ending_form, proposal_form
from ropjarka_client.screens.review import open_review
from ropjarka_client.screens.room import Room
from ropjarka_client.screens.table_page import TablePage
from ropjarka_client.screens.typeahead import Typeahead
from ropjarka_client.session.session import Choices, Session
from ropjarka_client.session.settings import Settings
from ropjarka_net.status import Proposal, ProposalKind
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import Explained
from tests.support.rigged import stopped


def shown(tmp_path, at_table, **changes):
    """The page's words, with the session's status changed like this."""

    async def look(home):
        session = Session(home, Settings("Åsa"), Choices())
        room = Room(session, lambda: None, lambda: None)
        if at_table:
            session.solo()
            await session.until(lambda: session.engine.table)
        status = session.status()
        changed = {"table": replace(status.table, **changes)} if at_table else changes
        session.status = lambda: replace(status, **changed)
        picture = (TablePage(room, session.table) if at_table else LobbyPage(room)).picture()
        await session.close()
        return picture

    with Home(tmp_path) as home:
        picture, canvas = asyncio.run(look(home)), Canvas(80, 24)
    for layer in (*picture.layers, *picture.form):
        layer.draw(canvas.area, *layer.values, **layer.named)
    return " ".join(str(canvas).split())


def test_a_full_disk(tmp_path):
    full = Explained(f"Cannot write to {'/a/long/way' * 9}: No space left on device.")
    assert "No space left on device." in shown(tmp_path, True, trouble=full)


def test_programs_that_disagree(tmp_path):
    text = shown(tmp_path, True, disagreeing=frozenset({1}))
    assert "Play is paused" in text and "then resume." in text


@pytest.mark.parametrize("away", [set(), {b"a player"}])
def test_the_review_waits_for_a_reveal_only_while_it_can_come(away):
    table = Mock(match=stopped("3 reveal").match, seat=0, heartbeats=Mock(away=away))
    room = Mock(session=Mock(table=table))
    with nullcontext() if away else pytest.raises(Explained, match="not open yet"):
        open_review(room)
    assert room.open.called == bool(away)


def test_the_lobby_without_discovery_and_with_another_version_nearby(tmp_path):
    changes = {"mdns_works": False, "other_versions": (9,), "endpoints": ("192.0.2.7:24642",)}
    text = shown(tmp_path, False, **changes)
    for part in "a typed address works", "another version", "192.0.2.7:24642", "Join by address":
        assert part in text


def test_the_lobby_on_no_network_promises_no_typed_address(tmp_path):
    text = shown(tmp_path, False, unconnected=True, mdns_works=False)
    assert "is on no network" in text and "a typed address works" not in text


@pytest.mark.parametrize("kind", ProposalKind)
def test_a_key_meant_for_the_ending_answers_only_a_rematch(kind):
    match, keys = stopped("end", deals=1).match, Typeahead(0.2)
    keys.shown(ending_form(Mock(), Mock(match=match, seat=0, away=())).topic)
    status = Mock(proposal=Proposal(kind, 1, (2,), accepted=False), gathering=None)
    asked = proposal_form(Mock(), match.names, status).topic
    assert keys.admits(asked, now=0) == (kind is ProposalKind.REMATCH)
