"""The lobby: the unfinished matches first, then the tables nearby."""

from collections.abc import Iterator

from ropjarka_protocol.errors import N_, Explained

from ..i18n import _
from ..session.actions.history import ListHistory, Replay
from ..session.actions.lobby import (
    FindTable,
    Join,
    OpenTable,
    PlaySolo,
    PutAwayStored,
    Resume,
)
from ..session.actions.settings import SetName
from ..session.session import Session
from ..session.state import Listing, Search, State, Summary
from ..typed_values import whole_number
from ..words.history import reading_sentence
from ..words.house_rules import rules_line
from ..words.players import listing_sentence, own_address, unfinished_sentence
from .console import say
from .page import Command, Page, Typed
from .practice import GUIDE, offer
from .terms import CHOICES, all_house_rules
from .vocabulary import Word, split


def _unfinished(typed: Typed) -> Summary | None:
    matches, place = typed.state.unfinished, typed.rest or "1"
    return matches[whole_number(typed.word, place, 1, len(matches)) - 1] if matches else None


class LobbyPage(Page):
    commands = (
        Command(Word.SOLO, PlaySolo(), N_("solo: play against three bots.")),
        Command(
            Word.HOST,
            OpenTable,
            N_("host, or host NAME: open a table."),
            lambda typed: OpenTable(typed.rest or None),
        ),
        Command(
            Word.JOIN,
            FindTable,
            N_("join, or join with a table's number, name or address: ask for a seat."),
            lambda typed: FindTable(typed.rest or None),
        ),
        Command(
            Word.WATCH,
            FindTable,
            N_("watch, or watch with a table's number, name or address: follow a match."),
            lambda typed: FindTable(typed.rest or None, to_watch=True),
        ),
        Command(
            Word.RESUME,
            Resume,
            N_("resume: go on with your unfinished match. put away: stop offering it."),
            lambda typed: Resume(_unfinished(typed)),
        ),
        Command(Word.PUT_AWAY, PutAwayStored, read=lambda typed: PutAwayStored(_unfinished(typed))),
        *CHOICES,
        Command(
            Word.NAME,
            SetName,
            N_("name NAME: change your name. history: your matches."),
            lambda typed: SetName(typed.rest),
        ),
        GUIDE,
        Command(Word.HISTORY, ListHistory()),
        Command(
            Word.REPLAY,
            Replay,
            N_("replay, or replay NUMBER: see a match of the history again."),
            lambda typed: Replay(typed.rest or None),
        ),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # A number keeps its table, so that `join 1` never means another than the one announced.
        self._numbers: dict[bytes, int] = {}
        self._listed: set[int] = set()
        self._warned: set[str] = set()
        self._search: Search | None = None
        self._offered: tuple[Summary, ...] | None = None  # None before the greeting

    def asking(self, state: State) -> bool:
        return state.search is None or bool(state.search.found)

    def ready_for(self, state: State, word: Word | None, rest: str) -> bool:
        if word in (Word.RESUME, Word.PUT_AWAY, Word.HISTORY) and state.unread:
            return False
        return self.asking(state) or word is Word.QUIT

    def news(self, state: State) -> Iterator[str]:
        search = state.search
        changed = self._offered is None or (self._offered != state.unfinished and not state.unread)
        if changed and not state.on_command:
            yield from _welcome(state) if self._offered is None else _offers(state)
            self._offered = state.unfinished
        if search and search is not self._search:
            if search.found:
                self._listed = set()
                yield _("There are several tables. Type the number of yours.")
            else:
                line = _("Looking for {name}.") if search.target else _("Looking for a table.")
                yield line.format(name=search.target)
        self._search = search
        yield from (line for line in state.lobby_warnings if line not in self._warned)
        self._warned.update(state.lobby_warnings)
        if not state.on_command or (search and search.found):
            tables = self._tables(state)
            yield from (_entry(n, table) for n, table in tables.items() if n not in self._listed)
            for number in sorted(self._listed - tables.keys()):
                yield _("Table {number} is no longer open.").format(number=number)
            self._listed = set(tables)

    def help(self, state: State) -> list[str]:
        return [*super().help(state), _("tables: list the tables nearby.")]

    def obey(self, state: State, line: str) -> None:
        match split(line):
            case Word.JOIN | Word.WATCH | None as word, number if number.isdecimal():
                if (table := self._tables(state).get(int(number))) is None:
                    raise Explained(N_("No open table has that number. Type tables to see them."))
                watch = (
                    state.search.to_watch if state.search else not (table.has_seat or table.ours)
                )
                self.session.do(Join(table, watch if word is None else word is Word.WATCH))
            case Word.TABLES, "":
                tables = [_entry(*entry) for entry in self._tables(state).items()]
                say(*tables or [_("No table is open nearby. Same Wi-Fi? Or type join HOST:PORT.")])
            case Word.HOUSE_RULES | Word.RULE, "":
                say(*all_house_rules(state.terms.rules))
            case Word.EXPLAIN, "":
                say(*_welcome(state))
            case _:
                super().obey(state, line)

    def _tables(self, state: State) -> dict[int, Listing]:
        return {
            self._numbers.setdefault(table.laptops[0], len(self._numbers) + 1): table
            for table in state.listings
        }


def _welcome(state: State) -> Iterator[str]:
    yield _("This is Ropjärka's lobby. You play as {name}.").format(name=state.name)
    yield from own_address(state.endpoints)
    if state.terms.rules.chosen():
        yield rules_line(state.terms.rules)
    yield from _offers(state)
    if state.unread:
        yield reading_sentence(state.unread)
    if state.first_start:
        yield offer()
    yield _(
        "Type solo to play against three bots, host to open a table, join to sit down at one"
        " nearby, or help."
    )


def _offers(state: State) -> Iterator[str]:
    for place, summary in enumerate(state.unfinished):
        yield unfinished_sentence(summary)
        older = _("Type resume {number} to go on with it, or put away {number}.")
        line = older if place else _("Type resume to go on with it, or put away.")
        yield line.format(number=place + 1)


def _entry(number: int, table: Listing) -> str:
    entry = _("Table {number}, {table}").format(number=number, table=listing_sentence(table))
    how = _("Type watch {number} to follow it.").format(number=number)
    return f"{entry} {how}" if table.watchable and not table.ours else entry
