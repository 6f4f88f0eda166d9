"""A newcomer takes a seat for good, and a table can touch only its own record."""

import pytest

from ropjarka_net.state_machines import Stage
from ropjarka_net.status import ProposalKind
from ropjarka_net.storage import match_copies, record_file
from ropjarka_protocol.terms import Terms

pytestmark = pytest.mark.usefixtures("cheap_cards")


def bring(net, newcomer, proposer, *others, name="Ny"):
    net.agree(proposer, kind=ProposalKind.NEWCOMER)
    proposer.engine.opener.admit_all = True
    newcomer.engine.join(proposer.key, name)
    net.wait(1)
    asked = [laptop.engine.status().proposal for laptop in others]
    for laptop in others:
        laptop.engine.answer(True)
    net.run(lambda: newcomer.table)
    return asked


@pytest.mark.parametrize("people", [3, 4])
def test_a_newcomer_is_asked_about_by_name_and_plays_from_the_next_deal(seated, people):
    net = seated(people, deals=2)
    net.hold()
    leaver = net.laptop_with_one_seat()
    stayers, seat = [each for each in net.laptops if each is not leaver], leaver.table.seat
    code = leaver.match.draw.code
    net.lose(leaver)
    newcomer = net.add("Ny")
    assert {question.seats[seat].name for question in bring(net, newcomer, *stayers)} == {"Ny"}
    assert (newcomer.table.seat, newcomer.status.view.hand) == (seat, 0)
    match = net.finish_blamelessly()
    assert match.draw.code != code and not match.stood_in
    assert record_file.read(newcomer.record).match.final
    leaver.start()
    net.run(lambda: leaver.engine.stage is Stage.REPLACED, 5)
    assert str(leaver.table.stopped) == "The others went on without you, and Ny has your seat."
    assert not leaver.match.sheet and not match_copies.unfinished(leaver.home, leaver.key)


def test_at_a_table_of_two_a_newcomer_joins_a_branch_and_is_told_so(seated):
    net = seated(2)
    net.hold()
    stayer, leaver = net.laptops
    shared = stayer.record.read_bytes(), stayer.record
    net.lose(leaver)
    newcomer = net.add("Ny")
    net.agree(stayer, kind=ProposalKind.NEWCOMER)
    newcomer.engine.join(stayer.key, "Ny")
    assert newcomer.engine.status().gathering.branch
    stayer.engine.opener.admit_all = True
    net.run(lambda: newcomer.table)
    assert net.finish_blamelessly().is_branch and shared[1].read_bytes() == shared[0]


def test_being_replaced_shows_when_the_notes_cannot_be_written(net, monkeypatch):
    net.hold()
    *stayers, leaver = net.laptops
    net.lose(leaver)
    bring(net, net.add("Ny"), *stayers)
    monkeypatch.setattr("ropjarka_net.play.table.keep_notes", lambda *_: None)
    leaver.start()
    net.run(lambda: leaver.engine.status().stage is Stage.REPLACED, 5)


def test_an_old_copy_gets_its_successor_from_a_newcomer_alone(net):
    stayer, *others, leaver = net.laptops
    net.hold()
    stayer.back_up()
    net.lose(leaver)
    newcomer = net.add("Ny")
    bring(net, newcomer, stayer, *others)
    net.lose(*others)
    stayer.restore()
    stayer.start()
    net.wait(6)
    assert "Ny" in net.common_match().names


def test_those_who_stay_keep_their_names(lobby):
    net = lobby()
    opener, *guests = net.laptops
    opener.engine.open_table("Cilla", "Köket", Terms()).admit_all = True
    net.wait(1)
    for guest in guests:
        guest.engine.join(opener.key, "Cilla")
    net.run(lambda: all(laptop.table for laptop in net.laptops))
    net.hold()
    before = [laptop.match.names[laptop.table.seat] for laptop in guests]
    net.lose(opener)
    bring(net, net.add("Ny"), *guests, name=before[-1])
    assert [laptop.match.names[laptop.table.seat] for laptop in guests] == before
