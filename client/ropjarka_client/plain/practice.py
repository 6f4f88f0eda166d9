"""What practice adds to the table in lines: its mark, the guide's lessons, and its ending."""

from collections.abc import Iterator

from ropjarka_protocol.errors import N_
from ropjarka_protocol.rules.seats import partner_of

from ..i18n import _
from ..session.actions.practice import EndPractice, StartGuide, TakeBack
from ..session.state import PracticeKind, TableState
from ..words import practice as words
from ..words.moves import advise
from .page import Command
from .vocabulary import Word

GUIDE = Command(Word.GUIDE, StartGuide(), N_("guide: learn the game in a guided deal."))
UNDO = Command(
    Word.UNDO,
    TakeBack(),
    N_("undo: take back your last move."),
    question=N_(
        "The match would go on as practice, which does not count and is not saved. Take the"
        " move back? Type yes or no."
    ),
)
COMMANDS = UNDO, GUIDE
END = Command(
    Word.LEAVE,
    EndPractice(),
    N_("leave: end the practice."),
    question=N_("Practice is not saved. End it? Type yes or no."),
)


def offer() -> str:
    return f"{words.guide_offer()}: {_('type guide.')}"


def practice_opening(table: TableState) -> Iterator[str]:
    if table.taken_back:
        yield f"{words.practice_mark()}."
    if practice := table.practice:
        names = table.match.names
        yield f"{words.practice_mark()}. {_('Type leave to end it.')}"
        yield from words.guide_welcome() if practice.lesson else ()
        yield _("You are {name}, and your partner is {partner}.").format(
            name=names[table.seat], partner=names[partner_of(table.seat)]
        )


def practice_advice(table: TableState) -> Iterator[str]:
    practice, match = table.practice, table.match
    assert practice
    if practice.match_waits:
        yield f"{words.match_waits()} {_('Type leave to go back.')}"
    if practice.over and practice.kind is not PracticeKind.MATCH:
        yield words.closing_words(practice.original, match.sheet[-1], table.seat)
    if practice.over and practice.kind is PracticeKind.GUIDE:
        yield _("Type leave to go on.")
    elif practice.over:
        yield _("That was practice. Type again, undo, coach, review or leave.")
    elif (lesson := practice.lesson) and table.move_wanted:
        task = advise(match.names, table.seat, lesson.move) if lesson.move else ""
        yield f"{_(lesson.title)}: {_(lesson.text)} {task}".strip()
