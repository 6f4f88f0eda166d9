"""Each time that a match went on under a new charter: who left, who came, and the deal's fate."""

from msgspec import Struct

from ropjarka_protocol.log import Log
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.seats import SEATS, Seat
from ropjarka_protocol.succession import Change, DealFate, change_in, deal_fate


class Takeover(Struct, frozen=True):
    before: Match
    after: Match
    signers: frozenset[bytes]

    @property
    def replaced(self) -> list[Seat]:
        """The seats that went to another for good. A bot that only changes its laptop stays."""
        return [
            seat
            for seat, old, new in zip(SEATS, self.before.holders, self.after.holders, strict=True)
            if old.key != new.key and not (old.is_bot and new.is_bot and old.name == new.name)
        ]

    @property
    def stood_in(self) -> list[Seat]:
        """The seats that got a stand-in."""
        return sorted(self.after.away - self.before.away)

    @property
    def left(self) -> list[Seat]:
        """The people who were playing, and no longer are."""
        gone = {*self.replaced, *self.stood_in} - self.before.away
        return [seat for seat in sorted(gone) if not self.before.holders[seat].is_bot]

    @property
    def branch(self) -> bool:
        return self.after.record_id != self.before.record_id

    @property
    def fate(self) -> DealFate:
        change = change_in(self.before, self.after.charter) if self.after.playable else Change()
        return deal_fate(self.before, change)

    @property
    def deal(self) -> int:
        """The number of the deal on the table, from 1."""
        scored = self.before.deal is not None and self.before.deal.outcome is not None
        return len(self.before.sheet) + (not scored)


def takeovers(log: Log) -> list[Takeover]:
    return [
        Takeover(chain.before, chain.start, chain.signed_charter.signers(chain.start.charter))
        for chain in log.chains
        if chain.before
    ]
