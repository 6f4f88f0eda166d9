"""The terms of the next match that we start, and of the table that we have opened."""

from msgspec.structs import replace

from ropjarka_protocol.errors import N_
from ropjarka_protocol.rules.house import HouseRules

from ...i18n import _
from ...words.house_rules import rules_line
from ...words.terms import hints_line, match_length
from ..backend import Backend
from ..state import Stage, State
from . import Action, Reply, require


class _BeforeTheStart(Action):
    @staticmethod
    def check(state: State) -> None:
        refusal = N_("Only the table's opener can do that.")
        require(state.stage in (Stage.LOBBY, Stage.OPENING), refusal)


class SetLength(_BeforeTheStart):
    deals: int | None

    def run(self, backend: Backend) -> Reply:
        _change(backend, deals=self.deals)
        return [_("Your next match: {length}.").format(length=match_length(backend.terms))]


class SetRules(_BeforeTheStart):
    """The house rules, which are remembered."""

    rules: HouseRules

    def run(self, backend: Backend) -> Reply:
        _change(backend, rules=self.rules)
        backend.remember(rules=self.rules.chosen())
        return [rules_line(self.rules)]


class AllowHints(_BeforeTheStart):
    allowed: bool

    def run(self, backend: Backend) -> Reply:
        _change(backend, hints=self.allowed)
        return [hints_line(self.allowed)]


class AcceptTerms(Action):
    """The opener has changed them since we sat down, and we sign nothing until we accept."""

    @staticmethod
    def check(state: State) -> None:
        require(state.gathering and state.gathering.terms_changed, N_("That is not possible now."))

    def run(self, backend: Backend) -> None:
        backend.engine.answer(True)


def _change(backend: Backend, **changes: object) -> None:
    backend.terms = replace(backend.terms, **changes)
    if backend.engine.stage is Stage.OPENING:
        backend.engine.opener.set_terms(backend.terms)
