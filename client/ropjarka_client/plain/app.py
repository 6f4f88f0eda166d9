"""The loop of a plain game: say what is new, then take a line if its moment has come."""

import asyncio
import time

from ropjarka_protocol.errors import N_, Explained

from ..i18n import _, language
from ..session.actions.leaving import Quit
from ..session.actions.lobby import Begin
from ..session.actions.settings import SetLanguage, SetLevel, SetName
from ..session.actions.tempo import SetSpeed
from ..session.session import Session, until_idle
from ..session.state import Stage, State
from ..typed_values import read_language, read_level, read_speed
from ..words.errors import explain
from ..words.rulebook import show_rules
from .console import Console, legible, say
from .forming_page import FormingPage
from .lobby_page import LobbyPage
from .page import Page
from .review_page import ReviewPage
from .stale_answers import StaleAnswers
from .table_page import TablePage
from .vocabulary import Word, split

_BURST = 0.05  # seconds in which other laptops' entries are gathered, and then told together


async def run(session: Session) -> int:
    """Raises `Explained` if the game cannot go on."""
    app = _App(session)
    following = asyncio.create_task(app.follow())
    try:
        await app.run()
    finally:
        following.cancel()
    return 0


class _App:
    def __init__(self, session: Session) -> None:
        self._session, self._console = session, Console()
        self._page: Page = LobbyPage(session)
        self._real_table: TablePage | None = None  # beneath a practice, with its news untold
        self._notice: Explained | None = None  # the last that was told
        self._last_word: Word | None = None
        self._stale_answers = StaleAnswers()
        self._obeyed = False  # a script that has done its work may end in the lobby

    async def follow(self) -> None:
        while True:
            await self._session.changed()
            self._console.arrived.set()

    async def run(self) -> None:
        session, console = self._session, self._console
        if console.live and session.state().name_wanted:
            await self._ask_name()
        session.do(Begin())
        while True:
            if session.state().review:
                await until_idle(session)
            console.arrived.clear()
            state = session.state()
            self._tell(state)
            self._stale_answers.shown(self._page.question(state), time.monotonic())
            if state.run_is_over or (state.table and state.table.stopped):
                break
            if isinstance(page := self._page, ReviewPage) and page.reading_on:
                page.read_on(state)
                continue
            line = self._next_line(state)
            if line is None and isinstance(page, ReviewPage) and console.ended:
                page.reading_on = True
                continue
            if line is None and self._input_is_over(state):
                self._check_that_input_may_end(state)
                break
            if line is None:
                if state.table and state.table.others and not page.asking(state):
                    await asyncio.sleep(_BURST)
                await console.arrived.wait()
            elif split(line) == (Word.QUIT, "") and not state.review:
                break
            elif self._is_overtaken(state, line):
                say(_("The question changed as you typed. Read the new one, and answer again."))
            else:
                self._obey(state, line)
                await until_idle(session)
        await self._quit()

    async def _ask_name(self) -> None:
        name = self._session.state().name
        say(_("What is your name? Enter alone gives {name}.").format(name=name))
        while (line := await self._console.next_line()) is not None:
            try:
                self._session.do(SetName(legible(line) or name))
                return
            except Explained as error:
                say(explain(error))

    def _tell(self, state: State) -> None:
        if state.failure:
            raise state.failure
        table, page = state.table, self._page
        if state.notice and state.notice is not self._notice and not (table and table.stopped):
            say(explain(state.notice))
        self._notice = state.notice
        if state.review:
            if not isinstance(page, ReviewPage):
                self._page = ReviewPage(self._session, self._last_word, page)
            say(*self._page.news(state))
            return
        if isinstance(page, ReviewPage) and isinstance(page.beneath, TablePage):
            page = self._page = page.beneath
        kind = TablePage if table else LobbyPage if state.stage is Stage.LOBBY else FormingPage
        other_match = (
            table and isinstance(page, TablePage) and not table.continues(page.narrator.told)
        )
        if other_match or not isinstance(page, kind):
            if isinstance(page, TablePage) and not page.narrator.told.practice:
                self._real_table = page
            real = self._real_table
            back = real and table and table.continues(real.narrator.told)
            self._page = real.resumed() if real and back else kind(self._session)
            self._real_table = real if table and table.practice else None
        say(*self._page.news(state))

    def _next_line(self, state: State) -> str | None:
        console, page = self._console, self._page
        if state.command_line.autoplay and not page.asking(state):
            return None
        line = console.peek()
        if line is None or not (console.live or not line or page.ready_for(state, *split(line))):
            return None
        console.take()
        return line

    def _is_overtaken(self, state: State, line: str) -> bool:
        """A pipe, or a run without pauses, is a script: it needs no time to read."""
        doubtful = self._stale_answers.typed(time.monotonic())
        word, rest = split(line)
        admits = state.knocking and word in (Word.ADMIT, Word.REFUSE)
        answers = not rest and (admits or word in (Word.YES, Word.NO))
        return bool(doubtful and answers and self._console.live and state.pace)

    def _input_is_over(self, state: State) -> bool:
        """A pipe that has run dry matters only once a line is needed."""
        attended = self._console.live and not state.command_line.autoplay
        return self._console.ended and (attended or self._page.asking(state))

    def _check_that_input_may_end(self, state: State) -> None:
        if state.table:
            if state.table.playing and not state.table.practice:
                raise Explained(N_("The input ended. To go on with the match: ropjarka resume"))
        elif state.command_line.autoplay:
            raise Explained(N_("The input ended, so nobody can be let in: use --admit-all."))
        elif state.on_command or not (self._obeyed and state.stage is Stage.LOBBY):
            raise Explained(N_("The input ended before a match began."))

    def _obey(self, state: State, line: str) -> None:
        self._obeyed, do = self._obeyed or bool(line), self._session.do
        try:
            self._last_word = split(line)[0]
            match split(legible(line)):
                case None, "":
                    self._page.enter(state)
                case Word.HELP, "":
                    say(*self._page.help(state))
                    say(_("speed slow, normal or fast: how long the pauses are."))
                    say(_("rules: the rules. level LEVEL, language sv or en: change them. quit."))
                case Word.RULES, "":
                    show_rules(wrapped=False)
                case Word.LEVEL, level:
                    say(*do(SetLevel(read_level(line.split()[0], level or state.settings.level))))
                case Word.SPEED, speed:
                    say(*do(SetSpeed(read_speed(line.split()[0], speed or state.settings.speed))))
                case Word.LANGUAGE, code:
                    say(*do(SetLanguage(read_language(line.split()[0], code or language()))))
                case _:
                    self._page.obey(state, line)
        except Explained as refusal:
            say(explain(refusal))

    async def _quit(self) -> None:
        say(*self._session.do(Quit()))
        await until_idle(self._session)
        table = self._session.state().table
        if table and table.watching:
            return
        if table and table.playing:
            say(_("The match is saved. To go on with it: ropjarka resume"))
        elif table and isinstance(page := self._page, TablePage) and not table.stopped:
            news = page.narrator.news(table) if table.continues(page.narrator.told) else []
            say(*news, _("The record is {path}").format(path=table.record))
