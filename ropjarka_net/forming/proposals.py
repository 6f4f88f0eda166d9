"""Going on after a match, or without a player: proposing it, and answering a proposal."""

from msgspec.structs import replace

from ropjarka_protocol.charter import Charter, SignedCharter
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.log import Ahead, Dropped
from ropjarka_protocol.text import distinct_names
from ropjarka_protocol.wire import Offer

from ..environment import Environment
from ..play.table import Table
from ..status import Proposal, ProposalKind
from .guest import Guest
from .lobby import Lobby
from .opener import Opener


class Proposals:
    def __init__(self, env: Environment, lobby: Lobby, table: Table) -> None:
        self._env, self._lobby, self._table = env, lobby, table
        # One nonce for every yes: a new one would change the charter, and void the others' yes.
        # The name is the one shown, so that a second Åsa stays Åsa 2.
        self._me = env.player(table.match.names[table.seat])
        self._ours: ProposalKind | None = None
        self._declined: set[bytes] = set()  # table ids
        self._gone_to: dict[bytes, bytes] = {}  # by opener_key: the successor that it has shown us
        self._breakaway = b""  # the last one that we told our player of

    def proposal(self) -> Proposal | None:
        lobby, table = self._lobby, self._table
        if lobby.opener and self._ours:
            lost = self._lost(lobby.opener.offer(self._env.key))
            waiting = [
                s for s, p in enumerate(table.match.players) if p.key in lobby.opener.undecided
            ]
            return Proposal(self._ours, table.seat, lost, True, tuple(waiting))
        if lobby.guest:
            return self._theirs(lobby.guest.opener_key, lobby.guest.agreed, accepted=True)
        invitation = self._invitation()
        return self._theirs(*invitation, accepted=False) if invitation else None

    def propose(self, kind: ProposalKind, level: str) -> None:
        """`level` is for the bots that would take the lost seats. Newcomers must be admitted."""
        table, match, me = self._table, self._table.match, self._me
        rematch = kind is ProposalKind.REMATCH
        if rematch != (match.result is not None) or table.stopped:
            raise Explained(N_("That is not possible now."))
        gone = table.heartbeats.away
        if rematch and gone:
            raise Explained(N_("A rematch needs everyone, and someone has left."))
        if not rematch and not gone:
            raise Explained(N_("Nobody is away."))
        seats = [None if p.run_by in gone else me if p.key == me.key else p for p in match.players]
        options = match.charter.options
        options = replace(options, partners_chosen=True) if rematch else options
        self._lobby.withdraw()
        opener = Opener(self._env, me.name, seats, options)
        opener.barred = {player.key for player in match.players if player.run_by in gone}
        opener.carry = None if rematch else match.carry()
        for _ in opener.barred if kind is ProposalKind.BOT else ():
            opener.add_bot(level, not_called=match.names)
        self._lobby.opener, self._ours = opener, kind

    def answer(self, yes: bool) -> None:
        """Accept the proposal on the table. No declines it, or withdraws our own."""
        lobby, invitation = self._lobby, self._invitation()
        if invitation and not (lobby.opener or lobby.guest):
            lobby.join(invitation[0], self._me)
        if not yes:
            if lobby.guest:
                self._declined.add(lobby.guest.offer.table)
            lobby.withdraw()

    def review(self) -> Explained | None:
        """Keep our proposal true to the match. Returns why it fell, if it did."""
        lobby, table = self._lobby, self._table
        opener, match, away = lobby.opener, table.match, table.heartbeats.away
        if lobby.guest and not lobby.guest.successor:  # one yes signs one charter
            self._give_way()
        if opener is None:
            return self._review_yes(lobby.guest) if lobby.guest else None
        names = dict(zip((player.key for player in match.players), match.names, strict=True))
        back = (opener.barred & set(table.others)) - away
        for keys, template in (
            (back, N_("{name} is back.")),
            ({opener.declined_by} & names.keys(), N_("{name} said no.")),
            (opener.invited & away, N_("{name} has left.")),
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
            opener.ready = all(map(table.heartbeats.level, opener.invited))
        self._give_way()
        return None

    def hear_replaced(
        self, sender: bytes, signed_charter: SignedCharter, new: Charter
    ) -> Explained | None:
        """Half the table can go on without us. Of fewer, we only return word."""
        table, match = self._table, self._table.match
        stayed = [key for key in table.others if key in new.laptops]
        known = new.id == self._breakaway or table.replica.log.chain(new.id)
        if sender not in stayed or known or match.result or table.stopped:
            return None
        self._gone_to[sender] = new.id
        # One of them could be showing us a successor that was signed and never used.
        silent = {key for key in stayed if self._gone_to.get(key) != new.id}
        if silent and not (silent <= table.heartbeats.away and self._could_follow(signed_charter)):
            return None
        if 2 * len(stayed) < len(table.charter.laptops):
            self._breakaway = new.id
            return Explained(
                N_("{name} has gone on without this table, and will not be back."),
                name=match.names[match.seat_of(sender) or 0],
            )
        table.stopped = Explained(
            N_("The others went on without you, and {name} has your seat."),
            name=distinct_names([player.name for player in new.players])[table.seat],
        )
        table.put_away(replaced=True)
        return None

    def _could_follow(self, signed_charter: SignedCharter) -> bool:
        try:
            self._table.replica.log.examine(signed_charter)
        except Dropped as why:
            return isinstance(why, Ahead)
        return True

    def _review_yes(self, guest: Guest) -> Explained | None:
        """A yes is for one charter, and holds only while those whom it replaces are away."""
        table = self._table
        away = table.seats_run_by(table.heartbeats.away)
        if back := [seat for seat in self._lost(guest.agreed) if seat not in away]:
            self._lobby.withdraw()
            return Explained(N_("{name} is back."), name=table.match.names[back[0]])
        if guest.needs_new_yes:
            self._lobby.end()  # without a no, so that the opener invites us again
        return None

    def _give_way(self) -> None:
        """Of two proposals at once the lower key's stands, and takes over a yes to its terms."""
        ours, invitation, guest = self.proposal(), self._invitation(), self._lobby.guest
        if ours and invitation and invitation[0] < (guest.opener_key if guest else self._env.key):
            theirs = self._theirs(*invitation, accepted=False)
            self._lobby.end()  # without a no, which the other proposer would be told of
            if (theirs.kind, theirs.lost) == (ours.kind, ours.lost):
                self.answer(True)

    def _invitation(self) -> tuple[bytes, Offer] | None:
        table, match = self._table, self._table.match
        for opener_key in sorted(table.others):
            seen = self._lobby.sightings.get(opener_key)
            offer = seen.offer if seen else None
            if offer and offer.you == "invited" and offer.table not in self._declined:
                if offer.carry is None:
                    fits = match.result is not None and not self._lost(offer)
                else:  # nobody is replaced while we can hear them
                    away = table.seats_run_by(table.heartbeats.away)
                    fits = offer.carry.match == match.id and away.issuperset(self._lost(offer))
                if fits:
                    return opener_key, offer
        return None

    def _lost(self, offer: Offer) -> tuple[int, ...]:
        staying = {player.key for player in offer.seats if player}
        return tuple(s for s, p in enumerate(self._table.match.players) if p.key not in staying)

    def _theirs(self, opener_key: bytes, offer: Offer, accepted: bool) -> Proposal:
        lost = self._lost(offer)
        bots = all((player := offer.seats[seat]) and player.is_bot for seat in lost)
        kind = (
            ProposalKind.REMATCH
            if offer.carry is None
            else ProposalKind.BOT
            if bots
            else ProposalKind.NEWCOMER
        )
        return Proposal(kind, self._table.match.seat_of(opener_key) or 0, lost, accepted)
