"""Reading the command line, and its help. Options may come before or after the command."""

import argparse
import difflib
import textwrap
from collections.abc import Iterable, Sequence

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.house import NAMES

from ..i18n import _
from ..session.command_line import CommandLine
from ..words.house_rules import rule_explanation
from .options import COMMANDS, LOBBY, OPTIONS


def language_asked(argv: Sequence[str]) -> str | None:
    """`--lang` alone, so that a complaint about the rest comes in that language."""
    given, _rest = _split(argv, ["--lang"])
    return CommandLine(**_values(given)).lang  # type: ignore[arg-type]


def parse(argv: Sequence[str]) -> CommandLine:
    """Raises `Explained`."""
    given, rest = _split(argv, OPTIONS)
    words = _words(rest)
    if words[:1] == ["help"]:
        given, words = {**given, "--help": ""}, words[1:]
    name = words[0].lower() if words else "lobby"
    if words and name not in COMMANDS:
        raise _unknown(N_("There is no command “{text}”. See ropjarka --help."), name, COMMANDS)
    command, called = COMMANDS.get(name, LOBBY), f"ropjarka {name}" if words else "ropjarka"
    if stray := next((option for option in given if option not in command.options), None):
        raise Explained(
            N_("{option} does not go with “{command}”. See {command} --help."),
            option=stray,
            command=called,
        )
    # A table's name may have spaces, and nobody should have to know about quoting.
    arguments = [" ".join(words[1:])] if name in ("join", "watch") and words[1:] else words[1:]
    if extra := arguments[bool(command.argument) :]:
        raise Explained(
            N_("“{text}” is one word too many. See {command} --help."),
            text=extra[0],
            command=called,
        )
    parsed = CommandLine(name, "".join(arguments) or None, **_values(given))  # type: ignore[arg-type]
    if not (parsed.help or parsed.version):
        _check_complete(parsed)
    return parsed


def help_text(name: str) -> str:
    command = COMMANDS.get(name, LOBBY)
    called = _("[COMMAND]") if command is LOBBY else name
    usage = f"{_('Usage:')} ropjarka {called} {_('[OPTIONS]')} {_(command.argument)}"
    parts = [usage.rstrip(), _(command.help)]
    if command is LOBBY:
        parts.append(_columns(_("Commands:"), {n: _(c.help) for n, c in COMMANDS.items()}))
    options = {f"{n} {_(OPTIONS[n].placeholder)}": _(OPTIONS[n].help) for n in command.options}
    parts.append(_columns(_("Options:"), options))
    if "--rule" in command.options:
        indent = " " * 6
        explained = (textwrap.indent(textwrap.fill(rule_explanation(n), 72), indent) for n in NAMES)
        rules = (f"  {rule}\n{text}" for rule, text in zip(NAMES, explained, strict=True))
        parts.append("\n".join([_("House rules:"), *rules]))
    if command is LOBBY:
        parts.append(_("A command's own options: ropjarka COMMAND --help"))
    return "\n\n".join(parts)


def _check_complete(arguments: CommandLine) -> None:
    if arguments.command == "verify" and not arguments.argument:
        raise Explained(N_("Say which record to check: ropjarka verify FILE"))
    if arguments.command == "lobby" and arguments.plain and arguments.autoplay:
        raise Explained(N_("--autoplay with --plain needs a command: solo, host, join or resume."))


def _split(argv: Sequence[str], names: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Each option's text, and all else. argparse words its own errors in English only."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for name in names:
        flags = [name, "-h"] if name == "--help" else [name]
        if OPTIONS[name].read:
            parser.add_argument(*flags, dest=name, action="append")
        else:
            parser.add_argument(*flags, dest=name, action="append_const", const="")
    try:
        given, rest = parser.parse_known_args(argv)
    except argparse.ArgumentError as error:
        name = (error.argument_name or "").split("/")[0]
        takes_one = name in OPTIONS and OPTIONS[name].read
        template = N_("{option} needs a value.") if takes_one else N_("{option} takes no value.")
        raise Explained(template, option=name) from None
    return {
        name: ",".join(texts) if OPTIONS[name].repeats else texts[-1]
        for name, texts in vars(given).items()
        if texts
    }, rest


def _words(rest: list[str]) -> list[str]:
    end = rest.index("--") if "--" in rest else len(rest)
    if stray := next((word for word in rest[:end] if word.startswith("-")), None):
        template = N_("There is no option “{text}”. See ropjarka --help.")
        raise _unknown(template, stray.partition("=")[0], OPTIONS)
    return rest[:end] + rest[end + 1 :]


def _values(given: dict[str, str]) -> dict[str, object]:
    return {
        name[2:].replace("-", "_"): read(name, text) if (read := OPTIONS[name].read) else True
        for name, text in given.items()
    }


def _unknown(template: str, text: str, known: Iterable[str]) -> Explained:
    if close := difflib.get_close_matches(text.lower(), list(known), 1, 0.7):
        return Explained(
            N_("There is no “{text}”: did you mean {close}?"), text=text, close=close[0]
        )
    return Explained(template, text=text)


def _columns(title: str, rows: dict[str, str]) -> str:
    width = max(map(len, rows))
    return "\n".join([title, *(f"  {left:{width}}  {right}" for left, right in rows.items())])
