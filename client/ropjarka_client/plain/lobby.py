"""The lobby: an unfinished match first, then the tables nearby."""

import asyncio
from collections.abc import Iterator

from ropjarka_net.environment import checked_name
from ropjarka_net.status import Listing
from ropjarka_net.storage import archive
from ropjarka_protocol.errors import N_, Explained

from ..cli.history import history_lines
from ..cli.options import read_deals
from ..i18n import _
from ..session.session import Session
from ..session.table_search import find, tables_nearby, too_many
from ..words import company
from ..words.company import own_address
from ..words.phrases import deal_count
from .console import say
from .stage import Stage, not_understood
from .vocabulary import Word, split


class Lobby(Stage):
    def __init__(self, session: Session, greet: bool) -> None:
        self._session, self._greet = session, greet
        self._deals: int | None = None
        self._search: asyncio.Task[tuple[Listing, ...]] | None = None
        self._listed = greet  # whether we show the tables as they come
        # A number keeps its table, so that `join 1` never means another than the one announced.
        self._numbers: dict[bytes, int] = {}
        self._open: set[int] = set()
        self._warned: set[str] = set()

    @property
    def asking(self) -> bool:
        return self._search is None

    def ready_for(self, word: Word | None, rest: str) -> bool:
        return self.asking or word is Word.QUIT

    def search(self, target: str | None) -> None:
        self.stop_searching()
        session = self._session
        say(_("Looking for {name}.").format(name=target) if target else _("Looking for a table."))
        session.look_around()
        self._search = asyncio.create_task(
            find(session, target) if target else tables_nearby(session)
        )
        self._search.add_done_callback(lambda task: session.runner.wake())

    def stop_searching(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = None

    def news(self) -> Iterator[str]:
        """Raises `Explained` when a search fails."""
        status = self._session.status()
        if self._greet:
            self._greet = False
            yield from self._welcome()
        for line in company.lobby_warnings(status):
            if line not in self._warned:
                self._warned.add(line)
                yield line
        if self._search and self._search.done():
            search, self._search = self._search, None
            yield from self._found(search.result())
        if self._listed:
            tables = self._tables()
            yield from (self._entry(n, table) for n, table in tables.items() if n not in self._open)
            for number in sorted(self._open - tables.keys()):
                yield _("Table {number} is no longer open.").format(number=number)
            self._open = set(tables)

    def help(self) -> list[str]:
        return [
            _("solo: play against three bots."),
            _("host, or host NAME: open a table."),
            _("join, or join with a table's number, name or address: ask for a seat."),
            _("tables: list the tables nearby."),
            _("resume: go on with your unfinished match. put away: stop offering it."),
            _("deals N: make your next match a short one. deals: a whole one."),
            _("name NAME: change your name. history: your matches."),
        ]

    async def obey(self, line: str) -> None:
        session = self._session
        match split(line):
            case Word.SOLO, "":
                session.solo(self._deals)
            case Word.HOST, name:
                session.host(name or None, 0, self._deals)
            case Word.JOIN | None, number if number.isdecimal():
                if (table := self._tables().get(int(number))) is None:
                    raise Explained(N_("No open table has that number. Type tables to see them."))
                session.join(table)
            case Word.JOIN, target:
                self.search(target or None)
            case Word.TABLES, "":
                tables = [self._entry(*entry) for entry in self._tables().items()]
                say(*tables or [_("No table is open nearby. Same Wi-Fi? Or type join HOST:PORT.")])
            case Word.RESUME | Word.PUT_AWAY as word, "":
                self._unfinished(resume=word is Word.RESUME)
            case Word.DEALS, count:
                self._deals = read_deals(line.split()[0], count) if count else None
                length = deal_count(self._deals) if self._deals else _("to 1000 points")
                say(_("Your next match: {length}.").format(length=length))
            case Word.NAME, name:
                session.remember(name=checked_name(name))
                say(_("You play as {name}.").format(name=session.name))
            case Word.HISTORY, "":
                say(*history_lines(session.home))
            case Word.EXPLAIN, "":
                say(*self._welcome())
            case _:
                raise not_understood(line)

    def _welcome(self) -> Iterator[str]:
        yield _("This is Ropjärka's lobby. You play as {name}.").format(name=self._session.name)
        yield from own_address(self._session.status().endpoints)
        yield from self._offer()
        yield _(
            "Type solo to play against three bots, host to open a table, join to sit down at one"
            " nearby, or help."
        )

    def _offer(self) -> Iterator[str]:
        for summary in self._session.unfinished()[:1]:
            yield company.unfinished_sentence(summary)
            yield _("Type resume to go on with it, or put away.")

    def _unfinished(self, resume: bool) -> None:
        waiting = self._session.unfinished()
        ours = [table for table in self._tables().values() if table.ours]
        if resume and ours and not waiting:  # its record is gone, but the others have it
            self._session.join(ours[0])
            return
        if not waiting:
            raise Explained(N_("You have no match to resume."))
        record = self._session.home.matches / waiting[0].record
        if resume:
            self._session.resume(record)
        else:
            archive.put_away(record)
            say(_("The match is put away. Its record stays."), *self._offer())

    def _found(self, tables: tuple[Listing, ...]) -> Iterator[str]:
        if len(tables) == 1:
            self._session.join(tables[0])
        elif self._session.choices.autoplay:
            raise too_many(tables)
        else:
            self._listed, self._open = True, set()
            yield _("There are several tables. Type the number of yours.")

    def _tables(self) -> dict[int, Listing]:
        return {
            self._numbers.setdefault(table.laptops[0], len(self._numbers) + 1): table
            for table in self._session.engine.lobby.listings()
        }

    def _entry(self, number: int, table: Listing) -> str:
        line = _("Table {number}, {table}")
        return line.format(number=number, table=company.listing_sentence(table))
