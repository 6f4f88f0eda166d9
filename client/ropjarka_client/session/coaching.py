"""Works out what an open review lacks: the coach's report, and which of the bots' bids block.

It gets only deals whose hands have been opened. The work is done in the bots' process, one
decision a job, and gives way to any bot that has a move to make.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.moves import Bid
from ropjarka_protocol.rules.seats import SEATS

from ..bots import process
from ..bots.jobs import Dropped
from ..coach import jobs
from ..coach.decisions import decisions_in, in_order_of_cost
from .backend import Backend
from .review import Report, Review

_Answer = TypeVar("_Answer")

logger = logging.getLogger(__name__)


class Coaching:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._working: tuple[object, asyncio.Task[None]] | None = None  # on what

    def follow(self) -> None:
        review = self._backend.review
        wanted = _wanted(review)
        if self._working and (self._working[0] != wanted or self._working[1].done()):
            self._working[1].cancel()
            self._working = None
        if review and wanted and not self._working:
            work = self._report if review.wants_report else self._blocks
            self._working = wanted, self._backend.spawn(partial(work, review))

    async def _report(self, review: Review) -> None:
        decisions, notes = decisions_in(review.match, review.deal, [review.seat]), []
        try:
            for done, decision in enumerate(decisions):
                self._keep(review, Report(done / len(decisions)))
                if finding := await when_idle(jobs.examine, decision):
                    notes.append(decision.note(finding))
        except Exception as fault:  # the coach must not stop a match
            logger.exception("coach")
            if shown := self._backend.review:
                self._backend.review = replace(shown, coached=False)
            raise Explained(N_("The coach could not finish. Try again.")) from fault
        self._keep(review, Report(1, in_order_of_cost(notes)))

    def _keep(self, review: Review, report: Report) -> None:
        if (shown := self._backend.review) and shown.match.id == review.match.id:
            reports = {**shown.reports, (review.deal, review.seat): report}
            self._backend.review = replace(shown, reports=reports)
            self._backend.runner.wake()

    async def _blocks(self, review: Review) -> None:
        """`easy` bids on its cards alone, so it never means to block."""
        players, found = review.scored.players, {}
        bots = [s for s in SEATS if players[s].is_bot and players[s].level != "easy"]
        try:
            for decision in decisions_in(review.match, review.deal, bots):
                overbid = (
                    isinstance(decision.played, Bid) and decision.position.deal.bidder is not None
                )
                if overbid and (block := await when_idle(jobs.blocked, decision)):
                    found[decision.move] = block
        except Exception:  # the review does without them
            logger.exception("blocks")
        if (shown := self._backend.review) and shown.match.id == review.match.id:
            self._backend.review = replace(shown, blocks={**shown.blocks, review.deal: found})


def _wanted(review: Review | None) -> object:
    if review and review.wants_report:
        return review.match.id, review.deal, review.seat
    return (review.match.id, review.deal) if review and review.wants_blocks else None


async def when_idle(job: Callable[..., _Answer], *args: object) -> _Answer:
    """In the bots' process, and begun again whenever a bot at the real table has needed it."""
    while True:
        with suppress(Dropped):
            return await process.run(job, *args, if_idle=True)
