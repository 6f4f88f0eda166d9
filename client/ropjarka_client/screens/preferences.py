"""The settings that are chosen once and remembered: name, language, deck and the bots' level."""

from collections.abc import Callable
from functools import partial

from ropjarka_net.local import checked_name

from ..bots import LEVELS
from ..i18n import LANGUAGES, _, language, set_language
from ..settings import save_settings
from ..words.phrases import level_name
from .dialog import Form, Popup
from .drawing.paper import Paper
from .entry import Entry
from .menu import Item, stepped
from .room import Room


def open_preferences(room: Room) -> None:
    def form() -> Form:
        name = _("Name: {name}").format(name=room.session.choices.name)
        tongue = _("Language: {language}").format(language=LANGUAGES[language()])
        deck = _("Deck: four colours") if room.settings.four_colours else _("Deck: red and black")
        items = [
            *[Item("n", name, partial(ask_name, room), stays=True)] * (not room.session.peer.table),
            Item("l", tongue, partial(_next_language, room), stays=True),
            Item("d", deck, partial(_other_deck, room), stays=True),
            level_item(room),
            Item("escape", _("Close")),
        ]
        return Form(Paper(_("Settings"), listed=True), items)

    room.open(Popup(room, form))


def level_item(room: Room) -> Item:
    choices = room.session.choices

    def next_level() -> None:
        room.settings.level = choices.level = stepped(LEVELS, choices.level, 1)
        _save(room)

    label = _("Level of new bots: {level}").format(level=level_name(choices.level))
    return Item("v", label, next_level, stays=True)


def ask_name(room: Room, then: Callable[[], object] = lambda: None) -> None:
    """`then` follows an answer, and also a refusal to give one."""

    def accept(text: str) -> None:
        room.settings.name = room.session.choices.name = checked_name(text)
        with room.explaining():
            _save(room)
        then()

    asking = Paper(_("Your name"), (_("What should the others at the table call you?"),))
    room.open(Entry(room, asking, accept, room.session.choices.name, cancel=then))


def _next_language(room: Room) -> None:
    room.settings.language = stepped(list(LANGUAGES), language(), 1)
    set_language(room.settings.language)
    _save(room)


def _other_deck(room: Room) -> None:
    room.settings.four_colours = not room.settings.four_colours
    _save(room)


def _save(room: Room) -> None:
    save_settings(room.session.home, room.settings)
