"""The stored matches, from the lobby."""

import asyncio

from ...words.history import match_lines, reading_sentence, standings_lines, standings_tables
from ..backend import Backend
from ..stored_review import match_to_replay, review_of
from . import Reply
from .lobby import InLobby


class ListHistory(InLobby):
    def run(self, backend: Backend) -> Reply:
        home, stored = backend.home, backend.stored.in_lobby()
        lines = match_lines(home, stored.summaries) + standings_lines(home, stored.summaries)
        return lines + [reading_sentence(stored.unread)] * bool(stored.unread)


class ShowHistory(InLobby):
    """As the state's `history`, to choose from."""

    shown: bool

    def run(self, backend: Backend) -> None:
        backend.history_open = self.shown


class CountStandings(InLobby):
    """Into the state's `standings`."""

    def run(self, backend: Backend) -> None:
        backend.standings = standings_tables(backend.home, backend.stored.in_lobby().summaries)


class Replay(InLobby):
    """The review opens once the record is read."""

    match: str | None  # its number in the history or its file; None for the latest

    def run(self, backend: Backend) -> None:
        async def read() -> None:
            match = await asyncio.to_thread(match_to_replay, backend.home, self.match)
            if backend.state().allows(self):
                backend.review = review_of(match, backend.settings.name)

        backend.work = backend.spawn(read)
