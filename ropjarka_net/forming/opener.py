"""Filling a table and collecting its guests' signatures: for a new match, or for newcomers.

The opener repeats its whole offer, and each guest its whole request, so a lost message costs only
time. Once the charter is signed, the opener is a player like the rest.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ropjarka_protocol.charter import Charter, SignedCharter, new_charter, with_signatures
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.players import Player, new_bot
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.wire import Admission, Offer, Request, Shown

from ..environment import Environment
from .people import bot_name, is_person

_MOST_GUESTS = 16


@dataclass(slots=True)
class _Guest:
    request: Request
    player: Player
    heard: float
    refusal: Admission | None = None


class Opener:
    def __init__(
        self, env: Environment, name: str, me: Player, seats: Sequence[Player | None], terms: Terms
    ) -> None:
        """`seats` holds those whose seats are settled."""
        self._env, self._me = env, me
        self.id, self.name, self.terms = env.entropy(16), name, terms
        self.seats = list(seats)
        self._settled = {player.key for player in seats if player}
        self.partners_chosen = self.admit_all = False
        self.ready = True  # to start as soon as the seats are filled
        self.continues: Literal["", "match", "branch"] = ""
        self.charter: Charter | None = None  # what the guests are asked to sign
        self.by_invitation = False
        self.invited: dict[bytes, int] = {}  # watchers, each with the place that is kept for it
        self.barred: set[bytes] = set()  # the match's own laptops
        self.declined = False  # by an invited watcher
        self._guests: dict[bytes, _Guest] = {}

    @property
    def knocking(self) -> list[Player]:
        return [g.player for key, g in self._guests.items() if self._admission(key) == "waiting"]

    @property
    def public(self) -> bool:
        """Whether strangers may see the table."""
        return not self.by_invitation and (None in self.seats or not self.continues)

    @property
    def signatures(self) -> dict[bytes, bytes]:
        """Those that seated guests have sent, unchecked."""
        given = ((key, guest.request.signature) for key, guest in self._guests.items())
        return {key: signature for key, signature in given if signature and self.wants(key)}

    def wants(self, key: bytes) -> bool:
        return key in self.invited or self._place(key) is not None

    # What the opener does

    def admit(self, key: bytes) -> None:
        if self._admission(key) == "waiting":
            self._seat(self._guests[key].player, (2, 1, 3, 0))

    def add_bot(self, level: str) -> None:
        name = bot_name(player.name for player in self.seats if player)
        self._seat(new_bot(name, level, self._env.entropy(16), self._env.key), (1, 3, 2, 0))

    def remove(self, key: bytes) -> None:
        """Turn away someone who knocks, or free the seat of a guest or a bot."""
        if key not in self._settled:
            self._unseat(key)
            if guest := self._guests.get(key):
                guest.refusal = "declined"
            self._env.wake()

    def set_terms(self, terms: Terms) -> None:
        """Guests who sat down on other terms must agree again before they sign."""
        self._check_own_table()
        self.terms = terms
        self._env.wake()

    def choose_partners(self, chosen: bool) -> None:
        """With chosen partners, the table waits for `start`."""
        self._check_own_table()
        self.partners_chosen, self.ready = chosen, not chosen
        self._env.wake()

    def partner_with(self, key: bytes) -> None:
        if place := self._place(key):
            self.choose_partners(True)
            self.seats[2], self.seats[place] = self.seats[place], self.seats[2]

    def start(self) -> None:
        self.ready = True
        self._env.wake()

    # What the network and the clock do

    def offer(self, to: bytes) -> Offer:
        # The players' question decides who sits where, and the guest signs what it is shown.
        asked = self.charter if self.barred and to != self._env.key else None
        seats = asked.players if asked else self.seats
        first, second, third, fourth = (self._shown(p, to) if p else None for p in seats)
        you = self._admission(to)
        return Offer(
            self.id,
            self.name,
            self._me.name,
            (first, second, third, fourth),
            self.terms.stored(),
            asked.partners_chosen if asked else self.partners_chosen,
            self.continues,
            you,
            self.charter.data if self.charter and you == "seated" else None,
        )

    def receive(self, sender: bytes, request: Request) -> None:
        player, known = request.player, self._guests.get(sender)
        if request.table != self.id or sender in self.barred:
            return
        if player is None:
            self.declined |= sender in self.invited
            self._forget(sender)
        elif known and known.player == player:
            known.request, known.heard = request, self._env.clock()
        elif player.key == sender and is_person(player) and self._has_room_for(sender):
            self._guests[sender] = _Guest(request, player, self._env.clock())
            if (place := self.invited.get(sender, self._place(sender))) is not None:
                self.seats[place] = player
        if self.admit_all:
            self.admit(sender)

    def tick(self) -> None:
        for key, guest in list(self._guests.items()):
            if self._env.silent_since(guest.heard):
                self._forget(key)

    def first_charter(self) -> SignedCharter | None:
        """Ask for signatures on the table as it now stands. Returns it once all have signed."""
        players = [player for player in self.seats if player]
        full = self.ready and len(players) == len(self.seats)
        charter = self.charter = (
            new_charter(players, self.terms, self.partners_chosen) if full else None
        )
        if charter is None:
            return None
        signatures = self.signatures | {self._env.key: charter.signature(self._env.signer)}
        if all(charter.signed_by(key, signatures.get(key, b"")) for key in charter.laptops):
            return with_signatures(charter, signatures)
        return None

    def _check_own_table(self) -> None:
        if self.barred:
            raise Explained(N_("That is not possible now."))

    def _shown(self, player: Player, to: bytes) -> Shown:
        shown = player.name, player.level if player.is_bot else None
        guest = self._guests.get(player.key)
        if player.key == to:
            return Shown(*shown, "you")
        agrees = guest is None or guest.request.terms == self.terms.stored()
        return Shown(*shown, "" if agrees else "undecided")

    def _has_room_for(self, key: bytes) -> bool:
        if self.by_invitation:
            return key in self.invited
        return key in self._guests or len(self._guests) < _MOST_GUESTS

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

    def _seat(self, player: Player, liking: Iterable[int]) -> None:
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
        if self._guests.pop(key, None):
            self._unseat(key)
