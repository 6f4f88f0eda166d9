"""The settings that are chosen once and remembered: name, language, deck and the bots' level."""

from collections.abc import Callable
from functools import partial

from ropjarka_net.environment import checked_name

from ..bots import LEVELS
from ..i18n import LANGUAGES, _, language, set_language
from ..words.phrases import level_name
from .dialog import Form, Popup
from .drawing.paper import Paper
from .menu import Item, stepped
from .room import Room
from .text_field import TextField


def open_preferences(room: Room) -> None:
    def form() -> Form:
        name = _("Name: {name}").format(name=room.session.name)
        tongue = _("Language: {language}").format(language=LANGUAGES[language()])
        four_colours = room.session.settings.four_colours
        deck = _("Deck: four colours") if four_colours else _("Deck: red and black")
        items = [
            *[Item("n", name, partial(ask_name, room), stays=True)]
            * (not room.session.engine.table),
            Item("l", tongue, partial(_next_language, room), stays=True),
            Item("d", deck, partial(_other_deck, room), stays=True),
            level_item(room),
            Item("escape", _("Close")),
        ]
        return Form(Paper(_("Settings"), listed=True), items)

    room.open(Popup(room, form))


def level_item(room: Room) -> Item:
    session = room.session

    def next_level() -> None:
        session.remember(level=stepped(LEVELS, session.level, 1))

    label = _("Level of new bots: {level}").format(level=level_name(session.level))
    return Item("v", label, next_level, stays=True)


def ask_name(room: Room, then: Callable[[], object] = lambda: None) -> None:
    """`then` follows an answer, and also a refusal to give one."""

    def accept(text: str) -> None:
        name = checked_name(text)
        with room.explaining():
            room.session.remember(name=name)
        then()

    asking = Paper(_("Your name"), (_("What should the others at the table call you?"),))
    room.open(TextField(room, asking, accept, room.session.name, cancel=then))


def _next_language(room: Room) -> None:
    set_language(stepped(list(LANGUAGES), language(), 1))
    room.session.remember(language=language())


def _other_deck(room: Room) -> None:
    room.session.remember(four_colours=not room.session.settings.four_colours)
