"""A free seat at the table that we watch: one that was given up, or one in the next match."""

from collections import deque
from collections.abc import Iterable

from ropjarka_protocol.players import Player
from ropjarka_protocol.text import clean
from ropjarka_protocol.wire import Offer

from .lobby import Lobby


class SeatOffers:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._answered: deque[bytes] = deque(maxlen=8)  # table ids

    def offered_by(self, laptops: Iterable[bytes]) -> str | None:
        found = None if self._lobby.guest else self._find(laptops)
        return clean(found[1].opener) if found else None

    def answer(self, laptops: Iterable[bytes], player: Player, yes: bool) -> None:
        if not self._lobby.guest and (found := self._find(laptops)):
            self._ask_for(*found, player)
        if not yes:
            self._lobby.withdraw()

    def follow(self, laptops: Iterable[bytes]) -> None:
        """A second player who gives up a seat takes our invitation over, and our yes with it."""
        guest = self._lobby.guest
        found = self._find(laptops) if guest else None
        if guest and found and (found[1].you, found[1].terms) == ("invited", guest.terms):
            self._lobby.end()
            self._ask_for(*found, guest.player)

    def _find(self, laptops: Iterable[bytes]) -> tuple[bytes, Offer] | None:
        for key in sorted(laptops):
            offer = self._lobby.offer(key)
            if offer and None in offer.seats and offer.table not in self._answered:
                return key, offer
        return None

    def _ask_for(self, laptop: bytes, offer: Offer, player: Player) -> None:
        self._answered.append(offer.table)
        self._lobby.join(laptop, player)
