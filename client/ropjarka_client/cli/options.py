"""The commands and options of `ropjarka`, as tables that both parsing and `--help` read."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.text import NAME_LENGTH, TABLE_NAME_LENGTH

from ..typed_values import read_deals, read_language, read_level, read_rules, whole_number

LONGEST_PACE = 60

Reader = Callable[[str, str], object]  # from an option's name and the typed text to its value


class Option(NamedTuple):
    help: str
    placeholder: str = ""
    read: Reader | None = None  # None for a switch
    repeats: bool = False  # its texts are then read as one, with commas between


class Command(NamedTuple):
    help: str
    options: tuple[str, ...]
    argument: str = ""  # in brackets if it may be left out


def _pace(option: str, text: str) -> float:
    try:
        seconds = float(text.replace(",", "."))  # Swedes write 0,5
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_PACE:
        raise Explained(
            N_("{option} needs a number of seconds from 0 to {highest}, not “{text}”."),
            option=option,
            highest=LONGEST_PACE,
            text=text,
        )
    return seconds


def _name(longest: int) -> Reader:
    def read(option: str, text: str) -> str:
        from ropjarka_net.environment import checked_name

        return checked_name(text, longest)

    return read


def _between(lowest: int, highest: int) -> Reader:
    return lambda option, text: whole_number(option, text, lowest, highest)


OPTIONS = {
    "--table": Option(
        N_("the table's name; yours if left out"), N_("NAME"), _name(TABLE_NAME_LENGTH)
    ),
    "--bots": Option(N_("seat this many bots, 0 to 3"), "N", _between(0, 3)),
    "--admit-all": Option(N_("let everyone in without asking")),
    "--choose-partners": Option(N_("choose your partner instead of drawing")),
    "--deals": Option(N_("a short match, which ends after N deals"), "N", read_deals),
    "--rule": Option(
        N_("a house rule, or none; repeat it for more (remembered)"),
        N_("NAME[=VALUE]"),
        read_rules,
        repeats=True,
    ),
    "--name": Option(N_("your name at the table (remembered)"), N_("NAME"), _name(NAME_LENGTH)),
    "--level": Option(N_("the bots: easy, normal or strong (remembered)"), N_("LEVEL"), read_level),
    "--autoplay": Option(N_("a bot of this level plays your seat"), N_("LEVEL"), read_level),
    "--pace": Option(N_("the pause for bots and tricks; 0 for none"), N_("SECONDS"), _pace),
    "--port": Option(N_("the TCP port to listen on"), "N", _between(0, 65535)),
    "--json": Option(N_("print the result as JSON")),
    "--plain": Option(N_("lines in and out instead of the full screen")),
    "--lang": Option(N_("Swedish or English (remembered when you play)"), "sv|en", read_language),
    "--version": Option(N_("show the version")),
    "--help": Option(N_("show this help")),
}

_ALWAYS = "--plain", "--lang", "--version", "--help"
_PLAYING = "--name", "--level", "--autoplay", "--pace", *_ALWAYS
_OPENING = "--table", "--bots", "--admit-all", "--choose-partners"

LOBBY = Command(
    N_("Ropjärka, a Swedish card game for four. With no command, it opens the lobby."),
    ("--port", *_PLAYING),
)
COMMANDS = {
    "solo": Command(
        N_("Play against three bots, with no network."), ("--deals", "--rule", *_PLAYING)
    ),
    "host": Command(
        N_("Open a table. It starts when four seats are filled."),
        (*_OPENING, "--deals", "--rule", "--port", *_PLAYING),
    ),
    "join": Command(
        N_("Join a table: the one nearby, or by name or address."),
        ("--port", *_PLAYING),
        N_("[TABLE or HOST:PORT]"),
    ),
    "watch": Command(
        N_("Watch a match: the one nearby, or by name or address."),
        ("--port", "--name", "--pace", *_ALWAYS),
        N_("[TABLE or HOST:PORT]"),
    ),
    "resume": Command(
        N_("Go back to your latest match."), ("--port", *_PLAYING), N_("[NUMBER or FILE]")
    ),
    "guide": Command(N_("Learn the game in a guided deal."), ("--name", "--pace", *_ALWAYS)),
    "rules": Command(N_("Show the rules."), _ALWAYS),
    "history": Command(N_("List your matches and each player's results."), ("--json", *_ALWAYS)),
    "replay": Command(
        N_("Step through a match with all hands open."), _ALWAYS, N_("[NUMBER or FILE]")
    ),
    "coach": Command(
        N_("List a match's costliest decisions, and what was better."),
        ("--json", *_ALWAYS),
        N_("[NUMBER or FILE]"),
    ),
    "verify": Command(
        N_("Check a match record, proofs and all."), ("--json", *_ALWAYS), N_("FILE")
    ),
    "doctor": Command(N_("Find out why tables or players are not seen."), _ALWAYS),
}
