"""Changing what is remembered. A change holds for this run even if it cannot be saved."""

from ropjarka_net.environment import checked_name
from ropjarka_protocol.errors import N_

from ...i18n import _, set_language
from ...words.phrases import level_name
from ..backend import Backend
from ..state import State
from . import Action, Reply, require


class SetName(Action):
    name: str

    @staticmethod
    def check(state: State) -> None:
        require(not state.table, N_("That is not possible now."))

    def run(self, backend: Backend) -> Reply:
        backend.remember(name=checked_name(self.name))
        return [_("You play as {name}.").format(name=backend.name)]


class SetLevel(Action):
    """Of new bots, and of the bot that plays during our break."""

    level: str

    def run(self, backend: Backend) -> Reply:
        backend.remember(level=self.level)
        return [_("New bots are {level}.").format(level=level_name(self.level))]


class SetLanguage(Action):
    language: str

    def run(self, backend: Backend) -> Reply:
        set_language(self.language)
        backend.remember(language=self.language)
        return [_("The language is English.")]


class SetDeck(Action):
    four_colours: bool

    def run(self, backend: Backend) -> None:
        backend.remember(four_colours=self.four_colours)
