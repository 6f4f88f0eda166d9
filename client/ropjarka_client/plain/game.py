"""The loop of a plain game: say what is new, then take a line if its moment has come."""

import asyncio
from collections.abc import Iterator

from ropjarka_net.environment import checked_name
from ropjarka_net.status import TableStatus
from ropjarka_protocol.errors import N_, Explained

from ..cli.options import read_language, read_level
from ..i18n import _, explain, language, set_language
from ..session.session import Session
from ..session.start import Start, begin
from ..words.company import not_conceded_sentence
from ..words.phrases import level_name
from ..words.rulebook import show_rules
from .console import Console, legible, say
from .filling import Filling
from .lobby import Lobby
from .seated import Seated
from .stage import Stage
from .vocabulary import Word, split


async def run(session: Session, start: Start) -> int:
    """Raises `Explained` if the game cannot go on."""
    await _Game(session, start).run()
    return 0


class _Game:
    def __init__(self, session: Session, start: Start) -> None:
        self._session, self._start = session, start
        self._stirred = asyncio.Event()
        self._console = Console(self._stirred.set)
        self._stage: Stage = Lobby(session, greet=start.command == "lobby")
        self._notice: Explained | None = None
        # `join` is one errand, and failing ends it. From the lobby, failing leads back there.
        self._errand = start.command != "lobby"
        self._obeyed = False  # a script that has done its work may end in the lobby
        session.watch(self._stirred.set)

    async def run(self) -> None:
        session, start = self._session, self._start
        if self._console.live and not (session.settings.name or session.choices.autoplay):
            await self._ask_name()
        begin(session, start)
        if start.command == "join" and isinstance(self._stage, Lobby):
            self._stage.search(start.target)
        while True:
            self._stirred.clear()
            self._tell()
            table = session.engine.table.status() if session.engine.table else None
            if table and table.stopped:
                return self._stopped(table.stopped)
            if table and table.match.result and session.choices.autoplay:
                return await self._quit()
            line = self._next_line()
            if line is None and self._input_is_over():
                return await self._input_ended(table)
            if line is None:
                await self._stirred.wait()
            elif split(line) == (Word.QUIT, ""):
                return await self._quit()
            elif line:
                await self._obey(line)

    async def _ask_name(self) -> None:
        session = self._session
        say(_("What is your name? Enter alone gives {name}.").format(name=session.name))
        while not self._console.ended:
            self._stirred.clear()
            if (line := self._console.peek()) is None:
                await self._stirred.wait()
                continue
            self._console.take()
            try:
                name = checked_name(legible(line) or session.name)
            except Explained as error:
                say(explain(error))
            else:
                session.remember(name=name)
                return

    def _tell(self) -> None:
        try:
            for line in self._news():
                say(line)
        except Explained as setback:
            if self._errand and self._session.engine.table is None:
                raise
            say(explain(setback))
            self._stirred.set()

    def _news(self) -> Iterator[str]:
        engine = self._session.engine
        notice, self._notice = self._notice, engine.notice
        if (
            engine.notice
            and engine.notice is not notice
            and not (engine.table and engine.table.stopped)
        ):
            raise engine.notice
        yield from self._present_stage().news()

    def _present_stage(self) -> Stage:
        session, engine, stage = self._session, self._session.engine, self._stage
        if engine.table:
            if not (
                isinstance(stage, Seated)
                and stage.narrator.record == engine.table.replica.file.path
            ):
                self._stage = Seated(session)
        elif engine.record_fetch or engine.lobby.gathering():
            if not isinstance(stage, Filling):
                self._stage = Filling(session)
        elif not isinstance(stage, Lobby):
            session.look_around()
            self._stage, self._errand = Lobby(session, greet=True), False
        if isinstance(stage, Lobby) and stage is not self._stage:
            stage.stop_searching()
        return self._stage

    def _next_line(self) -> str | None:
        console, stage = self._console, self._stage
        if self._stirred.is_set() or not self._is_current:
            return None  # there is more to tell first
        if self._session.choices.autoplay and not stage.asking:
            return None
        line = console.peek()
        if line is None or not (console.live or not line or stage.ready_for(*split(line))):
            return None
        console.take()
        return line

    @property
    def _is_current(self) -> bool:
        """A search that has just found its table leaves the lobby behind."""
        stage = self._stage
        if self._present_stage() is not stage:
            self._stirred.set()
        return self._stage is stage

    def _input_is_over(self) -> bool:
        """A pipe that has run dry matters only once a line is needed."""
        console = self._console
        wanted = self._stage.asking or (console.live and not self._session.choices.autoplay)
        return console.ended and wanted and not self._stirred.is_set()

    async def _obey(self, line: str) -> None:
        self._obeyed = True
        try:
            match split(legible(line)):
                case Word.HELP, "":
                    say(*self._stage.help())
                    say(_("rules: the rules. level LEVEL, language sv or en: change them. quit."))
                case Word.RULES, "":
                    show_rules(wrapped=False)
                case Word.LANGUAGE | Word.LEVEL as word, value:
                    self._choose(word, line.split()[0], value)
                case _:
                    await self._stage.obey(line)
        except Explained as refusal:
            say(explain(refusal))

    def _choose(self, word: Word, typed: str, value: str) -> None:
        session = self._session
        if word is Word.LEVEL:
            session.remember(level=read_level(typed, value or session.level))
            say(_("New bots and hints are {level}.").format(level=level_name(session.level)))
        else:
            set_language(read_language(typed, value or language()))
            session.remember(language=language())
            say(_("The language is English."))

    def _stopped(self, why: Explained) -> None:
        if not self._session.replaced:
            raise why
        say(explain(why))

    async def _input_ended(self, table: TableStatus | None) -> None:
        if table and table.match.result:
            await self._quit()
        elif table:
            raise Explained(N_("The input ended. To go on with the match: ropjarka resume"))
        elif self._session.choices.autoplay:
            raise Explained(N_("The input ended, so nobody can be let in: use --admit-all."))
        elif not (self._obeyed and isinstance(self._stage, Lobby) and not self._errand):
            raise Explained(N_("The input ended before a match began."))

    async def _quit(self) -> None:
        table = self._session.engine.table
        if table and table.match.result:
            await self._session.part()
            if isinstance(self._stage, Seated):
                say(*self._stage.narrator.news(table.status()))
            say(_("The record is {path}").format(path=table.replica.file.path))
        elif table:
            if table.status().conceding:
                say(not_conceded_sentence())
            say(_("The match is saved. To go on with it: ropjarka resume"))
