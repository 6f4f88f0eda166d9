"""Playing by lines, with other people: real clients on loopback."""

import re
import shutil

import pytest

from ropjarka_net.storage.notes import keep_notes, notes_on
from tests.support.clients import Programs, finish


@pytest.fixture
def programs(tmp_path):
    with Programs(tmp_path) as running:
        yield running


def address_of(host):
    return re.search(r"ropjarka join (\S+)", host.expect("At the table").output)[1]


def test_admitting_talking_replacing_and_conceding(programs):
    host = programs.person(None, "Åsa", "host", "--bots", 2, "--port", 0)
    address = address_of(host)
    stranger = programs.person(None, "Eva", "join", address)
    host.expect("Eva asks to join").type("refuse")
    assert "did not let you in" in stranger.end(1)

    guest = programs.person(None, "Bo", "join", address)
    host.expect("Bo asks to join").type("admit")
    codes = {re.search(r"code (\d+ \d+)", c.expect("Your hand").output)[1] for c in (host, guest)}
    assert len(codes) == 1
    guest.kill()
    host.expect("Bo is away").expect(f"This computer's address: {address}").type("say Bo?")
    host.expect("Åsa says: Bo?").type("replace bot")
    host.expect("took over from Bo").expect("Your hand")
    programs.person(None, "Bo", "resume", "--port", 0).expect("Åsa went on in a branch")
    host.expect("Type go back")
    host.type("concede\nyes\nquit")
    assert " concede, so " in host.end(0)


def test_autoplay_admits_nobody_unasked(programs):
    host = programs.bot(None, "Åsa", "host", "--bots", 2, "--port", 0)
    host.process.stdin.close()
    guest = programs.bot(None, "Bo", "join", address_of(host))
    assert "use --admit-all" in host.end(1) and "Deal 1" not in guest.end(1)


@pytest.mark.slow
def test_resume_of_a_finished_match_delivers_an_ending_that_was_never_sent(programs):
    options = "--bots", 2, "--port", 0, "--deals", 1, "--admit-all"
    host = programs.bot(None, "Åsa", "host", *options)
    guest = programs.bot(None, "Bo", "join", address_of(host), "--port", 0)
    finish(host, guest)
    for client in host, guest:
        notes = notes_on(client.record)
        notes.settled = False
        keep_notes(client.record, notes)
    assert "That match is finished" in programs.bot(None, "Åsa", "resume").end(0)  # nobody heard

    whole = guest.record.read_bytes()
    guest.record.write_bytes(whole[: len(whole) * 9 // 10])
    guest = programs.bot(None, "Bo", "resume").expect("Your hand")
    finish(programs.bot(None, "Åsa", "resume"), guest)


@pytest.mark.slow
def test_a_newcomer_takes_a_lost_seat_and_a_rematch_is_agreed(programs):
    host = programs.person(
        None, "Åsa", "host", "--bots", 1, "--port", 0, "--admit-all", "--deals", 2
    )
    address = address_of(host)
    stayer, leaver = (programs.person(None, name, "join", address) for name in ("Bo", "Cia"))
    leaver.expect("Your hand").kill()
    stayer.expect("Cia is away")
    host.expect("Cia is away").type("replace newcomer")
    host.expect("Waiting for a newcomer")
    newcomer = programs.person(None, "Dan", "join", address)
    host.expect("Dan asks to join").type("yes")
    stayer.expect("to give the seat of Cia to Dan").type("yes")
    for client in host, stayer:  # a wish to concede that waited for Cia would be dropped
        client.expect("Dan took over from Cia")
    newcomer.expect("You are Dan")
    for client in host, stayer, newcomer:
        client.type("concede\nyes")
    for client in stayer, newcomer, host:
        client.expect("Type rematch")
    host.type("rematch")
    for client in stayer, newcomer:
        client.expect("proposes a rematch").type("yes")
    assert " draws " in host.expect("proposes a rematch").expect("Your hand").output


def test_a_copied_identity_and_our_own_address_are_named_as_the_cause(programs):
    host = programs.person(None, "Åsa", "host", "--port", 0)
    address = address_of(host)
    shutil.copytree(host.home, programs.folder / "Bo")
    assert "a copy of your data folder" in programs.person(None, "Bo", "join", address).end(1)
    twin = programs.ropjarka(None, "Bo", "--plain").expect("a copy of your data folder")
    twin.type("join " + re.search(r"computer's address: (\S+)", twin.output)[1])
    twin.expect("That is your own address")


def test_resume_in_the_lobby_fetches_a_lost_record(programs):
    host = programs.person(None, "Åsa", "host", "--bots", 2, "--port", 0, "--admit-all")
    guest = programs.person(None, "Bo", "join", address_of(host))
    guest.expect("Your hand").kill()
    guest.record.unlink()
    guest = programs.person(None, "Bo").expect("which is waiting for you")
    guest.type("resume")
    assert guest.expect("Your hand").record.exists()


@pytest.mark.slow
def test_a_watcher_with_no_input_follows_a_match_to_its_end_and_stores_nothing(programs):
    options = "--bots", 2, "--port", 0, "--deals", 1, "--admit-all"
    host = programs.person(None, "Åsa", "host", *options)
    address = address_of(host)
    guest = programs.person(None, "Bo", "join", address).expect("Your hand")
    watcher = programs.ropjarka(None, "Eva", "watch", address, "--plain", "--name", "Eva")
    watcher.process.stdin.close()
    watcher.expect("You are watching.")
    for player in host, guest:
        player.expect("Watching: Eva.")
    for player in host, guest:
        player.type("concede\nyes")
    assert " concede, so " in watcher.end(0)
    assert "Your hand" not in watcher.output and not list(watcher.home.glob("matches/*"))
