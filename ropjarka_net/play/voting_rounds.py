"""Signing the charter that the players have agreed on, and freeing voters if that fails.

A vote for a binding successor is a promise to write no more in the rounds before it. If its round
is never completed, a majority opens a new one that changes nothing, and nobody is asked.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from msgspec import Struct

from ropjarka_protocol.charter import Charter, SignedCharter, with_signatures
from ropjarka_protocol.consent import vote
from ropjarka_protocol.gossip import Ballot
from ropjarka_protocol.log import LARGEST_JUMP, Dropped
from ropjarka_protocol.succession import binds, must_sign, no_change, successor

from ..environment import Environment
from .heartbeats import Heartbeats
from .replica import Replica

_PATIENCE = 2  # ticks for which an open round may still complete
_STEPS = 8  # a caller skips up to this many of its rounds, in case its disk has forgotten one


class Plan(Struct, frozen=True):
    """A charter that needs only its signatures."""

    charter: Callable[[int], Charter]  # in that round
    caller: bytes | None  # who picks the round; None if it binds nobody, and so has none
    level: frozenset[bytes]  # the laptops that must hold our very log first
    signers: frozenset[bytes]  # who must sign; if nobody must, any majority will do
    newcomers: Mapping[bytes, bytes] = {}  # signatures that we were given


class Rounds:
    def __init__(self, env: Environment, replica: Replica, heartbeats: Heartbeats) -> None:
        self._env, self._replica, self._heartbeats = env, replica, heartbeats
        self.plan: Plan | None = None  # what everyone has said yes to
        self.charter: Charter | None = None  # the plan's, as it stands
        self.ballot: Ballot | None = None
        self.new_record: SignedCharter | None = None  # a branch or a next match, fully signed
        self._signatures: dict[bytes, bytes] = {}  # of that charter, each checked
        self._open_for = 0  # ticks
        self._progress: object = None  # where the play stands
        self._rounds_there = {replica.match.charter.round}  # that it has stood there in
        self.trusts_its_record = False  # to hold all our votes: not if it may be an old copy

    @property
    def open(self) -> bool:
        """Whether we, or by its word a laptop that plays, have voted in an incomplete round."""
        match = self._replica.match
        said = (s.voted for k, s in self._heartbeats.stances.items() if k in match.present)
        theirs = any(0 < voted - match.charter.round <= LARGEST_JUMP for voted in said)
        return (theirs or self._have_voted) and not match.counts

    @property
    def may_have_voted(self) -> bool:
        return self._have_voted or (not self.trusts_its_record and self.open)

    @property
    def _have_voted(self) -> bool:
        log = self._replica.log
        return log.voted(self._env.key) > log.match.charter.round

    def tick(self, progress: object) -> None:
        if progress != self._progress:
            self._progress, self._rounds_there = progress, set()
        self._rounds_there.add(self._replica.match.charter.round)
        self.trusts_its_record |= len(self._rounds_there) > 1
        self._open_for = self._open_for + 1 if self.open else 0

    def step(self) -> None:
        plan = self.plan or self._renewal()
        charter = self._charter_for(plan) if plan else None
        if charter != self.charter:
            self.charter, self._signatures, self.ballot = charter, {}, None
        if plan and charter:
            self._collect(plan, charter)
            self._sign(plan, charter)
            self._complete(plan, charter)

    def _renewal(self) -> Plan | None:
        """The successor that changes nothing. It also brings a match of version 1 up to date."""
        match, key = self._replica.match, self._env.key
        if not (self.open or not (match.playable or match.result)):
            return None
        # Whoever keeps saying that it has voted gets ever fewer new rounds, until play moves on.
        renewed = len(self._rounds_there) - 1
        if renewed and not self._have_voted and self._open_for < _PATIENCE << renewed:
            return None
        change = no_change(match)
        level = frozenset({key, *filter(self._heartbeats.level, self._heartbeats.stances)})
        signers = must_sign(match, change)
        if not (binds(match, level) and signers <= level):
            return None
        # Any other laptop calls a little later, in case the first cannot.
        patience = _PATIENCE * (1 + sorted(level).index(key)) - _PATIENCE * (not self.open)
        caller = key if self._open_for >= patience else b""
        return Plan(partial(successor, match, change), caller, level, signers)

    def _charter_for(self, plan: Plan) -> Charter | None:
        """The highest round that has been called for the plan, or a new one if that is for us."""
        log, key, stances = self._replica.log, self._env.key, self._heartbeats.stances
        if not all(map(self._heartbeats.level, plan.level - {key})):
            return self.charter if self._is_current(plan, self.charter) else None
        if plan.caller is None:
            return plan.charter(0)
        near = {laptop: stance for laptop, stance in stances.items() if laptop in plan.level}
        # Nobody's word can push us so far ahead that the others would refuse to follow.
        limit = log.match.charter.round + LARGEST_JUMP // 2
        highest = max([log.voted(key), *(s.voted for s in near.values() if s.voted <= limit)])
        ballots = {laptop: stance.ballot for laptop, stance in near.items() if stance.ballot}
        called = [self.charter] if self._is_current(plan, self.charter) else []
        called += (self._called(plan, laptop, ballot) for laptop, ballot in ballots.items())
        for charter in sorted(filter(None, called), key=lambda c: c.round, reverse=True):
            if charter.round >= highest and log.may_vote(key, charter):
                return charter
        if plan.caller != key or self._replica.disk_refused:
            return None
        self._open_for = 0
        # Each laptop has its own rounds, so two callers never ask for two votes in one.
        step = 1 + self._env.entropy(1)[0] % _STEPS
        return plan.charter(4 * (highest // 4 + step) + log.match.laptops.index(key))

    def _called(self, plan: Plan, laptop: bytes, ballot: Ballot) -> Charter | None:
        """Only with the caller's own vote. Else it could lead us on through rounds that never
        complete, until we are too far ahead for the others to follow.
        """
        if not ballot.round or (self.charter and self.charter.id == ballot.charter):
            return None
        charter, signature = plan.charter(ballot.round), dict(ballot.signatures).get(laptop, b"")
        return charter if charter.signed_by(laptop, signature) else None

    def _is_current(self, plan: Plan, charter: Charter | None) -> bool:
        return charter is not None and (
            bool(charter.round) == (plan.caller is not None)
            and plan.charter(charter.round) == charter
        )

    def _collect(self, plan: Plan, charter: Charter) -> None:
        ballots = (stance.ballot for stance in self._heartbeats.stances.values())
        heard = (b.signatures for b in ballots if b and b.charter == charter.id)
        for signatures in (tuple(plan.newcomers.items()), *heard):
            for key, signature in signatures:
                new = key in charter.laptops and key not in self._signatures
                if new and charter.signed_by(key, signature):
                    self._signatures[key] = signature

    def _sign(self, plan: Plan, charter: Charter) -> None:
        """Newcomers sign first, so that nobody is held up by a vote for one who has gone."""
        key, replica = self._env.key, self._replica
        newcomers = set(charter.laptops) - set(replica.match.laptops)
        if self.ballot or not newcomers <= self._signatures.keys():
            return
        if charter.round and not self._vote(charter):
            return
        if key in charter.laptops:
            self._signatures[key] = charter.signature(self._env.signer)
        shown = tuple((k, s) for k, s in self._signatures.items() if k == key or k in newcomers)
        self.ballot = Ballot(charter.round, charter.id, shown)

    def _vote(self, charter: Charter) -> bool:
        log, key = self._replica.log, self._env.key
        if not log.may_vote(key, charter):
            return False
        stored = log.voted(key) == charter.round
        return stored or self._replica.publish(vote(self._env.signer, charter))

    def _complete(self, plan: Plan, charter: Charter) -> None:
        signers = self._signatures.keys()
        if self._env.key not in signers or not plan.signers <= signers:
            return
        signed_charter = with_signatures(charter, self._signatures)
        if not charter.round:
            self.new_record = signed_charter
        elif binds(self._replica.match, signers):
            with suppress(Dropped):  # then the next round frees us
                self._replica.publish(signed_charter)
