"""What practice adds to the table: its mark, the guide's lessons, and the form at its end."""

from collections.abc import Callable

from ropjarka_protocol.rules.cards import HEARTS, SUIT_CARDS

from ..i18n import _
from ..session.actions.practice import EndPractice, PlayOnFrom, StartGuide, TakeBack
from ..session.actions.review import AskCoach, OpenReview
from ..session.state import PracticeKind, State, TableState
from ..words import practice as words
from ..words.cards import card_face, in_order
from ..words.moves import advise
from .action_items import Key, open_items
from .dialog import Form
from .dialog_texts import centred, result_paper, score_paper, spaced
from .drawing.canvas import Span, Text
from .drawing.cards import chip
from .drawing.dialog_box import Paper
from .drawing.practice import lesson_panel, practice_badge
from .drawing.widgets import alarm
from .menu import Item
from .picture import Layer, layer
from .ui import Ui


def practice_layers(table: TableState, choosing: bool, covered: bool) -> list[Layer]:
    practice = table.practice
    if practice is None:
        return []
    layers = [layer(practice_badge, words.practice_mark())]
    if (lesson := practice.lesson) and not (practice.over or covered):
        move = lesson.move if choosing else None
        task = advise(table.match.names, table.seat, move, card_face) if move else ""
        layers.append(layer(lesson_panel, _(lesson.title), _(lesson.text), task))
    if practice.match_waits:
        layers.append(layer(alarm, f"{words.match_waits()} {_('Press e to go back.')}", "e"))
    return layers


def guide_welcome(begin: Callable[[], object]) -> Form:
    about, ranks, plan = words.guide_welcome()
    suit = [span for card in in_order(SUIT_CARDS[HEARTS]) for span in (chip(card), Span(" "))]
    lines = *spaced(about, ranks), "", suit, "", plan
    return Form(Paper(_("Welcome to Ropjärka"), lines), [Item("enter", _("Begin"), begin)])


def practice_ending(ui: Ui, state: State) -> Form:
    table = state.at_table
    match, practice = table.match, table.practice
    assert practice
    score = score_paper(match.sheet[-1], len(match.sheet), table.seat)
    keys = [
        Key("a", _("Same cards again"), PlayOnFrom(0)),
        take_back_key(),
        coach_key(),
        Key("r", _("Review"), OpenReview()),
    ]
    more: list[Text] = []
    if practice.kind is PracticeKind.MATCH:
        score, keys = result_paper(match, table.seat), keys[1:]
    elif practice.original:
        line = words.comparison(practice.original.outcome, match.sheet[-1].outcome, table.seat)
        more = centred(line, "accent")
    else:
        more, keys = centred(words.guide_farewell(), "accent"), []
    paper = Paper(words.practice_mark(), (*more, *[""] * bool(more), *score.lines))
    done = Key("enter" if practice.lesson else "e", _("End the practice"), EndPractice())
    return Form(paper, open_items(ui, state, *keys, done), topic=match.head)


def guide_key(label: str = "") -> Key:
    return Key("g", label or words.guide_offer(), StartGuide())


def coach_key(label: str = "") -> Key:
    return Key("k", label or _("Coach"), AskCoach())


def take_back_key(label: str = "") -> Key:
    return Key("x", label or _("Take back"), TakeBack(), _("Take back your last move?"))
