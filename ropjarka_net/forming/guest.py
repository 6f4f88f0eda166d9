"""Asking for a seat at someone else's table, and signing its charter if it is what we agreed to."""

from collections.abc import Callable

from msgspec.structs import replace

from ropjarka_protocol.charter import Charter, read_charter
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.players import Player
from ropjarka_protocol.text import distinct_names
from ropjarka_protocol.wire import Offer, Request

from ..environment import Environment

_ENDINGS = {
    "declined": N_("The table's opener did not let you in."),
    "full": N_("That table is full."),
    "closed": N_("The table was closed before it started."),
}


class Guest:
    def __init__(self, env: Environment, opener_key: bytes, offer: Offer, player: Player) -> None:
        self._env, self.opener_key, self.player = env, opener_key, player
        self.offer = offer  # the latest
        self.terms, self._continues = offer.terms, offer.continues  # that our player said yes to
        self._heard = env.clock()
        self.signed: Charter | None = None
        self._signature: bytes | None = None
        self._was_seated = self._is_our_own_match = False

    @property
    def over(self) -> Explained | None:
        """Why we will not get this seat."""
        if self._is_our_own_match:
            return Explained(N_("You already have a seat in that match. Resume it instead."))
        if self.offer.you == "declined" and self._was_seated:
            return Explained(N_("The table's opener has taken back your seat."))
        if self.offer.you in _ENDINGS:
            return Explained(_ENDINGS[self.offer.you])
        if self._env.silent_since(self._heard):
            return Explained(N_("The table's opener is gone."))
        return None

    def receive(self, offer: Offer) -> None:
        if offer.table == self.offer.table:
            self.offer, self._heard = offer, self._env.clock()
            self._was_seated |= offer.you == "seated"
            self._give_up_a_taken_name(offer)

    def request(self, plays_in: Callable[[bytes], bool]) -> Request:
        """`plays_in` says whether we hold a seat in a stored record."""
        data = self.offer.charter
        if data and not (self.signed and self.signed.data == data):
            charter = self._acceptable(data)
            # There our signature would be a vote, given without our log.
            if charter and charter.carry and plays_in(charter.carry.record):
                self._is_our_own_match = True
            elif charter:
                self.signed, self._signature = charter, charter.signature(self._env.signer)
        return Request(self.offer.table, self.player, self.terms, self._signature)

    def _give_up_a_taken_name(self, offer: Offer) -> None:
        """Two may have asked at once under one name. The one in the later seat takes a number."""
        seats = [seat for seat in offer.seats if seat]
        ours = next((n for n, seat in enumerate(seats) if seat.mark == "you"), None)
        if ours is not None and seats[ours].name == self.player.name:
            first = [s.name for n, s in enumerate(seats) if n < ours or s.level is not None]
            if distinct_names([*first, self.player.name])[-1] != self.player.name:
                others = [seat.name for seat in seats if seat.mark != "you"]
                name = distinct_names([*others, self.player.name])[-1]
                self.player = replace(self.player, name=name)

    def _acceptable(self, data: bytes) -> Charter | None:
        try:
            charter = read_charter(data)
        except Malformed:
            return None
        carry, earlier = charter.carry, self.signed
        continues = "" if carry is None else "branch" if carry.branch else "match"
        shown = [(seat.name, seat.level) for seat in self.offer.seats if seat]
        seats = [(p.name, p.level if p.is_bot else None) for p in charter.players]
        agreed = (
            charter.procedure.agreement
            and self.player in charter.players
            and (charter.terms.stored(), continues) == (self.terms, self._continues)
            and (seats, charter.partners_chosen) == (shown, self.offer.partners_chosen)
            and not (earlier and 0 < charter.round <= earlier.round)  # one vote in a round
        )
        return charter if agreed else None
