"""The signed, hash-chained log of a match, with the logs that it succeeded.

Adding is two steps, so that a caller can store an item between them: `examine` changes nothing,
and `commit` cannot fail.
"""

import dataclasses

from msgspec import Struct
from msgspec.structs import replace

from .chain import Chain
from .chain import Item as Item
from .charter import Charter, SignedCharter
from .codec import Malformed, decode
from .consent import Endorsement, Vote
from .crypto.signing import signed_by
from .entries import LARGEST_ENTRY, Entry, Signed
from .errors import N_, Explained
from .match import Match, begin
from .referee import advance, convict, wronged
from .rules.seats import team_of
from .succession import binds, carry_on, change_in, follows_in_version_1, must_sign
from .verdict import Fault, Verdict

LARGEST_JUMP = 4096  # in rounds, so that no proposer can use the numbers up


class Dropped(Explained):
    """The item does not join the log, and nobody is blamed."""


class Known(Dropped):
    """The log has it already."""


class Ahead(Dropped):
    """It comes from further on: ask for the gap."""


class Diverges(Dropped):
    """It follows another entry than ours. The fork lies at `index` or earlier."""

    def __init__(self, index: int) -> None:
        super().__init__(N_("It does not follow entry {index}."), index=index)
        self.index = index


class Void(Dropped):
    """A successor that one of its own signers has played past."""


class Addition(Struct, frozen=True):
    item: Item
    match: Match  # the state that it leads to
    entry: Entry | None = None
    twin: Item | None = None  # ours, which with the item proves that a laptop signed twice
    before: Match | None = None  # the state that a successor takes over from


