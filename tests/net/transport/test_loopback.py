"""Installed clients on one computer. Tests that run side by side see each other's tables."""

import secrets

from tests.support.clients import finish


def test_two_clients_and_two_bots_on_one_laptop(start):
    table = f"Table {secrets.token_hex(8)}"  # with a space, it is never tried as a host name
    options = "--table", table, "--bots", 2, "--deals", 1, "--admit-all"
    opener = start.bot(None, "Åsa", "host", *options).expect("is open")
    finish(opener, start.bot(None, "Bo", "join", table))


def test_a_second_client_on_one_folder_is_told_how_and_changes_nothing(start):
    first = start.person(None, "Åsa", "solo", "--deals", 1).expect("Your turn")
    before = first.record.read_bytes()
    told = start.bot(None, "Åsa", "resume").end(1)
    assert "already running" in told and "ROPJARKA_HOME" in told
    assert first.record.read_bytes() == before
    first.kill()
    finish(start.bot(None, "Åsa", "resume"))
