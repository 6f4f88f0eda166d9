"""The playing commands: take the data folder, make a session, and hand it to an interface."""

import asyncio

from msgspec.structs import replace

from ropjarka_net.storage import match_copies
from ropjarka_net.storage.background_reading import StoredMatches
from ropjarka_net.storage.home import Home
from ropjarka_net.storage.notes import notes_on
from ropjarka_net.storage.summary import Summary, last_summary, summary_of
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.verdict import Result

from ..i18n import _
from ..named_record import is_own, named_record
from ..session.actions.lobby import resume
from ..session.backend import Backend
from ..session.command_line import CommandLine
from ..session.session import Session
from ..session.settings import Settings, load_settings, save_settings
from ..words.endings import result_sentence
from . import debug_log

LISTENING_SECONDS = 3.0  # for anyone who still lacks the ending of a finished match


def play(arguments: CommandLine, home: Home) -> int:
    with home:
        debug_log.start(home)
        return asyncio.run(_play(arguments, home, _remembered(arguments, home)))


def _remembered(arguments: CommandLine, home: Home) -> Settings:
    before = load_settings(home)
    settings = replace(
        before,
        name=arguments.name or before.name,
        language=arguments.lang or before.language,
        level=arguments.level or before.level,
        rules=arguments.rule.chosen() if arguments.rule else before.rules,
    )
    if settings != before:
        save_settings(home, settings)
    return settings


async def _play(arguments: CommandLine, home: Home, settings: Settings) -> int:
    backend = Backend(home, settings, arguments)
    try:
        if arguments.command == "resume":
            summary = _to_resume(backend, arguments.argument)
            if summary.ending and summary.counts:
                result = Result(summary.ending, summary.winner)
                print(
                    _("That match is finished."),
                    result_sentence(summary.names, result, summary.score),
                )
                await _deliver_ending(backend, summary)
                _point_to_unfinished(backend)
                return 0
            record = home.matches / summary.record
            backend.command_line = replace(arguments, record=record)
        if arguments.plain:
            from ..plain.app import run
        else:
            from ..screens.app import run
        return await run(Session(backend))
    finally:
        await backend.close()


def _to_resume(backend: Backend, wanted: str | None) -> Summary:
    """The match asked for, even if it was put away; or else our newest that was not."""
    home, key = backend.home, backend.engine.env.key
    if wanted is not None:
        record = named_record(home, wanted)
        if not is_own(home, record):
            raise Explained(N_("Only a match in {path} can be resumed."), path=home.matches)
        return summary_of(home.matches / record.name)
    seatless = False
    for record in match_copies.records(home):
        if not notes_on(record).put_away:
            try:
                known = last_summary(record)  # if it is unfinished, resuming reads the record
                summary = known if known and not known.ending else summary_of(record)
            except Explained as why:
                raise Explained(N_("{path}: {why}"), path=record, why=why) from None
            if key in summary.keys:
                return summary
            seatless |= summary.ending is None
    if seatless:
        raise Explained(
            N_("You have no match to resume: those stored were played with another identity.json.")
        )
    raise Explained(N_("You have no match to resume."))


def _point_to_unfinished(backend: Backend) -> None:
    for summary in StoredMatches(backend.home, backend.engine.env.key).unfinished[:1]:
        number = [record.name for record in match_copies.records(backend.home)].index(
            summary.record
        )
        line = _("Another is unfinished. To go on with it: ropjarka resume {number}")
        print(line.format(number=number + 1))


async def _deliver_ending(backend: Backend, summary: Summary) -> None:
    """We may have been stopped between storing our last entry and sending it."""
    record = backend.home.matches / summary.record
    if notes_on(record).settled or backend.engine.env.key not in summary.keys:
        return
    resume(backend, record)
    table = backend.table

    def heard() -> bool:
        return not table.others or not table.heartbeats.unheard.issuperset(table.others)

    if await backend.until(heard, LISTENING_SECONDS):
        await backend.deliver_ending()
