"""Proposing how the table goes on, and answering another's proposal."""

from ropjarka_net.forming.proposals import Proposals
from ropjarka_protocol.errors import N_

from ...i18n import _
from ..backend import Backend
from ..state import ProposalKind, State
from . import Action, Reply, require
from .table import InPlay


class ReplaceAbsent(Action):
    kind: ProposalKind

    @staticmethod
    def check(state: State) -> None:
        InPlay.check(state)
        require(state.at_table.away, N_("Nobody is away."))

    def run(self, backend: Backend) -> None:
        _proposals(backend).propose(self.kind, backend.settings.level)
        backend.look_around()


class Rematch(Action):
    """Propose one, or agree to one that came just before."""

    @staticmethod
    def check(state: State) -> None:
        require(state.at_table.match.result, N_("The match is not finished."))
        require(not state.at_table.away, N_("A rematch needs everyone, and someone has left."))

    def run(self, backend: Backend) -> None:
        if _proposals(backend).proposal():
            _proposals(backend).answer(True)
        else:
            _proposals(backend).propose(ProposalKind.REMATCH, backend.settings.level)


class AnswerProposal(Action):
    yes: bool

    @staticmethod
    def check(state: State) -> None:
        require(state.proposal and not state.proposal.accepted, N_("That is not possible now."))

    def run(self, backend: Backend) -> None:
        _proposals(backend).answer(self.yes)


class Withdraw(Action):
    """Take back our proposal, or our yes."""

    @staticmethod
    def check(state: State) -> None:
        require(state.proposal, N_("There is nothing to cancel."))

    def run(self, backend: Backend) -> Reply:
        _proposals(backend).answer(False)
        return [_("You have withdrawn.")]


def agree_unattended(backend: Backend) -> None:
    """With nobody at the keys we agree to replace a player, or the rest could never go on."""
    proposals = backend.engine.proposals if backend.command_line.autoplay else None
    proposal = proposals.proposal() if proposals else None
    if proposal and not proposal.accepted and proposal.kind is not ProposalKind.REMATCH:
        _proposals(backend).answer(True)


def _proposals(backend: Backend) -> Proposals:
    assert backend.engine.proposals  # there is one with every table
    return backend.engine.proposals
