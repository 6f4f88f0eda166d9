"""The answers that the command line has given beforehand: `--autoplay` and `--admit-all`."""

import asyncio
from contextlib import suppress

from ropjarka_protocol.errors import Explained

from .backend import Backend
from .state import ProposalKind

_DELAY = 0.1  # seconds: one look serves all the changes that come meanwhile


class AutoAnswers:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._due = False

    def follow(self) -> None:
        asked = self._backend.command_line
        if (asked.autoplay or asked.admit_all) and not self._due:
            self._due = True
            asyncio.get_running_loop().call_later(_DELAY, self._look)

    def _look(self) -> None:
        self._due = False
        with suppress(Explained):  # it is tried again after the next change
            self._answer()

    def _answer(self) -> None:
        """With nobody at the keys we agree to what keeps the table going, but to no new match."""
        asked, engine = self._backend.command_line, self._backend.engine
        status = engine.status()
        table, proposal = status.table, status.proposal
        if asked.admit_all and table and table.knocking:
            engine.let_in(table.knocking[0].key)
        if not asked.autoplay:
            return
        if proposal and not proposal.accepted and proposal.kind is not ProposalKind.REMATCH:
            engine.answer(True, proposal.id)
        elif status.gathering and status.gathering.terms_changed:
            engine.answer(True)
        elif table and table.partner_concedes:
            engine.concede(True)
        elif table and table.shared_with:
            engine.go_back()