class Log:
    def __init__(self, signed_charter: SignedCharter) -> None:
        """Raises `Malformed` unless this founds a new match."""
        charter = signed_charter.open()
        if charter.carry is not None:
            raise Malformed(N_("It continues a match that is missing."))
        self.match = begin(charter)
        self.chains = [Chain(signed_charter, self.match, [signed_charter], [self.match.id])]
        self.items: list[Item] = [signed_charter]  # in the order accepted, as in the record
        self.votes: dict[bytes, Vote] = {}  # the highest of each key that we hold

    @property
    def id(self) -> bytes:
        """It names the record."""
        return self.match.record_id

    @property
    def shared_id(self) -> bytes:
        """The first charter's: the same for a match and all its branches."""
        return self.chains[0].start.id

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Of two records with one id, the higher holds."""
        return self.match.final, self.match.counts, self.match.charter.round

    def chain(self, match: bytes) -> Chain | None:
        return next((chain for chain in self.chains if chain.start.id == match), None)

    def outranks(self, ours: "Log") -> bool:
        """Whether this record should take the place of ours."""
        if self.id != ours.id or self.rank <= ours.rank:
            return False
        if self.match.final:
            return True
        # Half of the laptops can make any ending count, on a history of their own making.
        theirs, known = self.match, ours.match
        same_result = theirs.result and known.result and theirs.result.winner == known.result.winner
        if theirs.charter.round <= known.charter.round or (known.counts and not same_result):
            return False
        first, *later = (chain for chain in self.chains if not ours.chain(chain.start.id))
        past = ours._written_past(first.signed_charter, first.start.charter)
        # One voter's stray entry must not lock us out of a round that the others play in.
        voters = first.signed_charter.signers(first.start.charter) - past
        played = any(voters.intersection(chain.signers) for chain in (first, *later))
        return not past or (played and self.chain(known.id) is not None)

    # What an honest laptop may sign

    def voted(self, key: bytes) -> int:
        """The highest round that this laptop has voted in, or that we are playing in."""
        return max(self.match.charter.round, self.votes[key].round if key in self.votes else 0)

    def may_write(self, key: bytes) -> bool:
        unpromised = self.voted(key) == self.match.charter.round
        return self.match.playable and unpromised and key in self.match.laptops

    def may_endorse(self, key: bytes) -> bool:
        fresh = key not in self.chains[-1].endorsements
        return self.match.result is not None and fresh and self.may_write(key)

    def may_vote(self, key: bytes, charter: Charter) -> bool:
        """Only on top of our newest state, and once in a round. A vote may be sent again."""
        earlier, match = self.votes.get(key), self.match
        if earlier and earlier.charter == charter.id:
            return charter.round > match.charter.round
        try:
            change_in(match, charter)
        except Malformed:
            return False
        # Whoever has signed a result never helps to go on without it.
        keeps_word = key not in self.chains[-1].endorsements or key in match.endorsed
        jump = charter.round - self.voted(key)
        return keeps_word and not match.counts and 0 < jump <= LARGEST_JUMP

    # Adding

    def examine(self, item: Item, proven: bool = False, branching: bool = False) -> Addition:
        """What adding the item would lead to, or `Dropped`.

        A branch makes this another record, so it is taken only when `branching`.
        """
        try:
            match item:
                case SignedCharter():
                    return self._examine_successor(item, item.open(), branching)
                case Signed():
                    return self._examine_entry(item, proven)
            return self._examine_promise(item)
        except Malformed as error:
            raise Dropped(error.template, **error.values) from None

    def commit(self, addition: Addition) -> None:
        chain, item, entry = self.chains[-1], addition.item, addition.entry
        before, self.match = self.match, addition.match
        self.items.append(item)
        match item:
            case _ if addition.twin:
                chain.evidence = addition.twin, item
                if isinstance(item, Signed) and entry and self.match.length == entry.index:
                    chain.cut(entry.index + 1)
                    chain.fork = item
            case SignedCharter():
                self._begin_chain(item)
                self.chains[-1].before = addition.before
            case Signed() if entry:
                chain.items.append(item)
                chain.hashes.append(self.match.head)
                chain.entries.append(entry)
                chain.signers.append(before.signer(entry.author))
                if (before.verdict, before.late_fault) != (
                    self.match.verdict,
                    self.match.late_fault,
                ):
                    chain.faulty = self.match.head
            case Vote():
                self.votes[item.key] = item
            case Endorsement():
                chain.endorsements[item.key] = item
        if result := self.match.result:
            signed = self.chains[-1].endorsements.values()
            endorsed = frozenset(each.key for each in signed if each.winner == result.winner)
            self.match = replace(self.match, endorsed=endorsed)

    def add(self, item: Item, proven: bool = False, branching: bool = False) -> None:
        self.commit(self.examine(item, proven, branching))

    def copy(self) -> "Log":
        log = Log(self.chains[0].signed_charter)
        log.match, log.items, log.votes = self.match, self.items[:], dict(self.votes)
        log.chains = [chain.copy() for chain in self.chains]
        return log

    def branched(self, signed_charter: SignedCharter) -> "Log":
        """The branch's own log. This one stays as it is."""
        log = self.copy()
        log.add(signed_charter, branching=True)
        return log

    def _begin_chain(self, signed_charter: SignedCharter) -> None:
        match = self.match
        if (carry := match.charter.carry) and (parent := self.chain(carry.position.match)):
            del self.chains[self.chains.index(parent) + 1 :]
            if not carry.ended:
                parent.cut(carry.position.length)
                parent.fork, parent.evidence = None, ()
            if carry.branch:
                self.votes = {}
        self.chains.append(Chain(signed_charter, match, [signed_charter], [match.id]))

    # Entries

    def _examine_entry(self, signed: Signed, proven: bool) -> Addition:
        match, chain, head = self.match, self.chains[-1], signed.hash
        if len(signed.data) > LARGEST_ENTRY:
            raise Dropped(N_("It is too large."))
        entry: Entry = decode(signed.data, Entry)
        if entry.match != match.id or entry.index == 0:
            raise Dropped(N_("It belongs to another match."))
        if chain.holds(entry.index + 1, head) or (chain.fork and entry.index >= match.length):
            raise Known(N_("It is there twice."))
        earlier = entry.index < match.length
        # A seat changes hands at the draw and at a return, so its signer depends on the index.
        keys = [match.signer(entry.author)]
        if earlier and chain.entries[entry.index - 1].author == entry.author:
            keys = [chain.signers[entry.index - 1]]
        elif entry.index != match.length and match.playable:
            keys += match.laptops
        if not any(signed_by(key, "entry", signed.data, signed.signature) for key in keys):
            raise Dropped(N_("Its signature is wrong."))
        if entry.index > match.length:
            raise Ahead(N_("An entry before it is missing."))
        if not chain.holds(entry.index, entry.previous):
            raise Diverges(entry.index - 1)
        if earlier:
            return Addition(signed, self._forked(entry), entry, chain.items[entry.index])
        turn = match.turn
        if turn is None or match.seating[turn.seat] != entry.author:
            raise Dropped(N_("It was written out of turn."))
        return Addition(signed, advance(match, turn, entry.body, head, proven), entry)

    def _forked(self, twin: Entry) -> Match:
        """The log ends just before a fork, where both sides agree."""
        match, chain = self.match, self.chains[-1]
        if twin.author != chain.entries[twin.index - 1].author:
            raise Dropped(N_("It was written out of turn."))
        # The laptop's own place, since a bot may have gone to another laptop since.
        signer = [player.key for player in match.charter.players].index(
            chain.signers[twin.index - 1]
        )
        verdict = Verdict(Fault.SIGNED_TWICE, signer, twin.index)
        # The teams stay, or a loser could dissolve the table by signing its draw again.
        before = replace(chain.replay(twin.index), seating=match.seating, has_teams=match.has_teams)
        return self._late(verdict) or convict(before, verdict)

    def _late(self, verdict: Verdict) -> Match | None:
        """The match with its result standing, if this double signature can no longer change it."""
        match = self.match
        if not (match.playable and match.result and match.counts):
            return None
        if not match.final and match.result.winner != wronged(match, verdict):
            return None
        if self.chains[-1].evidence:
            raise Known(N_("It is there twice."))
        return replace(match, late_fault=dataclasses.replace(verdict, chain=match.id))

    # Votes and endorsements

    def _examine_promise(self, promise: Vote | Endorsement) -> Addition:
        match, key = self.match, promise.key
        if isinstance(promise, Vote):
            known = promise.round <= self.voted(key)
        else:
            known = key in self.chains[-1].endorsements
        if known:
            raise Known(N_("It is there twice."))
        if key not in match.laptops or not (match.playable or isinstance(promise, Vote)):
            raise Dropped(N_("It belongs to another match."))
        if not promise.holds(match):
            raise Dropped(N_("Its signature is wrong."))
        return Addition(promise, match)

    # Successors

    def _examine_successor(
        self, signed: SignedCharter, charter: Charter, branching: bool
    ) -> Addition:
        match, carry = self.match, charter.carry
        if self.chain(charter.id):
            raise Known(N_("It is there twice."))
        if carry and charter.round and (double := self._same_round(signed, charter)):
            return double
        parent = self.chain(carry.position.match) if carry else None
        if carry is None or parent is None or (carry.branch and not branching):
            raise Dropped(N_("It belongs to another match."))
        length = carry.position.length
        if not parent.holds(length, carry.position.head):
            raise Ahead(N_("An entry before it is missing."))
        at_end = parent is self.chains[-1] and length >= match.length
        unseen_fault = parent.evidence and not carry.ended
        old = match if at_end and not unseen_fault else parent.replay(length)
        if not charter.procedure.agreement:
            return Addition(signed, self._succeed_in_version_1(parent, old, charter), before=old)
        change, signers = change_in(old, charter), signed.signers(charter)
        outvotes = binds(old, signers) and charter.round > match.charter.round
        allowed = carry.branch or (outvotes and old.record_id == match.record_id)
        if match.counts or not allowed or not must_sign(old, change) <= signers:
            raise Dropped(N_("It does not carry the match on as it stood."))
        if self._written_past(signed, charter):
            raise Void(N_("It does not carry the match on as it stood."))
        return Addition(signed, carry_on(old, change, charter), before=old)

    def _written_past(self, signed: SignedCharter, charter: Charter) -> frozenset[bytes]:
        """Its signers who have written past its head. None matter if we have voted for it."""
        position = charter.carry.position if charter.carry else None
        parent = self.chain(position.match) if position else None
        if not (position and parent and parent.holds(position.length, position.head)):
            return frozenset()
        if any(vote.charter == charter.id for vote in self.votes.values()):
            return frozenset()
        later = self.chains[self.chains.index(parent) + 1 :]
        wrote = set(parent.signers[position.length - 1 :]).union(*(c.signers for c in later))
        return signed.signers(charter) & wrote

    def _same_round(self, signed: SignedCharter, charter: Charter) -> Addition | None:
        """Two successors of one round prove a fault of whoever signed both."""
        match, carry = self.match, charter.carry
        for chain in self.chains:
            ours = chain.start.charter
            if carry and (ours.round, chain.start.record_id) == (carry.round, carry.record):
                signers = signed.signers(charter)
                both = signers & chain.signed_charter.signers(ours)
                places = [n for n, p in enumerate(match.charter.players) if p.key in both]
                # With signers from both teams there is nobody to give the match to.
                one_team = len({team_of(match.seating.index(place)) for place in places}) == 1
                if not (one_team and binds(chain.start, signers)) or self.chains[-1].evidence:
                    raise Dropped(N_("It does not carry the match on as it stood."))
                verdict = Verdict(Fault.SIGNED_TWICE, places[0], 0)
                after = self._late(verdict) or convict(replace(match, result=None), verdict)
                return Addition(signed, after, twin=chain.signed_charter)
        return None

    def _succeed_in_version_1(self, parent: Chain, old: Match, charter: Charter) -> Match:
        """A successor that was signed and then kept back could undo only a few entries."""
        since = {
            parent.start.players[entry.author].key for entry in parent.entries[old.length - 1 :]
        }
        stayed = set(charter.laptops) & set(old.laptops)
        played_on = stayed <= since or len(self.match.sheet) != len(old.sheet)
        frozen = parent is not self.chains[-1] or self.match.result
        if frozen or played_on or not follows_in_version_1(old, charter):
            raise Dropped(N_("It does not carry the match on as it stood."))
        return replace(begin(charter, old.sheet), record_id=old.record_id)
