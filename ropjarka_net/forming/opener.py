"""Filling a table and collecting its signatures: for a new match, a rematch or a successor.

The opener repeats its whole offer, and each guest its whole request, so a lost message costs only
time. Once the charter is signed, the opener is a player like the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ropjarka_protocol.charter import Carry, SignedCharter, with_signatures
from ropjarka_protocol.crypto.group import NotInGroup, decode_points
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.players import Player, new_bot
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.wire import Admission, Offer, Request

from ..environment import Environment

BOT_NAMES = ("Räven", "Ugglan", "Älgen", "Björnen", "Lodjuret", "Bävern", "Tranan", "Igelkotten")
_MOST_GUESTS = 16


@dataclass(slots=True)
class _Guest:
    request: Request
    player: Player
    heard: float
    refusal: Admission | None = None


class Opener:
    def __init__(
        self, env: Environment, name: str, seats: Sequence[Player | None], terms: Terms
    ) -> None:
        """`seats` holds ourselves, and whoever is invited to keep a seat."""
        self._env = env
        self.id, self.name, self.terms = env.entropy(16), name, terms
        self.partners_chosen = False
        self.seats = list(seats)
        self.invited = {p.key for p in seats if p and not p.is_bot} - {env.key}
        self.carry: Carry | None = None
        self.admit_all = False
        self.ready = True  # to start as soon as the seats are filled
        self.barred: set[bytes] = set()  # the keys of those whom a successor replaces
        self.declined_by: bytes | None = None  # an invited player who said no
        self._guests: dict[bytes, _Guest] = {}

    @property
    def knocking(self) -> list[Player]:
        return [g.player for key, g in self._guests.items() if self._admission(key) == "waiting"]

    @property
    def undecided(self) -> set[bytes]:
        return self.invited - self._guests.keys()

    @property
    def public(self) -> bool:
        """Whether strangers may see the table."""
        return not self.undecided and (None in self.seats or not (self.invited or self.carry))

    def wants(self, key: bytes) -> bool:
        return key in self.invited or self._place(key) is not None

    # What the opener does

    def admit(self, key: bytes) -> None:
        if self._admission(key) == "waiting":
            self._seat(self._guests[key].player, (2, 1, 3, 0))

    def add_bot(self, level: str, not_called: Sequence[str] = ()) -> None:
        names = *not_called, *(player.name for player in self.seats if player)
        taken = set(map(str.casefold, names))
        for name in BOT_NAMES:
            if name.casefold() not in taken:
                bot = new_bot(name, level, self._env.entropy(16), self._env.key)
                self._seat(bot, (1, 3, 2, 0))
                return

    def remove(self, key: bytes) -> None:
        """Turn away someone who knocks, or free the seat of a guest or a bot."""
        if key != self._env.key and key not in self.invited:
            self._unseat(key)
            if guest := self._guests.get(key):
                guest.refusal = "declined"
            self._env.wake()

    def choose_partners(self, chosen: bool) -> None:
        """With chosen partners, the table waits for `start`."""
        self.partners_chosen, self.ready = chosen, not chosen
        self._env.wake()

    def partner_with(self, key: bytes) -> None:
        if place := self._place(key):
            self.seats[2], self.seats[place] = self.seats[place], self.seats[2]
            self.choose_partners(True)

    def set_terms(self, terms: Terms) -> None:
        self.terms = terms
        self._env.wake()

    def start(self) -> None:
        self.ready = True
        self._env.wake()

    # What the network and the clock do

    def offer(self, to: bytes) -> Offer:
        first, second, third, fourth = self.seats
        final = self.ready and None not in self.seats and not self.undecided
        seats = first, second, third, fourth
        return Offer(
            self.id,
            self.name,
            seats,
            self.terms,
            self.partners_chosen,
            self.carry,
            self._admission(to),
            final,
        )

    def receive(self, sender: bytes, request: Request) -> None:
        player = request.player
        if request.table != self.id or sender in self.barred:
            return
        if player is None:
            self.declined_by = sender if sender in self.invited else self.declined_by
            self._forget(sender)
            return
        known = self._guests.get(sender)
        if not (player.key == player.run_by == sender and _sound(sender)):
            return
        if known and known.player == player:
            known.request, known.heard = request, self._env.clock()
        elif known or sender in self.invited or len(self._guests) < _MOST_GUESTS:
            self._guests[sender] = _Guest(request, player, self._env.clock())
            if (place := self._place(sender)) is not None:
                self.seats[place] = player
        if self.admit_all:
            self.admit(sender)

    def tick(self) -> None:
        for key, guest in list(self._guests.items()):
            if self._env.silent_since(guest.heard):
                self._forget(key)

    def signed_charter(self) -> SignedCharter | None:
        """The signed charter, once everyone has signed the table as it now stands."""
        offer = self.offer(self._env.key)
        charter = offer.charter
        if charter is None or not offer.final:
            return None
        signatures = {key: b"".join(g.request.signatures) for key, g in self._guests.items()}
        signatures[self._env.key] = charter.signature(self._env.signer)
        if not all(charter.signed_by(key, signatures[key]) for key in charter.laptops):
            return None
        return with_signatures(charter, signatures)

    def _admission(self, key: bytes) -> Admission:
        guest = self._guests.get(key)
        if guest is None:
            return "invited" if key in self.invited else "unknown"
        if self._place(key) is not None:
            return "seated"
        return guest.refusal or ("waiting" if None in self.seats else "full")

    def _place(self, key: bytes) -> int | None:
        return next(
            (n for n, player in enumerate(self.seats) if player and player.key == key), None
        )

    def _seat(self, player: Player, liking: tuple[int, ...]) -> None:
        """People first take the seat opposite the opener, and bots the other two."""
        place = next((place for place in liking if self.seats[place] is None), None)
        if place is None:
            raise Explained(N_("The table is full."))
        self.seats[place] = player
        self._env.wake()

    def _unseat(self, key: bytes) -> None:
        if (place := self._place(key)) is not None:
            self.seats[place] = None

    def _forget(self, key: bytes) -> None:
        if self._guests.pop(key, None) and key not in self.invited:
            self._unseat(key)


def _sound(key: bytes) -> bool:
    try:
        return bool(decode_points([key]))
    except NotInGroup:
        return False
