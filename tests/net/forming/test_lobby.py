import pytest
from msgspec.structs import replace

from ropjarka_protocol.charter import new_charter
from ropjarka_protocol.codec import encode
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.text import NAME_LENGTH
from tests.support.table import NAMES, player

pytestmark = pytest.mark.usefixtures("cheap_cards")


def open_table(laptop, name="Köket", admit_all=True):
    filling = laptop.engine.open_table(laptop.name, name, Terms(1))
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
        lobby().laptops[0].engine.open_table(name, "Köket", Terms())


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
    assert not any(listing.has_seat for listing in fifth.engine.lobby.listings())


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
    "charter",
    [
        lambda seats, rng: new_charter(seats, Terms(2)),
        lambda seats, rng: new_charter(seats, Terms(1), partners_chosen=True),
        lambda seats, rng: new_charter(seats[::-1], Terms(1)),
        lambda seats, rng: new_charter(seats, Terms(1, HouseRules(trump_freely=True))),
        lambda seats, rng: new_charter(seats, Terms(1, hints=True)),
        lambda seats, rng: new_charter([*seats[:3], player("Puppet", rng)], Terms(1)),
        lambda seats, rng: new_charter(
            [*seats[:2], replace(seats[2], name="Dum"), seats[3]], Terms(1)
        ),
    ],
)
def test_a_guest_signs_no_charter_that_differs_from_the_offer(lobby, charter):
    opener, guest, *_ = lobby().laptops
    filling = open_table(opener)
    join(opener, guest)
    filling.add_bot("easy")
    filling.add_bot("easy")
    filling.first_charter = lambda: None
    filling.charter = charter(filling.seats, opener.network.rng)
    opener.network.wait(3)
    assert guest.engine.lobby.guest.offer.charter and not filling.signatures
    filling.charter = new_charter(filling.seats, Terms(1))
    opener.network.wait(2)
    assert filling.signatures


def test_a_guest_sees_the_terms_first_and_is_asked_again_when_they_change(lobby):
    net = lobby(["A", "B"])
    opener, guest = net.laptops
    filling, terms = open_table(opener), Terms(1, HouseRules(target=500))
    assert guest.engine.status().listings[0].terms == Terms(1)
    join(opener, guest)
    filling.set_terms(terms)
    filling.add_bot("easy")
    filling.add_bot("easy")
    net.wait(3)
    gathering = guest.engine.status().gathering
    assert (gathering.terms, gathering.terms_changed) == (terms, True)
    assert [p.name for p in opener.engine.status().gathering.seats if not p.agrees] == ["B"]
    guest.engine.answer(True)
    net.run(lambda: guest.table)
    assert guest.match.charter.terms == terms


def test_onlookers_and_knockers_are_sent_no_key(lobby):
    net = lobby()
    opener, guest, knocker, onlooker = net.laptops
    filling = open_table(opener, admit_all=False)
    filling.add_bot("easy")
    join(opener, guest, knocker)
    filling.admit(guest.key)
    filling.add_bot("easy")
    net.run(lambda: guest.table)
    net.wait(2)
    strangers = knocker.key, onlooker.key
    heard = b"".join(encode(m) for lap in net.laptops for key, m in lap.sent if key in strangers)
    secrets = [guest.match.id, *(x for p in guest.match.players for x in (p.key, p.nonce))]
    assert b"East" in heard and not any(secret in heard for secret in secrets)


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
