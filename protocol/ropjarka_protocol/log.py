"""The signed, hash-chained log of a match, with the logs that it succeeded.

Adding is two steps, so that a caller can store an item between them: `examine` changes nothing,
and `commit` cannot fail.
"""

from dataclasses import dataclass, field, replace

from .charter import Charter, SignedCharter
from .codec import Malformed, decode
from .crypto.signing import signed_by
from .entries import LARGEST_ENTRY, Entry, Signed
from .errors import N_, Explained
from .match import Match, begin
from .referee import advance, convict
from .verdict import Fault, Verdict

Item = SignedCharter | Signed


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


@dataclass(slots=True, eq=False)
class Chain:
    """One charter's entries. Index 0 is the charter."""

    signed_charter: SignedCharter
    start: Match
    items: list[Item]
    hashes: list[bytes]
    entries: list[Entry] = field(default_factory=list)  # decoded, from index 1
    fork: Signed | None = None  # the twin of the last item

    def holds(self, length: int, head: bytes) -> bool:
        return 0 < length <= len(self.hashes) and self.hashes[length - 1] == head

    def cut(self, length: int) -> None:
        del self.items[length:], self.hashes[length:], self.entries[length - 1 :]

    def replay(self, length: int) -> Match:
        """The state at an earlier length. A bad entry ends a log, so all of these were good."""
        match = self.start
        for entry, head in zip(self.entries[: length - 1], self.hashes[1:], strict=False):
            if turn := match.turn:
                match = advance(match, turn, entry.body, head, proven=True)
        return match


@dataclass(frozen=True, slots=True)
class Addition:
    item: Item
    match: Match  # the state that it leads to
    entry: Entry | None = None


class Log:
    def __init__(self, signed_charter: SignedCharter) -> None:
        """Raises `Malformed` unless this founds a new match."""
        charter = signed_charter.open()
        if charter.carry is not None:
            raise Malformed(N_("It continues a match that is missing."))
        self.match = begin(charter)
        self.chains = [Chain(signed_charter, self.match, [signed_charter], [self.match.id])]

    @property
    def id(self) -> bytes:
        """The first charter's id, which names the record."""
        return self.chains[0].start.id

    def chain(self, match: bytes) -> Chain | None:
        return next((chain for chain in self.chains if chain.start.id == match), None)

    def examine(self, item: Item, proven: bool = False) -> Addition:
        """What adding the item would lead to, or `Dropped`."""
        try:
            if isinstance(item, SignedCharter):
                return Addition(item, self._succeed(item.open()))
            return self._examine_entry(item, proven)
        except Malformed as error:
            raise Dropped(error.template, **error.values) from None

    def commit(self, addition: Addition) -> None:
        chain, item, entry = self.chains[-1], addition.item, addition.entry
        self.match = addition.match
        if isinstance(item, SignedCharter):
            if carry := self.match.charter.carry:
                chain.cut(carry.length)
            chain.fork = None
            self.chains.append(Chain(item, self.match, [item], [self.match.id]))
        elif entry and entry.index < len(chain.items):
            chain.cut(entry.index + 1)
            chain.fork = item
        elif entry:
            chain.items.append(item)
            chain.hashes.append(self.match.head)
            chain.entries.append(entry)

    def add(self, item: Item, proven: bool = False) -> None:
        self.commit(self.examine(item, proven))

    def _examine_entry(self, signed: Signed, proven: bool) -> Addition:
        match, chain, head = self.match, self.chains[-1], signed.hash
        if len(signed.data) > LARGEST_ENTRY:
            raise Dropped(N_("It is too large."))
        entry: Entry = decode(signed.data, Entry)
        if entry.match != match.id or entry.index == 0:
            raise Dropped(N_("It belongs to another match."))
        if chain.holds(entry.index + 1, head) or (chain.fork and entry.index >= match.length):
            raise Known(N_("It is there twice."))
        key = match.charter.players[entry.author].key
        if not signed_by(key, "entry", signed.data, signed.signature):
            raise Dropped(N_("Its signature is wrong."))
        if entry.index > match.length:
            raise Ahead(N_("An entry before it is missing."))
        if not chain.holds(entry.index, entry.previous):
            raise Diverges(entry.index - 1)
        if entry.index < match.length:
            return Addition(signed, self._forked(entry), entry)
        turn = match.turn
        if turn is None or match.seating[turn.seat] != entry.author:
            raise Dropped(N_("It was written out of turn."))
        return Addition(signed, advance(match, turn, entry.body, head, proven), entry)

    def _forked(self, twin: Entry) -> Match:
        """The log ends just before a fork, where both branches agree."""
        chain = self.chains[-1]
        if twin.author != chain.entries[twin.index - 1].author:
            raise Dropped(N_("It was written out of turn."))
        # The teams stay, or a loser could dissolve the table by signing its draw again.
        before = replace(
            chain.replay(twin.index), seating=self.match.seating, has_teams=self.match.has_teams
        )
        return convict(before, Verdict(Fault.SIGNED_TWICE, twin.author, twin.index))

    def _succeed(self, charter: Charter) -> Match:
        chain, carry = self.chains[-1], charter.carry
        if self.chain(charter.id):
            raise Known(N_("It is there twice."))
        if carry is None or carry.match != self.match.id:
            raise Dropped(N_("It belongs to another match."))
        if not chain.holds(carry.length, carry.head):
            raise Ahead(N_("An entry before it is missing."))
        old = self.match if carry.length >= self.match.length else chain.replay(carry.length)
        # A successor that was signed and then kept back must not undo the play since.
        since = {chain.start.players[entry.author].key for entry in chain.entries[old.length - 1 :]}
        stayed = set(charter.laptops) & set(old.charter.laptops)
        played_on = stayed <= since or len(self.match.sheet) != len(old.sheet)
        if self.match.result or played_on or not succeeds(old, charter):
            raise Dropped(N_("It does not carry the match on as it stood."))
        return begin(charter, old.sheet)


def succeeds(old: Match, charter: Charter) -> bool:
    """Whether a charter carries an unfinished match on, with those who stay in their own seats."""
    before = {player.key: (seat, player.run_by) for seat, player in enumerate(old.players)}
    after = {player.key: (seat, player.run_by) for seat, player in enumerate(charter.players)}
    stayed = before.keys() & after.keys()
    return (
        old.result is None
        and charter.carry == old.carry()
        and charter.options == old.charter.options
        and all(before[key] == after[key] for key in stayed)
        and 0 < len(stayed) < 4
    )
