import pytest
from msgspec.structs import replace

from ropjarka_protocol.charter import Options
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.text import NAME_LENGTH
from tests.support.table import NAMES


def open_table(laptop, name="Köket", admit_all=True):
    filling = laptop.engine.open_table(laptop.name, name, deals=1)
    filling.admit_all = admit_all
    laptop.network.wait(1)
    return filling


def join(opener, *guests, name=None):
    for guest in guests:
        guest.engine.join(opener.key, name or guest.name)
    opener.network.wait(0.5)


def seated(laptop):
    return {person.name for person in laptop.engine.lobby.gathering().seats if person}


def test_two_tables_of_one_name_are_told_apart_and_both_start(lobby):
    net = lobby()
    first, second, third, fourth = net.laptops
    openers = open_table(first), open_table(second, "köket")
    listings = third.engine.lobby.listings()
    assert [(t.name, t.players) for t in listings] == [
        ("Köket (North)", ("North",)),
        ("köket (East)", ("East",)),
    ]
    join(first, third)
    join(second, fourth)
    for filling in openers * 2:
        filling.add_bot("easy")
    net.finish()
    assert first.match.head == third.match.head != second.match.head == fourth.match.head


def test_players_of_one_name_get_numbers_that_all_agree_on(lobby):
    net = lobby()
    opener, *guests = net.laptops
    open_table(opener)
    join(opener, *guests, name=" NORTH ")
    (names,) = {laptop.match.names for laptop in net.laptops}
    assert sorted(names) == ["NORTH 2", "NORTH 3", "NORTH 4", "North"]


@pytest.mark.parametrize("name", ["", " \u200b", "å" * (NAME_LENGTH + 1)])
def test_a_name_must_fit(lobby, name):
    with pytest.raises(Explained, match="1 to 20 characters"):
        lobby().laptops[0].engine.open_table(name, "Köket")


@pytest.mark.parametrize("admit_all", [True, False])
def test_a_fifth_joiner_is_told_that_the_table_is_full(lobby, admit_all):
    net = lobby([*NAMES, "Fifth"])
    opener, *guests, fifth = net.laptops
    filling = open_table(opener, admit_all=admit_all)
    join(opener, *guests, fifth)
    for guest in guests:
        filling.admit(guest.key)
    net.wait(1)
    assert all(guest.table for guest in guests)
    assert (fifth.table, str(fifth.engine.notice)) == (None, "That table is full.")
    assert not fifth.engine.lobby.listings()


def test_someone_turned_away_is_told_and_may_knock_again(lobby):
    opener, guest, *_ = lobby().laptops
    filling = open_table(opener, admit_all=False)
    join(opener, guest)
    assert not guest.engine.lobby.gathering().admitted
    filling.remove(guest.key)
    opener.network.wait(0.5)
    assert "did not let you in" in str(guest.engine.notice)
    join(opener, guest)
    assert [person.name for person in opener.engine.lobby.gathering().knocking] == ["East"]


@pytest.mark.parametrize("go", [lambda laptop: laptop.engine.leave(), lambda laptop: laptop.kill()])
def test_a_joiner_who_goes_frees_the_seat(lobby, go):
    opener, stayer, goer, _ = lobby().laptops
    open_table(opener)
    join(opener, stayer, goer)
    assert seated(stayer) == {"North", "East", "South"}
    go(goer)
    opener.network.wait(5)
    assert seated(opener) == seated(stayer) == {"North", "East"}


@pytest.mark.parametrize(
    ("go", "told"),
    [
        (lambda laptop: laptop.engine.leave(), "closed before it started"),
        (lambda laptop: laptop.kill(), "opener is gone"),
        (lambda laptop: setattr(laptop.network, "loss", 1), "opener is gone"),
    ],
)
def test_an_opener_who_goes_takes_the_table_along(lobby, go, told):
    opener, guest, onlooker, _ = lobby().laptops
    open_table(opener)
    join(opener, guest)
    go(opener)
    opener.network.wait(5)
    assert told in str(guest.engine.notice)
    assert not (guest.engine.lobby.gathering() or onlooker.engine.lobby.listings())
    with pytest.raises(Explained, match="no longer open"):
        join(opener, onlooker)


def test_chosen_partners_sit_opposite(lobby):
    net = lobby()
    opener, *guests = net.laptops
    filling = open_table(opener)
    filling.choose_partners(True)
    join(opener, *guests)
    filling.partner_with(guests[2].key)
    net.wait(2)
    assert opener.table is None
    filling.start()
    net.run(lambda: all(laptop.table and laptop.match.has_teams for laptop in net.laptops))
    assert (opener.table.seat + 2) % 4 == guests[2].table.seat


@pytest.mark.parametrize(
    "change",
    [
        lambda filling, guest: setattr(filling, "options", Options(deals=2)),
        lambda filling, guest: filling.seats.__setitem__(2, replace(filling.seats[2], name="Dum")),
        lambda filling, guest: filling.seats.__setitem__(
            1, replace(filling.seats[1], run_by=guest.key)
        ),
    ],
)
def test_a_guest_signs_only_what_it_agreed_to(lobby, change):
    opener, guest, *_ = lobby().laptops
    filling = open_table(opener)
    join(opener, guest)
    filling.add_bot("easy")
    filling.add_bot("easy")
    change(filling, guest)
    opener.network.wait(3)
    assert guest.engine.lobby.guest.offer.final
    assert not any(request.signatures for _, request in guest.sent)


def test_a_guest_killed_after_signing_finds_the_match_waiting(lobby):
    net = lobby()
    opener, *guests = net.laptops
    open_table(opener)
    net.traps.append(("start", "before sending"))
    join(opener, *guests)
    guests[0].kill()
    opener.start()
    guests[0].start()
    net.wait(1)
    (listing,) = guests[0].engine.lobby.listings()
    assert listing.ours
    guests[0].engine.join(listing.laptops[0], "East")
    net.finish_blamelessly()


def test_a_guest_whose_seat_is_taken_back_is_told_so(lobby):
    opener, guest, *_ = lobby().laptops
    filling = open_table(opener)
    join(opener, guest)
    filling.remove(guest.key)
    opener.network.wait(0.5)
    assert "taken back your seat" in str(guest.engine.notice)


def test_whoever_sat_down_first_keeps_the_name_even_the_longest(lobby):
    opener, first, second, _ = lobby().laptops
    open_table(opener)
    name = "å" * NAME_LENGTH
    join(opener, first, name=name)
    join(opener, second, name=name)
    people = {person.key: person.name for person in opener.engine.lobby.gathering().seats if person}
    assert (people[first.key], people[second.key]) == (name, f"{name[:-2]} 2")
