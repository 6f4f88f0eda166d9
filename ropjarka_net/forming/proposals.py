"""Going on after a match, or without a player: asking the question, and answering it.

A yes is only repeated in our heartbeats, and lapses as soon as the question no longer fits the
match. Nothing is signed until everyone has said yes.
"""

from collections.abc import Mapping
from functools import partial

import msgspec
from msgspec.structs import replace

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.gossip import Question, Yes
from ropjarka_protocol.players import Player
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.succession import successor

from ..environment import Environment
from ..play.table import IDLE_SECONDS, IDLE_SLACK, Table
from ..play.table_status import returning
from ..play.voting_rounds import Plan
from ..state_machines import VOTES, Machine, Vote
from ..status import Pairing, Proposal, ProposalKind
from . import questions
from .lobby import Lobby
from .opener import Opener

_MOVED_ON = N_("The match has moved on, so the proposal has fallen.")
_LAST_NUMBER = 2**31 - 1


class Proposals:
    def __init__(self, env: Environment, lobby: Lobby, table: Table) -> None:
        self._env, self._lobby, self.table = env, lobby, table
        self._vote = Machine(VOTES)
        self._question: Question | None = None  # in every state but NONE
        self._me = env.player(table.match.names[table.seat])
        self._invited: dict[bytes, Seat] = {}  # the watchers whom we hand seats to, by ticket
        self._chain = table.match.id  # in which the question last fitted

    @property
    def possible(self) -> frozenset[ProposalKind]:
        table, match = self.table, self.table.match
        if table.stopped:
            return frozenset()
        if match.result:
            return frozenset({ProposalKind.REMATCH})
        if not (table.gone or table.waited_for()):
            return frozenset()
        kinds = {
            ProposalKind.BOT: self._replaceable(IDLE_SECONDS) - match.away,
            ProposalKind.NEWCOMER: table.gone,
        }
        return frozenset(kind for kind, seats in kinds.items() if seats)

    def proposal(self) -> Proposal | None:
        question, table, opener = self._question, self.table, self._lobby.opener
        seeking = self._vote.state is Vote.SEEKING
        if question is None or not questions.is_well_formed(table.match, question):
            return None
        free = [s for s, player in enumerate(opener.seats) if not player] if opener else []
        undecided = set() if seeking else self._voters(question) - self._yeses(question).keys()
        return replace(
            self._describe(question, free),
            accepted=self._vote.state is not Vote.ASKED,
            waiting_for=tuple(sorted(self.table.seats_of(undecided))),
        )

    def preview(self, kind: ProposalKind, level: str, pairing: Pairing) -> Proposal:
        return self._describe(self._draft(kind, level, pairing), self._seats_to_fill(kind))

    def propose(self, kind: ProposalKind, level: str, pairing: Pairing = Pairing.SAME) -> None:
        """`level` is for the bots that would take the lost seats. Newcomers must be admitted."""
        self._begin(self._draft(kind, level, pairing), self._seats_to_fill(kind), {})

    def hand_over(self, ticket: bytes | None, level: str) -> None:
        """Propose the next match without us, keeping what else is proposed."""
        table, earlier = self.table, self._question
        pairing = Pairing(earlier.pairing) if earlier and earlier.pairing else Pairing.SAME
        question = self._draft(ProposalKind.REMATCH, level, pairing)
        lost = {table.seat, *question.lost, *(earlier.lost if earlier else ())}
        newcomers = earlier.newcomers if earlier else ()
        invited = {table.audience.ticket_of(player.key): seat for seat, player in newcomers}
        tickets = {each: seat for each, seat in invited.items() if each and seat != table.seat}
        if ticket is not None:
            if ticket in tickets or all(w.ticket != ticket for w in table.audience.watchers):
                raise Explained(N_("That watcher cannot take the seat."))
            tickets[ticket] = table.seat
        if len(lost) == len(table.match.laptops):
            raise Explained(N_("One of the players must stay for the next match."))
        question = msgspec.structs.replace(question, lost=tuple(sorted(lost)))
        self._begin(question, sorted(tickets.values()), tickets)

    def answer(self, yes: bool, question_id: bytes | None = None) -> None:
        """Accept the proposal on the table. No declines it, or withdraws our own."""
        question = self._question
        if question is None or question_id not in (None, question.id):
            return
        if not yes:
            self.table.heartbeats.refused.append(question.id)
            self.drop()
        elif self._vote.allows(Vote.AGREED):
            self._enter(Vote.AGREED, question)

    def drop(self, started: bool = False) -> None:
        self._lobby.end(started)
        self._enter(Vote.NONE, None)

    def review(self) -> Explained | None:
        """Keep our part true to the match. Returns why the proposal fell, if it did."""
        why = self._review_ours() if self._question else None
        self._review_theirs()
        self._chain = self.table.match.id
        self.table.rounds.plan = self._plan()
        return why

    def _enter(self, state: Vote, question: Question | None) -> None:
        self._vote.go(state)
        self._question = question
        agreed = state in (Vote.PROPOSING, Vote.AGREED)
        self.table.yes = Yes(question, self._me.nonce) if question and agreed else None
        self.table.seeking, self.table.rounds.plan = state is Vote.SEEKING, None
        self._env.wake()

    # Asking

    def _replaceable(self, idle_seconds: float) -> frozenset[Seat]:
        table, match = self.table, self.table.match
        lost = self.table.seats_of({*table.gone, table.waited_for(idle_seconds)})
        still_stood_in = frozenset() if match.result else match.away - returning(table)
        return (lost | still_stood_in) - {table.seat}

    def _seats_to_fill(self, kind: ProposalKind) -> list[Seat]:
        gone = self.table.seats_of(self.table.gone)
        return sorted(gone) if kind is ProposalKind.NEWCOMER else []

    def _draft(self, kind: ProposalKind, level: str, pairing: Pairing) -> Question:
        if kind not in self.possible:
            playing = not (self.table.match.result or self.table.stopped)
            nobody = playing and kind is not ProposalKind.REMATCH
            raise Explained(N_("Nobody is away.") if nobody else N_("That is not possible now."))
        heard = (stance.yes for stance in self.table.heartbeats.stances.values())
        highest = max([0, *(yes.question.number for yes in heard if yes)])
        return Question(
            self._env.entropy(16),
            min(highest + 1, _LAST_NUMBER),
            self._env.key,
            bytes(32),
            tuple(sorted(self._replaceable(IDLE_SECONDS))),
            (),
            level,
            pairing.value if kind is ProposalKind.REMATCH else None,
        )

    def _begin(self, question: Question, free: list[Seat], invited: Mapping[bytes, Seat]) -> None:
        self.drop()
        match = self.table.match
        if not free:
            self._ask(question, {})
            return
        seats: list[Player | None] = [*questions.with_replacements(match, question)]
        for seat in free:
            seats[seat] = None
        name = self.table.notes.table_name or self._me.name
        opener = self._lobby.opener = Opener(self._env, name, self._me, seats, match.charter.terms)
        opener.barred, opener.by_invitation = set(match.laptops), bool(invited)
        self._invited = dict(invited)
        if question.pairing is None:
            branch = questions.change_for(match, question).branch
            opener.continues = "branch" if branch else "match"
        self._enter(Vote.SEEKING, question)

    def _ask(self, draft: Question, newcomers: Mapping[Seat, Player]) -> None:
        question = msgspec.structs.replace(
            draft, id=self._env.entropy(16), newcomers=tuple(sorted(newcomers.items()))
        )
        about = questions.about(self.table.match, question)
        self._enter(Vote.PROPOSING, msgspec.structs.replace(question, about=about))

    # Keeping up

    def _review_ours(self) -> Explained | None:
        question, state, opener = self._question, self._vote.state, self._lobby.opener
        assert question
        vanished = self._invited.keys() - {each.ticket for each in self.table.audience.watchers}
        if opener and (opener.declined or (vanished and state is Vote.SEEKING)):
            why: Explained | None = Explained(N_("The watcher said no."))
        else:
            why = self._misfit(question, seeking=state is Vote.SEEKING)
        if why is None:
            if opener:
                self._follow_guests(question, opener)
            return None
        table = self.table
        # Those who keep their seats leave this table as the next match begins.
        begun = table.rounds.ballot is not None and table.seat in question.lost
        landed = table.match.id != self._chain
        self.drop(started=begun or landed)
        if begun:
            return Explained(N_("The next match has begun."))
        return None if landed or state is Vote.ASKED else why

    def _follow_guests(self, question: Question, opener: Opener) -> None:
        """The others are asked once the free seats are filled, and anew if a newcomer goes."""
        keys = {self.table.audience.key_of(ticket): seat for ticket, seat in self._invited.items()}
        opener.invited = {key: seat for key, seat in keys.items() if key}
        seated = {seat: opener.seats[seat] for seat in question.lost}
        people = {seat: player for seat, player in seated.items() if player and not player.is_bot}
        if None in opener.seats:
            if self._vote.state is not Vote.SEEKING:
                self._enter(Vote.SEEKING, msgspec.structs.replace(question, newcomers=()))
        elif self._vote.state is Vote.SEEKING or people != dict(question.newcomers):
            self._ask(question, people)

    def _review_theirs(self) -> None:
        """Of two proposals the later stands, and takes over a yes to the very same."""
        asked = [
            stance.yes.question
            for key, stance in self.table.heartbeats.stances.items()
            if stance.yes and stance.yes.question.by == key and not self.table.stopped
        ]
        if not asked:
            return
        ours = self._question
        later = [q for q in asked if ours is None or _order(q) > _order(ours)]
        if ours and not ours.pairing:  # nobody can wave away a question about their own seat
            later = [q for q in later if self.table.match.seat_of(q.by) not in ours.lost]
        theirs = max((q for q in later if not self._misfit(q)), key=_order, default=None)
        if theirs:
            agreed = self.table.yes and ours and questions.same_question(ours, theirs)
            self._lobby.end()
            self._enter(Vote.ASKED, theirs)
            if agreed:
                self.answer(True)

    def _misfit(self, question: Question, seeking: bool = False) -> Explained | None:
        """Why the question cannot be agreed to now."""
        table, match, stances = self.table, self.table.match, self.table.heartbeats.stances
        if not questions.is_well_formed(match, question):
            return Explained(_MOVED_ON)
        changes = question.pairing or question.newcomers or {*question.lost} - match.away
        if not (seeking or (changes and question.about == questions.about(match, question))):
            return Explained(_MOVED_ON)
        gone, lost = self.table.seats_of(table.gone), set(question.lost)
        refusers = {k for k, stance in stances.items() if question.id in stance.refused}
        refusers &= self._voters(question) - {question.by}
        back = lost - self._replaceable(IDLE_SECONDS - IDLE_SLACK)
        if not seeking:
            back |= dict(question.newcomers).keys() - gone
        for seats, template in (
            (set() if question.pairing else back, N_("{name} is back.")),
            (self.table.seats_of(refusers), N_("{name} said no.")),
            (gone - lost, N_("{name} has left.")),
        ):
            if seats:
                return Explained(template, name=match.names[min(seats)])
        standing = question.by == self._env.key or question.by in self._yeses(question)
        if not standing or question.id in table.heartbeats.refused:
            return Explained(N_("The proposal has fallen: someone said no, or it was withdrawn."))
        return None if question.by in self._voters(question) else Explained(_MOVED_ON)

    def _voters(self, question: Question) -> frozenset[bytes]:
        """A seat in the next match is given away only with its player's yes."""
        match = self.table.match
        if question.pairing:
            return frozenset(match.laptops) - self.table.gone
        return questions.stayers(match, question)

    def _yeses(self, question: Question) -> dict[bytes, bytes]:
        """Each with its nonce."""
        said = {key: stance.yes for key, stance in self.table.heartbeats.stances.items()}
        said[self._env.key] = self.table.yes
        return {key: yes.nonce for key, yes in said.items() if yes and yes.question == question}

    def _plan(self) -> Plan | None:
        if self.table.yes is None:
            return None
        question, match, opener = self.table.yes.question, self.table.match, self._lobby.opener
        yeses, stayers = self._yeses(question), questions.stayers(match, question)
        if not self._voters(question) <= yeses.keys():
            return None
        signers = stayers | {player.key for _, player in question.newcomers}
        given = opener.signatures if opener else {}
        if question.pairing:
            charter = questions.next_charter(match, question, yeses)
            return Plan(lambda _: charter, None, frozenset(), signers, given)
        change = questions.change_for(match, question)
        caller = None if change.branch else question.by
        return Plan(partial(successor, match, change), caller, stayers, signers, given)

    def _describe(self, question: Question, free: list[Seat]) -> Proposal:
        match = self.table.match
        waited_for = self.table.seats_of([self.table.waited_for(IDLE_SECONDS - IDLE_SLACK)])
        idle = not waited_for.isdisjoint(question.lost)
        return replace(questions.describe(match, question, free), idle=idle)


def _order(question: Question) -> tuple[int, bytes]:
    return question.number, question.by
