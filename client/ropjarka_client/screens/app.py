"""The full screen from start to exit: which page shows, and what lies on top of it."""

import asyncio

from msgspec.structs import replace

from ropjarka_protocol.errors import Explained

from ..exit_codes import FAILED, INTERRUPTED
from ..i18n import _
from ..session.actions.leaving import Quit
from ..session.actions.lobby import Begin
from ..session.session import Session, until_idle
from ..session.state import Stage, State
from ..words.endings import ending
from ..words.errors import explain
from ..words.players import saved_sentence
from .dialog import Popup
from .drawing.lobby import lobby
from .drawing.widgets import call_badge, note, shield
from .forming_page import FormingPage
from .history_dialog import history_form
from .lobby_page import LobbyPage
from .picture import Page, Picture, layer
from .review_page import ReviewPage
from .search_dialog import search_form
from .settings_dialog import ask_name
from .table_page import TablePage
from .terminal import Terminal
from .ui import Ui

_LULL = 0.2  # seconds; see `Typeahead`


async def run(session: Session) -> int:
    """Returns the exit code. Raises `Explained`, once the terminal is restored, if the command
    cannot be carried out."""
    return await App(session).run()


class App:
    def __init__(self, session: Session) -> None:
        self._session, state = session, session.state()
        lull = min(_LULL, state.pace)
        self._terminal = Terminal(self, lambda: self._four_colours, lull)
        self._ui = ui = Ui(session, self._changed, self._terminal.exit)
        self._page: Page | None = None
        self._review, self._search = ReviewPage(ui), Popup(ui, lambda: search_form(ui))
        self._history = Popup(ui, lambda: history_form(ui))
        self._four_colours = state.settings.four_colours
        self._lobby_shows = not (state.on_command or state.name_wanted)
        self._notice: Explained | None = None  # the last that was shown
        self._failure: Exception | None = None
        self._early = ""  # why a key was refused while the player was not wanted

    async def run(self) -> int:
        session, following = self._session, asyncio.create_task(self._follow())
        if asks := session.state().name_wanted:
            ask_name(self._ui, then=self._begin)
        try:
            code = await self._terminal.run(painted=(lambda: None) if asks else self._begin)
        finally:
            following.cancel()
        if self._failure:
            raise self._failure
        parting, table = session.do(Quit()), session.state().table
        if table and table.stopped:
            print(*parting, sep="\n")
        elif table and table.match.result and code == 0:
            print(*ending(table.match), sep="\n", flush=True)
        elif (
            table and table.playing and not table.watching and code == INTERRUPTED
        ):  # `q` would have said so
            print(*parting, saved_sentence())
        if code == 0:
            await until_idle(session)
        return code

    def picture(self) -> Picture:
        state, ui = self._session.state(), self._ui
        page, popup = self._current(state), self._popup(state)
        self._four_colours = state.settings.four_colours
        fetching = [_("Fetching the match so far…")] * (state.stage is Stage.FETCHING)
        picture = page.picture() if page else Picture((layer(lobby, (), fetching),))
        if picture.call and ui.message == self._early:
            ui.message = self._early = ""
        if popup:
            top = popup.picture()
            picture = replace(picture, form=(layer(shield), *top.layers), question=top.question)
        layers = [*picture.layers, *picture.form]
        if picture.form and picture.call:
            layers.append(layer(call_badge, picture.call))
        if ui.message:
            layers.append(layer(note, ui.message, over_keys=bool(popup)))
        return replace(picture, layers=tuple(layers), form=())

    def press(self, key: str) -> None:
        state, ui = self._session.state(), self._ui
        page, ui.message = self._current(state), ""
        try:
            if top := self._popup(state) or page:
                top.press(key)
        except Explained as refusal:
            ui.message = explain(refusal)
        except Exception as fault:  # or the key would seem to do nothing
            self._fail(fault)
        stays = ui.message and not ui.popups and page is self._current(self._session.state())
        self._early = ui.message if stays and page and not page.picture().call else ""

    def _begin(self) -> None:
        self._lobby_shows = True
        try:
            self._session.do(Begin())
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._failure = error
        self._terminal.exit(FAILED)

    async def _follow(self) -> None:
        try:
            while True:
                await self._session.changed()
                self._changed()
        except Exception as fault:  # or the screen would freeze without a word
            self._fail(fault)

    def _changed(self) -> None:
        state = self._session.state()
        page, notice = self._current(state), state.notice
        if notice and notice is not self._notice:
            self._ui.message = explain(notice)
        self._notice = notice
        if state.failure:
            self._fail(state.failure)
        elif state.run_is_over and not (isinstance(page, TablePage) and page.lingering(state)):
            self._terminal.exit()
        else:
            self._terminal.refresh()

    def _popup(self, state: State) -> Page | None:
        if self._ui.popups:
            return self._ui.popups[-1]
        if state.review:
            return self._review
        if state.history is not None:
            return self._history
        return self._search if state.search else None

    def _current(self, state: State) -> Page | None:
        """The page for where the session is. None while a table is on its way."""
        ui, before = self._ui, self._page
        if state.table:
            if not (isinstance(before, TablePage) and state.table.continues(before.shown)):
                self._page = TablePage(ui)
        elif state.gathering:
            self._page = before if isinstance(before, FormingPage) else FormingPage(ui)
        elif state.stage is Stage.FETCHING or state.on_command or not self._lobby_shows:
            self._page = None
        elif not isinstance(before, LobbyPage):
            self._page = LobbyPage(ui)
        if before and self._page is not before:  # what they asked or offered no longer holds
            ui.popups[:] = [popup for popup in ui.popups if not isinstance(popup, Popup)]
        return self._page
