"""Proposing how the table goes on, and answering another's proposal."""

from ropjarka_protocol.errors import N_
from ropjarka_protocol.succession import DealFate

from ...i18n import _
from ...words.proposals import consequences
from ..backend import Backend
from ..state import Pairing, Person, ProposalKind, State
from . import Action, Reply, require
from .table import InPlay


class ReplaceAbsent(Action):
    kind: ProposalKind

    @staticmethod
    def check(state: State) -> None:
        InPlay.check(state)
        require(state.replacements, N_("Nobody is away."))

    def warning(self, state: State) -> str:
        """Proposing is our yes, so we too are told first if anything would be lost."""
        for each in state.replacements:
            if each.kind is self.kind and (each.branch or each.fate is DealFate.DEALT_AGAIN):
                return "\n\n".join(consequences(each))
        return ""

    def run(self, backend: Backend) -> None:
        backend.engine.propose(self.kind, backend.settings.level)
        backend.look_around()


class _AfterTheResult(Action):
    @staticmethod
    def check(state: State) -> None:
        require(state.in_match.match.result, N_("The match is not finished."))
        require(ProposalKind.REMATCH in state.possible, N_("That is not possible now."))


class NextMatch(_AfterTheResult):
    pairing: Pairing = Pairing.SAME

    def run(self, backend: Backend) -> None:
        """Two who propose the same at once have agreed. Anything else must be asked."""
        state = backend.state()
        if state.proposal and state.is_plain_rematch and self.pairing is Pairing.SAME:
            backend.engine.answer(True, state.proposal.id)
        else:
            backend.engine.propose(ProposalKind.REMATCH, backend.settings.level, self.pairing)


class HandOverSeat(_AfterTheResult):
    to: Person | None  # a watcher, or else a bot

    def run(self, backend: Backend) -> None:
        backend.engine.hand_over(self.to.key if self.to else None, backend.settings.level)


class AnswerProposal(Action):
    yes: bool
    proposal_id: bytes  # of the one that the player was shown

    @staticmethod
    def check(state: State) -> None:
        require(state.proposal and not state.proposal.accepted, N_("That is not possible now."))

    def run(self, backend: Backend) -> None:
        backend.engine.answer(self.yes, self.proposal_id)


class Withdraw(Action):
    """Take back our proposal, or our yes."""

    @staticmethod
    def check(state: State) -> None:
        require(state.proposal, N_("There is nothing to cancel."))

    def run(self, backend: Backend) -> Reply:
        backend.engine.answer(False)
        return [_("You have withdrawn.")]


class LeaveBranch(Action):
    @staticmethod
    def check(state: State) -> None:
        require(state.in_seat.shared_with, N_("There is no shared match to go back to just now."))

    def warning(self, state: State) -> str:
        return _("It goes on from where you parted. What you played in the branch does not count.")

    def run(self, backend: Backend) -> None:
        backend.engine.go_back()
