"""A table for practice: one person and three bots, with open cards in memory.

Nothing here is signed, sent or stored. The front ends draw it as any other table, so it keeps a
`Match` of its own, whose charter is only a list of names.
"""

import os
import random
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ropjarka_net.status import Status
from ropjarka_protocol.charter import Charter
from ropjarka_protocol.crypto.masked import Masked
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Scored, begin
from ropjarka_protocol.players import Player
from ropjarka_protocol.referee import result_of
from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.cards import DECK, bits
from ropjarka_protocol.rules.deal import Deal, new_deal
from ropjarka_protocol.rules.moves import Move, showing
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.seats import SEATS, Seat, left_of
from ropjarka_protocol.rules.view import View
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.version_rules import CURRENT

from ..words.moves import advise
from . import guided_deal
from .review import Review
from .state import PracticeKind, Practising


class _Practised(Scored, frozen=True, kw_only=True, dict=True):
    played: Opened

    @cached_property
    def opened(self) -> Opened:
        return self.played


class Setting(Struct, frozen=True):
    """Who plays, and what the practice is."""

    kind: PracticeKind
    seat: Seat  # the person's
    names: tuple[str, ...]
    levels: tuple[str, ...]  # by seat
    terms: Terms
    original: Scored | None = None  # how the same cards went at the table
    return_to: "tuple[Practice | None, Review | None]" = None, None


class Practice:
    so_far: Opened  # the deal that is played, or else the last one
    _position: OpenDeal

    def __init__(self, setting: Setting, sheet: Sequence[Scored], so_far: Opened) -> None:
        """`sheet` has the deals before the one that is played."""
        self.setting, self.seat, self.over = setting, setting.seat, False
        match = begin(_charter(setting), tuple(sheet))
        self.match = replace(match, chores=(), has_teams=True, draw_due=False)
        self._deal(so_far)

    @property
    def to_move(self) -> View | None:
        return None if self.over else self._position.view(self._position.deal.turn)

    @property
    def view(self) -> View | None:
        return None if self.over else self._position.view(self.seat)

    @property
    def scripted(self) -> Move | None:
        """The move that the guide has in mind for the seat on turn."""
        guided = self.setting.kind is PracticeKind.GUIDE
        return guided_deal.scripted(len(self.so_far.moves)) if guided else None

    @property
    def holds_a_match(self) -> bool:
        """Whether it, or the practice that it began in, is an unfinished match."""
        beneath, _review = self.setting.return_to
        unfinished = self.setting.kind is PracticeKind.MATCH and not self.over
        return unfinished or bool(beneath and beneath.holds_a_match)

    def status(self, real: Status) -> Practising:
        kind, table = self.setting.kind, real.table
        lesson = (
            guided_deal.lesson_at(len(self.so_far.moves)) if kind is PracticeKind.GUIDE else None
        )
        shared = bool(table and table.others and not (table.watching or table.match.result))
        asked = real.proposal and not real.proposal.accepted
        waits = bool(table and table.others and (table.my_turn or table.partner_concedes or asked))
        original = self.setting.original
        return Practising(kind, self.over, original, lesson, waits, shared, self.holds_a_match)

    def play(self, move: Move) -> None:
        """For the seat on turn. Raises `Explained`."""
        seat = self._position.deal.turn
        self._position.view(seat).check(move)
        if (wanted := self.scripted) and move != wanted:
            advice = advise(self.match.names, seat, wanted)
            raise Explained(N_("Follow the guide for now. {advice}"), advice=advice)
        made = seat, showing(move, self._position.hands[seat])
        self.so_far = replace(self.so_far, moves=(*self.so_far.moves, made))
        self._position = self._position.after(*made)
        self._show(self._position.deal)
        if self._position.deal.outcome:
            self._score(self._position.deal)

    def _deal(self, so_far: Opened) -> None:
        self.so_far = so_far
        self._position = so_far.positions()[-1]
        self._show(self._position.deal)

    def _show(self, deal: Deal) -> None:
        self.match = replace(
            self.match, deal=deal, standing=deal.standing, dealer=deal.dealer, head=os.urandom(32)
        )

    def _score(self, deal: Deal) -> None:
        match, outcome = self.match, deal.outcome
        assert outcome
        line = _Practised(deal, outcome, match.names, match.players, Masked(), played=self.so_far)
        whole_match = self.setting.kind is PracticeKind.MATCH
        result = result_of(outcome, match.last_deal) if whole_match else None
        self.match = replace(
            match, deal=None, standing=outcome.after, sheet=(*match.sheet, line), result=result
        )
        self.over = result is not None or not whole_match
        if not self.over:
            deck = random.sample(DECK, len(DECK))
            start = new_deal(outcome.after, left_of(deal.dealer), deal.rules)
            self._deal(Opened(tuple(bits(deck[seat::4]) for seat in SEATS), (), start))


def _charter(setting: Setting) -> Charter:
    keys = [os.urandom(32) for _seat in SEATS]
    players = tuple(
        Player(key, name, b"", keys[setting.seat], "" if seat == setting.seat else level)
        for seat, key, name, level in zip(SEATS, keys, setting.names, setting.levels, strict=True)
    )
    return Charter(os.urandom(32), players, setting.terms, False, None, CURRENT)
