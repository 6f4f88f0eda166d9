"""The `ropjarka` command. Each command loads only what it needs, so that `--help` is instant."""

import codecs
import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from ropjarka_net.storage.home import Home
from ropjarka_protocol import VERSION
from ropjarka_protocol.errors import N_, OWN_FAULT, Explained
from ropjarka_protocol.text import clean

from ..exit_codes import BAD_USAGE, FAILED, INTERRUPTED
from ..glyphs import showable
from ..i18n import _, set_language
from ..session.command_line import CommandLine
from ..session.settings import load_settings
from ..words.errors import explain, system_cause
from .arguments import help_text, language_asked, parse

logger = logging.getLogger(__name__)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    logging.getLogger().addHandler(logging.NullHandler())  # or warnings would go to the screen
    _tolerate_any_encoding()
    set_language(None)
    code = BAD_USAGE
    try:
        home = Home()
        set_language(language_asked(argv) or _saved_language(home))
        arguments = parse(argv)
        code = FAILED
        result = _run(arguments, home)
        print(end="", flush=True)
        return result
    except Explained as error:
        return _fail(explain(error), code)
    except KeyboardInterrupt:
        return _fail(_("Interrupted. Nothing is lost."), INTERRUPTED)
    except OSError as error:
        return _fail(_system_refused(error), FAILED)
    except Exception:
        from . import debug_log

        with suppress(RuntimeError):  # the fault may be that there is no home folder
            debug_log.start(Home())  # only the playing commands have started it
        logger.exception("unexpected")
        return _fail(_(OWN_FAULT), FAILED)


def _run(arguments: CommandLine, home: Home) -> int:
    if arguments.help:
        print(help_text(arguments.command))
        return 0
    if arguments.version:
        from importlib.metadata import version

        print(
            _("Ropjärka {release}, protocol {protocol}").format(
                release=version("ropjarka"), protocol=VERSION
            )
        )
        return 0
    match arguments.command:
        case "rules":
            from ..words.rulebook import show_rules

            show_rules(wrapped=not arguments.plain)
        case "history":
            from .history import history

            history(home, arguments.json)
        case "verify":
            from .verify import verify

            verify(home, arguments.argument or "", arguments.json)
        case "replay":
            return _replay(arguments, home)
        case "coach":
            from ..session.stored_review import match_to_replay
            from .coach import coach

            coach(match_to_replay(home, arguments.argument), arguments.json)
        case "doctor":
            import asyncio

            from . import doctor

            return asyncio.run(doctor.run(home))
        case _:
            from .play import play

            _need_terminal(arguments)
            return play(arguments, home)
    return 0


def _replay(arguments: CommandLine, home: Home) -> int:
    import asyncio

    from ..session.stored_review import match_to_replay
    from .replay import replay

    match = match_to_replay(home, arguments.argument)
    _need_terminal(arguments)
    return asyncio.run(replay(home, match, arguments.plain))


def _need_terminal(arguments: CommandLine) -> None:
    terminal = os.isatty(0) and os.isatty(1) and os.environ.get("TERM") != "dumb"
    if not (terminal or arguments.plain):
        raise Explained(N_("The full screen needs a terminal: add --plain for lines in and out."))


def _saved_language(home: Home) -> str | None:
    """A bad settings file stops the playing commands, but should not hide the help or a verdict."""
    with suppress(Explained):
        return load_settings(home).language
    return None


def _tolerate_any_encoding() -> None:
    """Under cp1252, printing ♥ would raise, and −200 must not turn into ?200."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        if not isinstance(error, UnicodeEncodeError):
            raise error
        return showable(error.object[error.start], "ascii"), error.start + 1

    codecs.register_error("ropjarka", stand_in)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ropjarka", line_buffering=True)


def _system_refused(error: OSError) -> str:
    try:
        print(end="", flush=True)
    except OSError:  # it was the output, which Python would try once more on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    if isinstance(error, BrokenPipeError):
        return _("The output was closed, so Ropjärka stops.")
    cause = system_cause(os.strerror(error.errno) if error.errno else type(error).__name__)
    where = f"{error.filename}: " if error.filename else ""
    return _("The system refused: {cause}.").format(cause=where + cause)


def _fail(sentence: str, code: int) -> int:
    if sys.stderr:
        with suppress(OSError):
            print(clean(sentence), file=sys.stderr)  # it may quote what was typed, or a file
    return code
