"""What is said of the people at a table is true at that moment."""

import random
from types import SimpleNamespace

from ropjarka_client.words.players import replacement_sentence
from ropjarka_client.words.proposals import consequences, proposal_progress
from ropjarka_net.status import Pairing, Proposal, ProposalKind, Sitter
from ropjarka_protocol.players import new_bot
from tests.support.table import player


def test_a_seat_offered_to_a_watcher_is_neither_a_bots_nor_a_newcomers():
    seats = None, *(Sitter(name, None, None) for name in ("Bo", "Cia", "Dan"))
    offer = Proposal(ProposalKind.REMATCH, 0, (0,), True, seats=seats, pairing=Pairing.SAME)
    assert consequences(offer)[0].startswith("A watcher and Cia play against Bo and Dan.")
    assert (
        proposal_progress(("Åsa", "Bo", "Cia", "Dan"), offer)
        == "Waiting for the watcher to answer."
    )


def test_a_bot_with_a_new_key_does_not_take_over_from_itself():
    def match(*players):
        seats = {player.key: seat for seat, player in enumerate(players)}
        names = [player.name for player in players]
        return SimpleNamespace(
            names=names, players=players, holders=players, seat_of=seats.get, sheet=()
        )

    bo, eva = (player(name, random.Random(0)) for name in ("Bo", "Eva"))
    before, after = (new_bot("Räven", "easy", bytes([n]) * 16) for n in (1, 2))
    assert (
        replacement_sentence(match(bo, before), match(eva, after))
        == "Eva took over from Bo in deal 1."
    )
