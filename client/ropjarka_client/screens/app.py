"""The full screen from start to exit: which page shows, and what lies on top of it."""

from dataclasses import replace

from ropjarka_protocol.errors import Explained

from ..cli.exit_codes import FAILED, INTERRUPTED
from ..i18n import _, explain
from ..session.session import Session
from ..session.start import Start, begin
from ..words.company import saved_sentence
from ..words.endings import ending
from .dialog import Popup
from .drawing.chrome import call_badge, note, shield
from .drawing.lobby import lobby
from .gathering_page import GatheringPage
from .joining import join_by
from .lobby_page import LobbyPage
from .picture import Page, Picture, layer
from .preferences import ask_name
from .room import Room
from .table_page import TablePage
from .terminal import Terminal

_LULL = 0.2  # seconds; see `Typeahead`


async def run(session: Session, start: Start) -> int:
    """Returns the exit code. Raises `Explained`, once the terminal is restored, if the command
    cannot be carried out."""
    return await App(session, start).run()


class App:
    def __init__(self, session: Session, start: Start) -> None:
        self._session, self._start = session, start
        lull = min(_LULL, session.choices.pace)
        self._terminal = Terminal(self, lambda: session.settings.four_colours, lull)
        self._room = Room(session, self._terminal.refresh, self._terminal.exit)
        self._page: Page | None = None
        self._begun = start.command == "lobby"
        self._notice: Explained | None = None  # the last that was shown
        self._failure: Explained | None = None
        self._early = ""  # why a key was refused while the player was not wanted

    async def run(self) -> int:
        session, settings = self._session, self._session.settings
        asks = settings.name is None and not (session.choices.autoplay or self._start.record)
        if asks:
            self._begun = False  # so that no lobby shows round the question
            ask_name(self._room, then=self._begin)
        session.watch(self._changed)
        try:
            code = await self._terminal.run(painted=(lambda: None) if asks else self._begin)
        finally:
            self._room.cancel_errands()
        if self._failure:
            raise self._failure
        table = session.engine.table
        if table and table.stopped:
            if not session.replaced:
                raise table.stopped
            print(explain(table.stopped))
        elif table and table.match.result and code == 0:
            print(*ending(table.match), sep="\n", flush=True)
            await session.part()
        elif table and not table.match.result and code == INTERRUPTED:  # `q` would have said so
            print(saved_sentence(table.conceding))
        return code

    def picture(self) -> Picture:
        page, room = self._current(), self._room
        picture = page.picture() if page else self._anteroom()
        if picture.call and room.message == self._early:
            room.message = self._early = ""
        if room.popups:
            top = room.popups[-1].picture()
            picture = replace(picture, form=(layer(shield), *top.layers), question=top.question)
        layers = [*picture.layers, *picture.form]
        if picture.form and picture.call:
            layers.append(layer(call_badge, picture.call))
        if room.message:
            layers.append(layer(note, room.message, over_keys=bool(room.popups)))
        return replace(picture, layers=tuple(layers), form=())

    def press(self, key: str) -> None:
        page, room = self._current(), self._room
        room.message = ""
        with room.explaining():
            if top := room.popups[-1] if room.popups else page:
                top.press(key)
        waits = room.message and page and page is self._current() and not page.picture().call
        self._early = room.message if waits and not room.popups else ""

    def _begin(self) -> None:
        self._begun = True
        try:
            begin(self._session, self._start)
        except Explained as error:
            self._fail(error)
            return
        if self._start.command == "join":
            join_by(self._room, self._start.target, self._fail)
        self._session.runner.wake()

    def _fail(self, error: Explained) -> None:
        self._failure = error
        self._terminal.exit(FAILED)

    def _changed(self) -> None:
        page, notice = self._current(), self._session.engine.notice
        if notice is not self._notice:
            self._notice = notice
            self._room.message = explain(notice) if notice else self._room.message
        if self._session.choices.autoplay:
            self._act_unattended(page, notice)
        self._terminal.refresh()

    def _act_unattended(self, page: Page | None, notice: Explained | None) -> None:
        """With nobody at the keys, an end is an exit, and the others may go on as they propose."""
        table = self._session.engine.table
        with self._room.explaining():
            self._session.agree_unattended()
        if self._session.replaced:
            self._terminal.exit()
        elif table and table.stopped:
            self._fail(table.stopped)
        elif notice and isinstance(page, LobbyPage) and self._start.command != "lobby":
            self._fail(notice)
        elif table and table.match.result and isinstance(page, TablePage) and page.caught_up:
            self._terminal.exit()

    def _current(self) -> Page | None:
        """The page for where the session is. None while a table is on its way."""
        engine, room, before = self._session.engine, self._room, self._page
        if engine.table:
            if not (isinstance(before, TablePage) and before.table is engine.table):
                self._page = TablePage(room, engine.table)
        elif engine.lobby.opener or engine.lobby.guest:
            self._page = before if isinstance(before, GatheringPage) else GatheringPage(room)
        elif engine.record_fetch or not self._begun:
            self._page = None
        elif not isinstance(before, LobbyPage):
            self._page = LobbyPage(room)
        if before and self._page is not before:  # what they asked or offered no longer holds
            room.popups[:] = [popup for popup in room.popups if not isinstance(popup, Popup)]
        return self._page

    def _anteroom(self) -> Picture:
        fetching = [_("Fetching the match so far…")] if self._session.engine.record_fetch else []
        return Picture((layer(lobby, (), fetching),))
