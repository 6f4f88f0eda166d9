"""The settings that are chosen once and remembered."""

from collections.abc import Callable
from functools import partial

from ropjarka_protocol.errors import Explained
from ropjarka_protocol.text import clean

from ..bots import LEVELS
from ..i18n import LANGUAGES, _, language
from ..session.actions.settings import SetDeck, SetLanguage, SetLevel, SetName
from ..session.actions.tempo import SetOneKey, SetSpeed
from ..session.state import State
from ..typed_values import SPEEDS
from ..words.errors import explain
from ..words.phrases import level_name, speed_name
from .action_items import Key, open_items
from .dialog import Form, Popup
from .drawing.dialog_box import Paper
from .menu import Item, stepped
from .text_field import TextField
from .ui import Ui


def open_settings(ui: Ui) -> None:
    def form() -> Form:
        state = ui.session.state()
        name = _("Name: {name}").format(name=state.name)
        spoken = _("Language: {language}").format(language=LANGUAGES[language()])
        four_colours = state.settings.four_colours
        deck = _("Deck: four colours") if four_colours else _("Deck: red and black")
        one_key = state.settings.one_key
        keys_label = _("One key plays: on") if one_key else _("One key plays: off, Enter confirms")
        keys: tuple[Key | Item, ...] = (
            *[Item("n", name, partial(ask_name, ui), stays=True)] * state.allows(SetName),
            Key("l", spoken, SetLanguage(stepped(list(LANGUAGES), language(), 1)), stays=True),
            Key("d", deck, SetDeck(not four_colours), stays=True),
            level_key(state),
            speed_key(state),
            Key("k", keys_label, SetOneKey(not one_key), stays=True),
            Item("escape", _("Close")),
        )
        return Form(Paper(_("Settings"), listed=True), open_items(ui, state, *keys))

    ui.open(Popup(ui, form))


def level_key(state: State) -> Key:
    level = state.settings.level
    label = _("Level of new bots: {level}").format(level=level_name(level))
    return Key("v", label, SetLevel(stepped(LEVELS, level, 1)), stays=True)


def speed_key(state: State) -> Key:
    speed = state.settings.speed
    label = _("Speed: {speed}").format(speed=speed_name(speed))
    return Key("f", label, SetSpeed(stepped(list(SPEEDS), speed, 1)), stays=True)


def ask_name(ui: Ui, then: Callable[[], object] = lambda: None) -> None:
    """`then` follows an answer, and also a refusal to give one."""

    def accept(text: str) -> None:
        try:
            ui.do(SetName(text))
        except Explained as refusal:
            if ui.session.state().settings.name != clean(text):
                raise
            ui.message = explain(refusal)  # it could not be saved, but holds for this run
        then()

    asking = Paper(_("Your name"), (_("What should the others at the table call you?"),))
    ui.open(TextField(ui, asking, accept, ui.session.state().name, cancel=then))
