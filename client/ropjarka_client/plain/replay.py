"""`ropjarka replay --plain`: one move for each line typed, or the whole match when input ends."""

from functools import partial

from ropjarka_protocol.errors import Explained
from ropjarka_protocol.match import Match

from ..cli.options import whole_number
from ..cursor import Cursor
from ..i18n import _, explain
from ..replay import Moment, moments
from ..words.endings import ending
from .console import say, typed_lines
from .stage import not_understood
from .vocabulary import Word, split


def run(match: Match) -> int:
    cursor = Cursor(len(match.sheet), partial(_moments_of, match), 0)
    say(_instructions(), *cursor.step.lines)
    for line in typed_lines():
        word, rest = split(line)
        if word is Word.QUIT:
            return 0
        if word is Word.ALL:
            break
        try:
            say(*_obey(cursor, word if line else Word.NEXT, rest, line))
        except Explained as refusal:
            say(explain(refusal))
    while cursor.move(1):
        say(*cursor.step.lines)
    return 0


def _instructions() -> str:
    return _("Press Enter for the next move, or type back, hands, deal N, all or quit.")


def _obey(cursor: Cursor[Moment], word: Word | None, rest: str, line: str) -> tuple[str, ...]:
    match word:
        case Word.NEXT:
            return cursor.step.lines if cursor.move(1) else (_("That was the last move."),)
        case Word.BACK:
            return cursor.step.lines if cursor.move(-1) else (_("This is the start."),)
        case Word.HANDS | Word.HAND:
            return cursor.step.hands or (_("Its hands were never opened."),)
        case Word.DEAL:
            cursor.turn_to(whole_number(line.split()[0], rest, 1, cursor.deals) - 1)
            return cursor.step.lines
        case Word.HELP | Word.EXPLAIN:
            return (_instructions(),)
    raise not_understood(line)


def _moments_of(match: Match, deal: int) -> list[Moment]:
    result = ending(match) if deal + 1 == len(match.sheet) else []
    return moments(deal + 1, match.sheet[deal]) + ([Moment(tuple(result))] if result else [])
