"""Starting, finding and resuming a match."""

from pathlib import Path

from ropjarka_net.storage.notes import put_away
from ropjarka_protocol.errors import N_, Explained

from ...i18n import _
from ..backend import Backend
from ..state import Listing, Search, Stage, State, Summary
from ..table_search import can_ask, find, tables_nearby, too_many
from . import Action, Reply, require
from .leaving import PUT_AWAY, PUT_AWAY_WARNING
from .practice import StartGuide


class InLobby(Action):
    @staticmethod
    def check(state: State) -> None:
        require(state.stage is Stage.LOBBY, N_("That is not possible now."))


class Begin(InLobby):
    """Do what the command line asked for. A front end first asks for a name, if one is wanted."""

    def run(self, backend: Backend) -> None:
        asked = backend.command_line
        if asked.record:
            resume(backend, asked.record)
        elif asked.command == "solo":
            _open(backend, None, 3)
        elif asked.command == "guide":
            StartGuide().run(backend)
        elif asked.command == "host":
            backend.look_around()
            _open(backend, asked.table, asked.bots)
            backend.engine.opener.admit_all = asked.admit_all
            backend.engine.opener.choose_partners(asked.choose_partners)
            if asked.autoplay:  # nobody is there to say when
                backend.engine.opener.start()
        elif asked.command in ("join", "watch"):
            FindTable(asked.argument, asked.command == "watch").run(backend)
        elif asked.command == "lobby":
            backend.look_around()


class PlaySolo(InLobby):
    def run(self, backend: Backend) -> None:
        _open(backend, None, 3)


class OpenTable(InLobby):
    name: str | None = None

    def run(self, backend: Backend) -> None:
        backend.look_around()
        _open(backend, self.name, 0)


class Join(InLobby):
    table: Listing
    to_watch: bool = False

    def run(self, backend: Backend) -> None:
        backend.stop_searching()
        if not can_ask(self.table, self.to_watch):
            refusal = N_("That table has not started, so there is nothing to watch yet.")
            raise Explained(
                refusal if self.to_watch else N_("That table is full, but you can watch it.")
            )
        ask = backend.engine.watch if self.to_watch else backend.engine.join
        ask(self.table.laptops[0], backend.name)


class FindTable(InLobby):
    """Join or watch by a typed name or address; with none, the only table nearby."""

    target: str | None
    to_watch: bool = False

    def run(self, backend: Backend) -> None:
        backend.stop_searching()
        backend.look_around()
        backend.search = (
            Search(self.target, self.to_watch),
            backend.spawn(lambda: self._search(backend)),
        )

    async def _search(self, backend: Backend) -> None:
        try:
            target, watch = self.target, self.to_watch
            found = await (find(backend, target) if target else tables_nearby(backend, watch))
            found = tuple(table for table in found if can_ask(table, watch)) or found
            if len(found) == 1:
                Join(found[0], self.to_watch).run(backend)
            elif backend.command_line.autoplay:
                raise too_many(found)
            elif backend.search:
                backend.search = Search(self.target, self.to_watch, found), backend.search[1]
        except Explained as why:
            backend.search, backend.failure = None, why if backend.on_command else None
            raise


class CancelSearch(InLobby):
    def run(self, backend: Backend) -> None:
        backend.stop_searching()
        backend.on_command = False


class Resume(Action):
    match: Summary | None  # None for one whose record we have lost, but the others have

    @staticmethod
    def check(state: State) -> None:
        InLobby.check(state)
        waiting = state.unfinished or any(table.ours for table in state.listings)
        require(waiting or not state.unread, N_("Your stored matches are still being read."))
        require(waiting, N_("You have no match to resume."))

    def run(self, backend: Backend) -> None:
        if self.match:
            resume(backend, backend.home.matches / self.match.record)
        else:
            Join(next(table for table in backend.state().listings if table.ours)).run(backend)


class PutAwayStored(Action):
    match: Summary | None

    @staticmethod
    def check(state: State) -> None:
        require(state.unfinished, N_("You have no match to resume."))

    def warning(self, state: State) -> str:
        return _(PUT_AWAY_WARNING)

    def run(self, backend: Backend) -> Reply:
        assert self.match
        put_away(backend.home.matches / self.match.record)
        backend.stored.forget()
        return [_(PUT_AWAY)]


def resume(backend: Backend, record: Path) -> None:
    backend.engine.resume(record)
    if backend.table.others:
        backend.look_around()


def _open(backend: Backend, table: str | None, bots: int) -> None:
    opener = backend.engine.open_table(backend.name, table or backend.name, backend.terms)
    for _bot in range(bots):
        opener.add_bot(backend.settings.level)
