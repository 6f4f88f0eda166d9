"""Going on after a match, or without a player: proposing it, and answering a proposal."""

from msgspec.structs import replace

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.text import TABLE_NAME_LENGTH
from ropjarka_protocol.wire import Offer

from .lobby import Lobby
from .local import Local
from .opener import Opener
from .status import Proposal, Sequel
from .table import Table


class Sequels:
    def __init__(self, local: Local, lobby: Lobby, table: Table) -> None:
        self._local, self._lobby, self._table = local, lobby, table
        self._ours: Sequel | None = None
        self._declined: set[bytes] = set()  # table ids

    def proposal(self) -> Proposal | None:
        lobby, table = self._lobby, self._table
        if lobby.opener and self._ours:
            lost = self._lost(lobby.opener.offer(self._local.key))
            waiting = [
                s for s, p in enumerate(table.match.players) if p.key in lobby.opener.undecided
            ]
            return Proposal(self._ours, table.seat, lost, True, tuple(waiting))
        if lobby.guest:
            return self._theirs(lobby.guest.host, lobby.guest.agreed, accepted=True)
        invitation = self._invitation()
        return self._theirs(*invitation, accepted=False) if invitation else None

    def propose(self, sequel: Sequel, level: str) -> None:
        """`level` is for the bots that would take the lost seats. Newcomers must be admitted."""
        table, match, local = self._table, self._table.match, self._local
        rematch = sequel is Sequel.REMATCH
        if rematch != (match.result is not None) or table.stopped:
            raise Explained(N_("That is not possible now."))
        gone = table.presence.away
        if rematch and gone:
            raise Explained(N_("A rematch needs everyone, and someone has left."))
        if not rematch and not gone:
            raise Explained(N_("Nobody is away."))
        me = local.player(match.players[table.seat].name)
        seats = [None if p.host in gone else me if p.key == me.key else p for p in match.players]
        options = match.charter.options
        options = replace(options, partners_chosen=True) if rematch else options
        self._lobby.withdraw()
        opener = Opener(local, me.name[:TABLE_NAME_LENGTH], seats, options)
        opener.barred = {player.key for player in match.players if player.host in gone}
        opener.carry = None if rematch else match.carry()
        for _ in opener.barred if sequel is Sequel.BOT else ():
            opener.add_bot(level)
        self._lobby.opener, self._ours = opener, sequel

    def answer(self, yes: bool) -> None:
        """Accept the proposal on the table. No declines it, or withdraws our own."""
        lobby, invitation = self._lobby, self._invitation()
        if invitation and not (lobby.opener or lobby.guest):
            lobby.join(invitation[0], self._table.match.players[self._table.seat].name)
        if not yes:
            if lobby.guest:
                self._declined.add(lobby.guest.offer.table)
            lobby.withdraw()

    def review(self) -> Explained | None:
        """Keep our proposal true to the match. Returns why it fell, if it did."""
        lobby, table = self._lobby, self._table
        opener, match, away = lobby.opener, table.match, table.presence.away
        if opener is None:
            return None
        names = dict(zip((player.key for player in match.players), match.names, strict=True))
        back = (opener.barred & set(table.others)) - away
        for keys, template in (
            ({opener.declined_by} & names.keys(), N_("{name} said no.")),
            (opener.invited & away, N_("{name} has left.")),
            (back, N_("{name} is back.")),
        ):
            if keys:
                lobby.withdraw()
                return Explained(template, name=next(names[key] for key in names if key in keys))
        moved = any(
            seated and seated.key in names and seated.key != player.key
            for seated, player in zip(opener.seats, match.players, strict=True)
        )
        if opener.carry and (match.result or moved):  # the last card, or the draw, came in late
            lobby.withdraw()
        elif opener.carry:
            opener.carry = match.carry()
            opener.ready = all(map(table.presence.level, opener.invited))
        self._give_way()
        return None

    def _give_way(self) -> None:
        """When two propose at once, the lower key's proposal stands."""
        ours, invitation = self.proposal(), self._invitation()
        if ours and invitation and invitation[0] < self._local.key:
            theirs = self._theirs(*invitation, accepted=False)
            self._lobby.withdraw()
            if (theirs.sequel, theirs.lost) == (ours.sequel, ours.lost):
                self.answer(True)

    def _invitation(self) -> tuple[bytes, Offer] | None:
        table, match = self._table, self._table.match
        for host in sorted(table.others):
            seen = self._lobby.sightings.get(host)
            offer = seen.offer if seen else None
            if offer and offer.you == "invited" and offer.table not in self._declined:
                if offer.carry is None:
                    fits = match.result is not None and not self._lost(offer)
                else:  # nobody is replaced while we can hear them
                    away = table.seats_run_by(table.presence.away)
                    fits = offer.carry.match == match.id and away.issuperset(self._lost(offer))
                if fits:
                    return host, offer
        return None

    def _lost(self, offer: Offer) -> tuple[int, ...]:
        staying = {player.key for player in offer.seats if player}
        return tuple(s for s, p in enumerate(self._table.match.players) if p.key not in staying)

    def _theirs(self, host: bytes, offer: Offer, accepted: bool) -> Proposal:
        lost = self._lost(offer)
        bots = all((player := offer.seats[seat]) and player.is_bot for seat in lost)
        sequel = Sequel.REMATCH if offer.carry is None else Sequel.BOT if bots else Sequel.NEWCOMER
        return Proposal(sequel, self._table.match.seat_of(host) or 0, lost, accepted)
