"""An opener whom we once played with cannot write its own successor into that old record."""

import pytest

from ropjarka_protocol.charter import Carry, new_charter, with_signatures
from ropjarka_protocol.succession import Change, successor
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.wire import Fetch, Part, Started
from tests.support.table import player, signed_by_people

pytestmark = pytest.mark.usefixtures("cheap_cards")


def records_of(laptop):
    return {path: path.read_bytes() for path in laptop.home.matches.iterdir()}


def offer_a_seat_in_a_successor(net, position, record):
    """All leave, and the second laptop joins the first's new table. Gives that table, and the
    guest's records from before it joined."""
    opener, guest, *_ = net.laptops
    for laptop in net.laptops:
        laptop.engine.leave()
    before = records_of(guest)
    table = opener.engine.open_table(opener.name, "Fällan", Terms(1))
    table.continues, table.admit_all, table.first_charter = "match", True, lambda: None
    net.wait(1)
    guest.engine.join(opener.key, guest.name)
    net.wait(1)
    table.seats = [*filter(None, table.seats), player("X bot", net.rng), player("Y bot", net.rng)]
    table.charter = new_charter(table.seats, Terms(1), False, Carry(position, record, 9))
    net.wait(2)
    return table, before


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
    record = bytes(32)  # the guest would not sit down if it knew the record for its own
    table, before = offer_a_seat_in_a_successor(net, match.position(), record)
    bait = with_signatures(table.charter, table.signatures)
    guest.engine.receive(opener.key, Started(record, bait))
    assert guest.sent[-1] == (opener.key, Fetch(record, 0))
    guest.engine.receive(opener.key, Part(record, 0, (*items, takeover), False))
    net.wait(20)
    assert records_of(guest) == before


@pytest.mark.parametrize("people", [2, 3, 4])
@pytest.mark.parametrize("claimed", ["that record", "another record"])
def test_an_opener_cannot_rewrite_a_stored_match(seated, people, claimed):
    """It offers a seat in a successor, and sends the start of a match that the guest has stored."""
    net = seated(people)
    opener, victim, *_ = net.laptops
    early, start = opener.table.replica.log.copy(), opener.match
    net.hold()
    record = early.id if claimed == "that record" else bytes(32)
    table, before = offer_a_seat_in_a_successor(net, start.position(), record)
    if claimed == "that record":
        assert not table.signatures and "already have a seat" in str(victim.engine.notice)
    else:
        signed = with_signatures(table.charter, table.signatures)
        victim.engine.receive(opener.key, Started(record, signed))
        assert victim.sent[-1] == (opener.key, Fetch(record, 0))
        victim.engine.receive(opener.key, Part(record, 0, (*early.items, signed), False))
        net.wait(20)
        assert "did not arrive" in str(victim.engine.notice)
    assert records_of(victim) == before
