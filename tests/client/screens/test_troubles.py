"""What the pages say when the disk, the network or another version is in the way."""

import asyncio
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from ropjarka_client.screens.lobby_page import LobbyPage
from ropjarka_client.screens.proposal_dialogs import ending_form, proposal_form
from ropjarka_client.screens.table_page import TablePage
from ropjarka_client.screens.typeahead import Typeahead
from ropjarka_client.session.backend import Backend
from ropjarka_client.session.command_line import CommandLine
from ropjarka_client.session.settings import Settings
from ropjarka_net.status import Pairing, Proposal, ProposalKind, Sitter
from ropjarka_net.storage.home import Home
from ropjarka_protocol.errors import Explained
from tests.support.rigged import stopped
from tests.support.states import at_table, drawn, ui_showing


def table_with(**changes):
    async def look():
        return TablePage(ui_showing(at_table(stopped("1 play AH"), 1, **changes))).picture()

    return drawn(asyncio.run(look()))


def lobby_with(**network):
    sound = {"endpoints": (), "unconnected": False, "other_versions": (), "twin_nearby": False}

    async def look():
        backend = Backend(Home(), Settings("Åsa"), CommandLine())
        backend.runner.dialler = SimpleNamespace(**sound | network)
        return LobbyPage(ui_showing(backend.state())).picture()

    return drawn(asyncio.run(look()))


def test_a_full_disk():
    full = Explained(f"Cannot write to {'/a/long/way' * 9}: No space left on device.")
    assert "No space left on device." in table_with(trouble=full)


def test_programs_that_disagree():
    text = table_with(disagreeing=frozenset({2}))
    assert "Play is paused" in text and "then resume." in text


def test_the_lobby_without_discovery_and_with_another_version_nearby():
    text = lobby_with(mdns_works=False, other_versions=(9,), endpoints=("192.0.2.7:24642",))
    for part in "a typed address works", "another version", "192.0.2.7:24642", "Join by address":
        assert part in text


def test_the_lobby_on_no_network_promises_no_typed_address():
    text = lobby_with(unconnected=True, mdns_works=False)
    assert "is on no network" in text and "a typed address works" not in text


@pytest.mark.parametrize(
    ("kind", "pairing", "lost", "counts"),
    [
        (ProposalKind.REMATCH, Pairing.SAME, (), True),
        (ProposalKind.REMATCH, Pairing.SAME, (2,), False),
        (ProposalKind.REMATCH, Pairing.NEXT, (), False),
        (ProposalKind.REMATCH, Pairing.DRAW, (), False),
        (ProposalKind.BOT, None, (2,), False),
    ],
)
def test_a_key_meant_for_the_ending_answers_only_the_same_match_again(kind, pairing, lost, counts):
    state, keys = at_table(stopped("end", deals=1), 0), Typeahead(0.2)
    keys.shown(ending_form(ui_showing(state), state).topic)
    seats = (Sitter("Bo", None, None),) * 4
    state = replace(state, proposal=Proposal(kind, 1, lost, False, seats=seats, pairing=pairing))
    asked = proposal_form(ui_showing(state), state).topic
    assert keys.admits(asked, now=0) == counts
