"""Going on after a match, or without a player: proposing it, and answering a proposal."""

from collections.abc import Collection

from ropjarka_protocol.charter import Charter, SignedCharter
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.log import Ahead, Dropped
from ropjarka_protocol.text import distinct_names
from ropjarka_protocol.wire import Offer

from ..environment import Environment
from ..play.table import Table
from ..states import VOTES, Machine, Vote
from ..status import Proposal, ProposalKind
from .guest import Guest
from .lobby import Lobby
from .opener import Opener


class Replaced(Explained):
    """The others have gone on without us."""


class Proposals:
    def __init__(self, env: Environment, lobby: Lobby, table: Table) -> None:
        self._env, self._lobby, self.table = env, lobby, table
        self._vote = Machine(VOTES)
        # One nonce for every yes: a new one would change the charter, and void the others' yes.
        # The name is the one shown, so that a second Åsa stays Åsa 2.
        self._me = env.player(table.match.names[table.seat])
        self._declined: set[bytes] = set()  # table ids
        self._gone_to: dict[bytes, bytes] = {}  # by laptop: the successor that it has shown us
        self._breakaway = b""  # the last one that we told our player of

    def proposal(self) -> Proposal | None:
        opener, guest, key = self._lobby.opener, self._lobby.guest, self._env.key
        if opener:
            return self._describe(key, opener.offer(key), opener.undecided)
        if guest:
            return self._describe(guest.opener_key, guest.agreed)
        invitation = self._invitation() if self._vote.state is Vote.ASKED else None
        return self._describe(*invitation) if invitation else None

    def propose(self, kind: ProposalKind, level: str) -> None:
        """`level` is for the bots that would take the lost seats. Newcomers must be admitted."""
        table, match, me = self.table, self.table.match, self._me
        rematch = kind is ProposalKind.REMATCH
        if not (rematch and match.result) or table.stopped:
            raise Explained(N_("That is not possible now."))
        gone = table.heartbeats.away
        if rematch and gone:
            raise Explained(N_("A rematch needs everyone, and someone has left."))
        if not rematch and not gone:
            raise Explained(N_("Nobody is away."))
        seats = [None if p.run_by in gone else me if p.key == me.key else p for p in match.players]
        self.drop()
        opener = Opener(self._env, me.name, seats, match.charter.terms)
        opener.partners_chosen = True
        opener.barred = {player.key for player in match.players if player.run_by in gone}
        for _ in opener.barred if kind is ProposalKind.BOT else ():
            opener.add_bot(level, not_called=match.names)
        self._lobby.opener = opener
        self._vote.go(Vote.PROPOSING)

    def answer(self, yes: bool) -> None:
        """Accept the proposal on the table. No declines it, or withdraws our own."""
        lobby, invitation = self._lobby, self._invitation()
        if invitation and self._vote.allows(Vote.AGREED):
            lobby.join(invitation[0], self._me)
            self._vote.go(Vote.AGREED)
        if not yes:
            if lobby.guest:
                self._declined.add(lobby.guest.offer.table)
            self.drop()

    def drop(self, quietly: bool = False) -> None:
        """End our part in the proposal. Done quietly, it is not taken for a no."""
        self._lobby.end() if quietly else self._lobby.withdraw()
        self._vote.go(Vote.NONE)

    def review(self) -> Explained | None:
        """Keep our part true to the match. Returns why the proposal fell, if it did."""
        if self._lobby.guest and self._lobby.guest.successor:
            self._vote.go(Vote.SIGNED)
        if self._vote.state in (Vote.NONE, Vote.ASKED):
            self._vote.go(Vote.ASKED if self._invitation() else Vote.NONE)
        elif self._vote.allows(Vote.ASKED):
            self._give_way()
        if self._lobby.opener:
            return self._review_ours(self._lobby.opener)
        return self._review_yes(self._lobby.guest) if self._lobby.guest else None

    def _review_ours(self, opener: Opener) -> Explained | None:
        table, match, away = self.table, self.table.match, self.table.heartbeats.away
        names = dict(zip((player.key for player in match.players), match.names, strict=True))
        back = (opener.barred & set(table.others)) - away
        for keys, template in (
            (back, N_("{name} is back.")),
            ({opener.declined_by} & names.keys(), N_("{name} said no.")),
            (opener.invited & away, N_("{name} has left.")),
        ):
            if keys:
                self.drop()
                return Explained(template, name=next(names[key] for key in names if key in keys))
        moved = any(
            seated and seated.key in names and seated.key != player.key
            for seated, player in zip(opener.seats, match.players, strict=True)
        )
        if opener.carry and (match.result or moved):  # the last card, or the draw, came in late
            self.drop()
        elif opener.carry:
            opener.ready = all(map(table.heartbeats.level, opener.invited))
        return None

    def hear_successor(
        self, sender: bytes, signed_charter: SignedCharter, new: Charter
    ) -> Explained | None:
        """Raises `Replaced` if half the laptops or more went on. Else the player may be told."""
        table, match = self.table, self.table.match
        stayed = [key for key in table.others if key in new.laptops]
        known = new.id == self._breakaway or table.replica.log.chain(new.id)
        if sender not in stayed or known or match.result:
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
        raise Replaced(
            N_("The others went on without you, and {name} has your seat."),
            name=distinct_names([player.name for player in new.players])[table.seat],
        )

    def _could_follow(self, signed_charter: SignedCharter) -> bool:
        try:
            self.table.replica.log.examine(signed_charter)
        except Dropped as why:
            return isinstance(why, Ahead)
        return True

    def _review_yes(self, guest: Guest) -> Explained | None:
        """A yes is for one charter, and holds only while those whom it replaces are away."""
        table = self.table
        away = table.seats_run_by(table.heartbeats.away)
        if back := [seat for seat in self._lost(guest.agreed) if seat not in away]:
            self.drop()
            return Explained(N_("{name} is back."), name=table.match.names[back[0]])
        if guest.offer.final and guest.successor not in (None, guest.offer.charter):
            self.drop(quietly=True)  # so that the opener invites us again
        return None

    def _give_way(self) -> None:
        """Of two proposals at once the lower key's stands, and takes over a yes to its terms."""
        ours, invitation, guest = self.proposal(), self._invitation(), self._lobby.guest
        if ours and invitation and invitation[0] < (guest.opener_key if guest else self._env.key):
            theirs = self._describe(*invitation)
            self._lobby.end()  # without a no, which the other proposer would be told of
            self._vote.go(Vote.ASKED)
            if (theirs.kind, theirs.lost) == (ours.kind, ours.lost):
                self.answer(True)

    def _invitation(self) -> tuple[bytes, Offer] | None:
        table, match = self.table, self.table.match
        for opener_key in () if table.stopped else sorted(table.others):
            sighting = self._lobby.sightings.get(opener_key)
            offer = sighting.offer if sighting else None
            if offer and offer.you == "invited" and offer.table not in self._declined:
                if offer.carry is None:
                    fits = match.result is not None and not self._lost(offer)
                else:  # nobody is replaced while we can hear them
                    away = table.seats_run_by(table.heartbeats.away)
                    fits = offer.carry.position.match == match.id and away.issuperset(
                        self._lost(offer)
                    )
                if fits:
                    return opener_key, offer
        return None

    def _lost(self, offer: Offer) -> tuple[int, ...]:
        staying = {player.key for player in offer.seats if player}
        return tuple(s for s, p in enumerate(self.table.match.players) if p.key not in staying)

    def _describe(self, by: bytes, offer: Offer, undecided: Collection[bytes] = ()) -> Proposal:
        match, lost = self.table.match, self._lost(offer)
        bots = all((player := offer.seats[seat]) and player.is_bot for seat in lost)
        kind = ProposalKind.BOT if bots else ProposalKind.NEWCOMER
        return Proposal(
            kind if offer.carry else ProposalKind.REMATCH,
            match.seat_of(by) or 0,
            lost,
            accepted=self._vote.state is not Vote.ASKED,
            waiting_for=tuple(s for s, p in enumerate(match.players) if p.key in undecided),
        )
