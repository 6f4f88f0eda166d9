"""An opener whom we once played with cannot write its own successor into that old record."""

import pytest

from ropjarka_protocol.charter import Carry, new_charter, with_signatures
from ropjarka_protocol.succession import Change, successor
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.wire import Fetch, Part, Started
from tests.support.table import player, signed_by_people

pytestmark = pytest.mark.usefixtures("cheap_cards")


@pytest.mark.parametrize("people", [2, 4])
@pytest.mark.parametrize("branch", [True, False], ids=["branch", "round"])
def test_a_successor_that_the_opener_signed_alone_stays_out_of_our_record(seated, people, branch):
    net = seated(people)
    opener, guest, *_ = net.laptops
    net.hold()
    match, items = opener.match, list(opener.table.replica.log.items)
    others = [match.seat_of(laptop.key) for laptop in net.laptops[1:]]
    puppets = tuple((seat, player(f"Puppet {seat}", net.rng)) for seat in others)
    change = Change(newcomers=puppets, branch=branch)
    takeover = signed_by_people(successor(match, change, 0 if branch else 1))
    for laptop in net.laptops:
        laptop.engine.leave()
    before = {path: path.read_bytes() for path in guest.home.matches.iterdir()}

    table = opener.engine.open_table(opener.name, "Fällan", Terms(1))
    table.continues, table.admit_all, table.first_charter = "match", True, lambda: None
    net.wait(1)
    guest.engine.join(opener.key, guest.name)
    net.wait(1)
    record = bytes(32)  # the guest would not sit down if it knew the record for its own
    table.seats = [*filter(None, table.seats), player("X bot", net.rng), player("Y bot", net.rng)]
    table.charter = new_charter(table.seats, Terms(1), False, Carry(match.position(), record, 9))
    net.wait(2)
    bait = with_signatures(table.charter, table.signatures)
    guest.engine.receive(opener.key, Started(record, bait))
    assert guest.sent[-1] == (opener.key, Fetch(record, 0))
    guest.engine.receive(opener.key, Part(record, 0, (*items, takeover), False))
    net.wait(20)
    assert {path: path.read_bytes() for path in guest.home.matches.iterdir()} == before
