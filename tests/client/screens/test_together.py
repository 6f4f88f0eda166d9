"""The lobby, and people at one table. Tests that run side by side see each other's tables on
loopback, so these join by address, or by a name of their own."""

import json
import re
import signal
import uuid
from contextlib import ExitStack

import pytest

from ropjarka_client.cli.history import history_lines
from ropjarka_net.storage.home import Home
from tests.support.staged import program
from tests.support.terminal import ENTER, ESCAPE, RIGHT, Terminal

ADDRESS = r"127\.0\.0\.1:\d+"


@pytest.fixture
def start(tmp_path):
    with ExitStack() as running:

        def start(name, *arguments, seat=1, **options):
            arguments = *arguments, "--name", name, "--pace", 0
            terminal = Terminal(tmp_path / name, *arguments, program=program(seat), **options)
            return running.enter_context(terminal)

        yield start


def address(terminal):
    return re.search(ADDRESS, terminal.until(lambda text: re.search(ADDRESS, text)).text)[0]


def two_at_a_table(start, *arguments):
    """Åsa in seat 1 and her partner Bo, against two bots."""
    asa = start("Åsa", "host", "--bots", 2, "--admit-all", *arguments)
    bo = start("Bo", "join", address(asa))
    for terminal in asa, bo:
        terminal.see("The draw").press(ENTER).lose("The draw")
    return asa.see("Do you want to bid"), bo.see("Waiting for Åsa")


def propose(terminal, key, label, waiting):
    """From the open menu. If the leaver's laptop ran the bot and the cards were dealt, the deal
    is lost, and the proposer is asked first. That depends on which guest knocked first."""
    question = f"{label}?"
    if question in terminal.press(key).until(lambda text: waiting in text or question in text).text:
        terminal.press("y")
    return terminal.see(waiting)


def test_settings_are_asked_once_and_an_unfinished_match_comes_first(tmp_path):
    with Terminal(tmp_path, "--pace", 0) as terminal:
        terminal.see("Your name").press("x" * 21, ENTER).see("1 to 20 characters")
        assert "Settings" not in terminal.text
        terminal.press("\x15", " Märta ", ENTER).see("You play as Märta.")
        terminal.press("v").see("bots: strong")
        terminal.press("s", "d").see("four colours").press("l").see("Inställningar")
        terminal.press("l").see("Settings").press(ESCAPE).lose("Deck:")
        terminal.press("v", "b").see("The draw", "Märta").press("q", "y").ended()
    saved = json.loads((tmp_path / "settings.json").read_text("utf-8"))
    assert (saved["name"], saved["language"], saved["four_colours"]) == ("Märta", "en", True)
    with Terminal(tmp_path, "--pace", 0) as terminal:
        terminal.see("Go on with your match", "in deal 1.").press(ENTER).see("The draw")
        terminal.press("m", "l").see("Leave for the lobby?").press("y").see("Go on with")
        terminal.press("x").see("Put the match away?").press("y").lose("Go on with")


def test_opening_knocking_choosing_partners_and_the_safety_code(start):
    name = uuid.uuid4().hex[:8]
    asa = start("Åsa", "host", "--table", name).see("free seat")
    bo = start("Bo").see(f"Join the table {name}")
    bo.press("a").see("Type the address").press(address(asa), ENTER).see("You have knocked")
    asa.see("Bo wants to join").press("n")
    bo.see("did not let you in")
    cia = start("Cia", "join", name)
    asa.see("Cia wants to join").press("y")
    cia.see("You have a seat")
    asa.press("p", "b", "b").see("Start the match").press("1").see("Take Cia as").press("s")
    codes = {
        re.search(r"code (\d{4} \d{4}): it", t.see("code", "The draw").text)[1] for t in (asa, cia)
    }
    assert len(codes) == 1
    assert "Åsa and Räven" in cia.text


def test_chat_stays_text_and_is_closed_to_the_silent(start):
    asa, bo = two_at_a_table(start)
    pasted = "\x1b[200~<b>åäö</b> 漢字🙂\n\x1b[31mrött\u202e\x1b[201~"
    asa.press("t").see("Say:").press(pasted, ENTER).lose("Say:")
    bo.see("Åsa: <b>åäö</b> 漢字🙂", "[31mrött")
    assert bo.lines[2].endswith("0      0 ") and "quit" in bo.lines[-1]
    asa.press(RIGHT, ENTER)
    bo.see("Who bids for your team?").press(RIGHT, RIGHT, ENTER)
    asa.see("Open the auction")
    bo.see("Waiting for Åsa to bid").press("t").see("silent partner until")
    bo.press("z").see("A bot plays for you")
    asa.see("on a break")


