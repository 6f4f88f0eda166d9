"""The answers that the command line has given beforehand: `--autoplay` and `--admit-all`."""

from contextlib import suppress

from ropjarka_protocol.errors import Explained

from .backend import Backend
from .state import ProposalKind


def answer_unattended(backend: Backend) -> None:
    """With nobody at the keys we agree to what keeps the table going, but start no new match."""
    asked, engine = backend.command_line, backend.engine
    if not (asked.autoplay or asked.admit_all):
        return
    status = engine.status()
    table, proposal = status.table, status.proposal
    with suppress(Explained):  # it is asked again at the next change
        if asked.admit_all and table and table.knocking:
            engine.let_in(table.knocking[0].key)
        if not asked.autoplay:
            return
        if proposal and not proposal.accepted and proposal.kind is not ProposalKind.REMATCH:
            engine.answer(True, proposal.id)
        elif status.gathering and status.gathering.terms_changed:
            engine.answer(True)
        elif table and table.partner_concedes:
            backend.table.concede(True)
        elif table and table.shared_with:
            engine.go_back()
