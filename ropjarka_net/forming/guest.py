"""Asking for a seat at someone else's table, and signing its charter if it is what we agreed to."""

from ropjarka_protocol.charter import Charter
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match
from ropjarka_protocol.players import Player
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
        self.offer, self.agreed = offer, offer  # the latest, and the one that we said yes to
        self._heard = env.clock()
        self.signed: Charter | None = None
        self._signatures: tuple[bytes, ...] = ()
        self.successor: Charter | None = None  # the one that our yes has been used for
        self._was_seated = False

    @property
    def over(self) -> Explained | None:
        """Why we will not get this seat."""
        if self.offer.you == "closed" and self.agreed.you == "invited":
            return Explained(N_("The proposal has fallen: someone said no, or it was withdrawn."))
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

    def request(self, playing: Match | None) -> Request:
        """`playing` is the match that this table would follow."""
        charter = self.offer.charter if self.offer.final else None
        if charter and not self._acceptable(charter, playing):
            charter = None
        if charter and charter.carry and playing:
            # With two signed, the opener could lead each of us into a different one.
            self.successor = self.successor or charter
        if charter is None or self.successor not in (None, charter):
            self.signed, self._signatures = None, ()
        elif charter != self.signed:
            self._signatures = (charter.signature(self._env.signer),)
            self.signed = charter
        return Request(self.offer.table, self.player, self._signatures)

    def _acceptable(self, charter: Charter, playing: Match | None) -> bool:
        if self.player not in charter.players or charter.terms != self.agreed.terms:
            return False
        old, new = playing.players if playing else charter.players, charter.players
        return charter.carry is None and [p.key for p in old] == [p.key for p in new]