def test_a_refusal_is_gone_when_the_turn_comes(start):
    asa, bo = two_at_a_table(start)
    bo.press("h").see("Hints are for")
    asa.press(RIGHT, ENTER)
    assert "Hints are for" not in bo.see("Who bids for your team?").text


def test_all_four_see_one_safety_code_in_the_smallest_window(start):
    asa = start("Åsa", "host", "--admit-all")
    table = [asa, *(start(name, "join", address(asa)) for name in ("Bo", "Cia", "Dan"))]
    for _round in range(1200):  # all are read in turn, since a screen that nobody reads blocks
        if sum(t.read(0.0125) and "The draw" in t.text for t in table) == len(table):
            break
    codes = {re.search(r"code ([\d ]{9}): it", t.see("The draw").text)[1] for t in table}
    assert len(codes) == 1


def test_a_leaver_is_replaced_by_a_newcomer_and_told_so(start, tmp_path):
    asa = start("Åsa", "host", "--admit-all", "--bots", 1)
    bo, dan = (start(name, "join", address(asa)) for name in ("Bo", "Dan"))
    for terminal in asa, bo, dan:
        terminal.see("The draw").press(ENTER).lose("The draw")
    bo.process.kill(signal.SIGKILL)
    asa.see("Bo is away, and the table is waiting. Press m").press("m").see("newcomer")
    assert "Press m" not in propose(asa, "2", "Go on with a newcomer", "Waiting for a n").text
    cia = start("Cia", "join", address(asa))
    asa.see("Cia wants to join").press("y")
    dan.see("give the seat of Bo to Cia, for good").press("y")
    cia.see("Deal 1")
    bo = start("Bo", "resume").see("The others went on without you, and Cia has your seat.")
    assert "chat" not in bo.lines[-1] and "break" not in bo.lines[-1]
    assert "The others went on without you." in history_lines(Home(tmp_path / "Bo"))[1]


def test_conceding_and_a_rematch(start):
    asa, bo = two_at_a_table(start)
    asa.press("m", "c").see("Concede the match?").press("y")
    bo.see("Åsa wants your team to concede").press("y")
    for terminal in asa, bo:
        terminal.see("You lose", "Åsa and Bo concede")
    asa.press("y").see("Waiting for Bo to agree.")
    bo.see("Åsa proposes a rematch.", "Do you agree?").press("n")
    asa.see("Bo said no.", "You lose", "[y Rematch]").press("y").see("Waiting for Bo")
    bo.see("Do you agree?").press("y")  # the key that would have proposed it
    for terminal in asa, bo:
        terminal.see("The draw")


def test_waiting_shows_our_address_and_quitting_tells_of_a_concession_not_yet_made(start):
    asa, bo = two_at_a_table(start)
    asa.process.kill(signal.SIGKILL)
    bo.see("away", "This computer's address: 127.0.0.1:")
    bo.press("m", "c").see("Concede the match?").press("y").lose("Concede the match?")
    bo.press("q").see("Quit?", "You have not conceded yet")


def test_an_open_menu_follows_who_is_away(start):
    asa, bo = two_at_a_table(start)
    assert "newcomer" not in asa.press("m").see("Back to the table").text
    bo.process.kill(signal.SIGKILL)
    asa.see("Go on with a newcomer")
    start("Bo", "resume")
    asa.lose("Go on with a newcomer").see("Back to the table")


def test_an_open_menu_leads_to_a_proposal_that_comes_meanwhile(start):
    asa = start("Åsa", "host", "--admit-all", "--bots", "1")
    bo, cia = (start(name, "join", address(asa)) for name in ("Bo", "Cia"))
    for terminal in asa, bo, cia:
        terminal.see("The draw").press(ENTER).lose("The draw")
    cia.process.kill(signal.SIGKILL)
    for terminal in asa, bo:
        terminal.press("m").see("Go on with a bot")
    propose(asa, "1", "Go on with a bot in their place", "Waiting for Bo to agree.")
    assert "Go on with" not in bo.see("See the proposal").text
    bo.press("1").see("Åsa proposes to go on with a bot", "Do you agree?")
