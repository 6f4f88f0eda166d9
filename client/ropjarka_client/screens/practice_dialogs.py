"""What practice adds to the table: its mark, the guide's lessons, and the form at its end."""

from collections.abc import Callable

from ropjarka_protocol.rules.cards import HEARTS, SUIT_CARDS
from ropjarka_protocol.rules.moves import Bid, Give, Move, Play
from ropjarka_protocol.rules.view import View

from ..i18n import _
from ..session.actions.practice import EndPractice, PlayOnFrom, StartGuide, TakeBack
from ..session.actions.review import AskCoach, OpenReview
from ..session.state import PracticeKind, State, TableState
from ..words import practice as words
from ..words.cards import card_face, in_order
from ..words.moves import advise
from ..words.score import headlines, standing_sentence
from .action_items import Key, open_items
from .card_keys import card_keys
from .dialog import Form
from .dialog_texts import centred, result_paper, spaced
from .drawing.canvas import Span
from .drawing.cards import chip
from .drawing.dialog_box import Paper
from .drawing.practice import lesson_panel, practice_badge
from .drawing.widgets import alarm
from .menu import Item
from .move_choice import Choice
from .picture import Layer, layer
from .ui import Ui


def practice_layers(table: TableState, choosing: bool, covered: bool) -> list[Layer]:
    practice = table.practice
    if practice is None:
        return []
    layers = [layer(practice_badge, words.practice_mark())]
    if (lesson := practice.lesson) and not (practice.over or covered):
        view = table.view if choosing else None
        task = _task(table, view, lesson.move) if view and lesson.move else ""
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
    match, practice, last = table.match, table.practice, table.match.sheet[-1]
    assert practice
    keys = [take_back_key(), coach_key(), Key("r", _("Review"), OpenReview())]
    if practice.kind is PracticeKind.MATCH:
        lines = result_paper(match, table.seat).lines
    else:
        summed = standing_sentence(match.names, match.standing)
        lines = (
            *(
                row
                for line in headlines(last.names, last.outcome)
                for row in centred(line, "strong")
            ),
            *centred(summed),
            "",
            *centred(words.closing_words(practice.original, last, table.seat), "accent"),
        )
    if practice.original:
        keys.insert(0, Key("a", _("Same cards again"), PlayOnFrom(0)))
    done = Key("enter" if practice.lesson else "e", _("End the practice"), EndPractice())
    items = open_items(ui, state, *keys, done)
    return Form(Paper(words.practice_mark(), lines), items, topic=match.head)


def _task(table: TableState, view: View, move: Move) -> str:
    """The guide's move, and the keys that make it."""
    key_of = {card: key for key, card in card_keys(view).items()}
    match move:
        case Play(card):
            keys = key_of[card]
        case Give(cards):
            keys = " ".join(key_of[card] for card in in_order(cards or 0))
        case Bid(amount):
            keys = " ".join(str(amount))
        case _:
            keys = Choice(view).key_of(move)
    press = _("Press {keys}, then Enter.").format(keys=keys)
    return f"{advise(table.match.names, table.seat, move, card_face)}\n{press}"


def guide_key(label: str = "") -> Key:
    return Key("g", label or words.guide_offer(), StartGuide())


def coach_key(label: str = "") -> Key:
    return Key("k", label or _("Coach"), AskCoach())


def take_back_key(label: str = "") -> Key:
    return Key("x", label or _("Take back"), TakeBack(), _("Take back your last move?"))
