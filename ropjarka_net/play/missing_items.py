"""What a neighbour lacks of our log, in batches that fit a frame."""

from collections.abc import Sequence

from ropjarka_protocol.codec import encode
from ropjarka_protocol.gossip import Have
from ropjarka_protocol.log import Item, Log
from ropjarka_protocol.wire import Fetch, Part

_BATCH_BYTES = 48 * 1024
_BATCH_ITEMS = 32  # checking a batch must not hold up the heartbeats


def have_of(log: Log) -> Have:
    match, chain = log.match, log.chains[-1]
    endorsed = tuple(sorted(chain.endorsements))
    return Have(match.id, match.length, match.head, endorsed, bool(chain.evidence))


def lacking(log: Log, have: Have) -> list[Item]:
    """The rest of that chain, or our side of a conflict in it, and then what ends the chain."""
    chain, length = log.chain(have.match), have.length
    if chain is None or length == 0:
        return []
    conflict = length <= len(chain.items) and not chain.holds(length, have.head)
    items: list[Item] = [*(chain.items[length - 1 : length] if conflict else chain.items[length:])]
    if chain is not log.chains[-1]:
        successor = log.chains[log.chains.index(chain) + 1]
        if not successor.start.charter.carry or successor.start.charter.carry.ended:
            items += chain.evidence
        return [*items, successor.signed_charter]
    if have.forked and chain.evidence and have.head == log.match.head:
        items = []
    # Endorsements go first: they decide whether a fork can still change the result.
    items += (each for key, each in chain.endorsements.items() if key not in have.endorsed)
    if not (have.forked and have.head == log.match.head):
        items += chain.evidence
    return items


def batch(items: Sequence[Item]) -> tuple[Item, ...]:
    """As many from the start as one message may hold."""
    room = _BATCH_BYTES
    for count, item in enumerate(items[:_BATCH_ITEMS]):
        room -= len(encode(item))
        if room < 0:
            return tuple(items[:count])
    return tuple(items[:_BATCH_ITEMS])


def part_of(items: Sequence[Item], fetch: Fetch) -> Part:
    """Whoever asks beyond the end has had another copy's items, and must begin again."""
    start = fetch.start if fetch.start <= len(items) else 0
    taken = batch(items[start : start + _BATCH_ITEMS])
    return Part(fetch.record, start, taken, more=start + len(taken) < len(items))
