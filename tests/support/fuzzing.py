"""The readers under fuzz. A target takes any bytes, and raises only if a promise breaks."""

from contextlib import suppress
from functools import cache

import msgpack

from ropjarka_protocol import gossip, link_messages, wire
from ropjarka_protocol.codec import Malformed, decode, encode
from ropjarka_protocol.crypto.group import GENERATOR, ORDER
from ropjarka_protocol.entries import Act, Body, Commit, Concede, Entry, Handover, Return, Signed
from ropjarka_protocol.log import Dropped
from ropjarka_protocol.record import HEADER, BadRecord, pack, read_record
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.text import clean
from tests.support.cheats import signed
from tests.support.forgery import NOT_POINTS
from tests.support.rigged import moments, stopped

ODD_VALUES = [
    *(None, True, 0, 3, 4, -1, 2**31, 2**64 - 1, 1.0, [], {}, [[]], b"", "", "\x1b[2J\u202e"),
    *(
        "concede",
        "complaint",
        "shares",
        "handover",
        "reveal",
        "ask",
        "pass",
        "answer none",
        "declare S",
        "play AC",
    ),
    *(GENERATOR, ORDER.to_bytes(32, "little"), *NOT_POINTS.values()),
    *(msgpack.ExtType(1, b""), msgpack.Timestamp(0)),
]


@cache
def _tables():
    return [table for name, table in moments().items() if name != "end"]


@cache
def _short_match():
    """A draw that ends in a fork: every kind of item, and quick to read."""
    table = stopped("1 open")
    table.items.append(signed(stopped("3 commit"), Commit(bytes(32))))
    return table


def frames(data):
    """Typed messages that spell exactly the bytes consumed, or `Malformed`."""
    reader, spelt = wire.FrameReader(), b""
    with suppress(Malformed):
        for part in data[:5], data[5:]:
            reader.feed(part)
            while (message := reader.next()) is not None:
                assert isinstance(message, wire.Message)
                spelt += wire.frame(message)
                if isinstance(message, gossip.Note):
                    body = message.read().body
                    assert not isinstance(body, gossip.Chat) or clean(body.text).isprintable()
    assert data.startswith(spelt)


def bodies(data):
    """The first byte picks an entry of the story; the rest is a body that its seat signs instead.

    Only a choice that the seat really has may pass. Anything else names that seat, and no other.
    """
    table = _tables()[int.from_bytes(data[:1], "big") % len(_tables())]
    before, entry = table.match, signed(table, data[1:16_000])
    after = table.log.examine(entry).match
    after.fingerprint()
    if verdict := after.verdict:
        assert (verdict.author, verdict.index) == (table.own.author, before.length)
    elif entry != moments()["end"].items[before.length]:
        body = decode(data[1:], Body)
        assert isinstance(body, Commit | Concede | Handover | Act)
        assert not isinstance(body, Act) or not (body.points or body.proof)
        if isinstance(body, Act):
            assert table.view(table.seat).allows(after.deal.history[-1][1])


def entries(data):
    """The first byte picks a moment and the second a seat, which signs the rest as its entry."""
    table = _tables()[int.from_bytes(data[:1], "big") % len(_tables())]
    secrets = table.at(table.match.seating.index(int.from_bytes(data[1:2], "big") % 4))
    with suppress(Dropped):
        match = table.log.examine(Signed(data[2:], secrets.signer.sign("entry", data[2:]))).match
        assert decode(data[2:], Entry).author == secrets.author
        assert match.verdict is None or match.verdict.author == secrets.author


def records(data):
    """`BadRecord`, or a log of nothing but what was really signed."""
    with suppress(BadRecord):
        (chain,) = read_record(data).chains
        assert all(item in _short_match().items for item in [*chain.items, chain.fork] if item)


def _messages():
    table = _short_match()
    match, signer, nonce, signature = table.match, table.own.signer, bytes(16), bytes(64)
    charter, items = match.charter, tuple(table.items[:2])
    player, terms = charter.players[0], Terms(3, HouseRules(many_calls=True)).stored()
    seats = (wire.Shown("Åsa", None, "you"), wire.Shown("Bo", "easy")) * 2
    have = gossip.Have(match.id, 1, match.head, (signer.key,))
    question = gossip.Question(nonce, 1, signer.key, match.id, (1,), ((1, player),), "easy", None)
    stance = gossip.Stance(
        yes=gossip.Yes(question, nonce),
        ballot=gossip.Ballot(1, match.id, ((signer.key, signature),)),
        conceding=gossip.Conceding(nonce, signature),
        returning=Return(1, signature),
        watchers=(gossip.Watcher(nonce, "Eva"),),
    )
    where = (signer.key,), ("10.0.0.2",), 9
    head = gossip.Head(have, (False, False, 0), match.head, nonce, (nonce,), *where, stance)
    return [
        *(link_messages.Hello(4000, (nonce,)), link_messages.Ping(), wire.Bye()),
        link_messages.Seek((nonce,)),
        link_messages.Proof(match.id, nonce, True, signature),
        wire.Offer(nonce, "Köket", "Åsa", seats, terms, False, "", "seated", charter.data),
        wire.Request(nonce, player, terms, signature),
        wire.Showing(nonce, "Köket", seats, terms, "seated", match.id, ("Eva",)),
        wire.Watch(nonce, "Eva", nonce),
        wire.Started(match.id, table.items[0]),
        *(have, wire.Items(items, False), wire.Fetch(match.id, 0)),
        wire.Part(match.id, 0, items, True),
        *(
            gossip.Gossip(match.id, signer.key, nonce, 1, body).sign(signer)
            for body in (head, gossip.Chat("Hej då!"))
        ),
    ]


@cache
def seeds():
    """Sound inputs for each target, as a fixed start and the msgpack parts after it."""
    story = list(enumerate(stopped("end").items[1:]))
    written = [(place, item.data, decode(item.data, Entry)) for place, item in story]
    return {
        frames: [(b"", [encode(message), encode(link_messages.Ping())]) for message in _messages()],
        bodies: [(bytes([place]), [entry.body]) for place, _, entry in written],
        entries: [
            (bytes([min(place + later, len(story) - 1), entry.author]), [data])
            for place, data, entry in written[:8] + written[20:28]
            for later in (0, 1)
        ],
        records: [(HEADER, [pack(item)[4:] for item in _short_match().items])],
    }


def assemble(target, start, parts):
    if target in (frames, records):
        parts = [len(part).to_bytes(4, "big") + part for part in parts]
    return start + b"".join(parts)


def mutant(target, rng):
    """A sound input with one of its values, or a few of its bytes, changed."""
    start, parts = rng.choice(seeds()[target])
    parts, place = list(parts), rng.randrange(len(parts))
    if rng.random() < 0.3:
        return _garbled(assemble(target, start, parts), rng)
    parts[place] = msgpack.packb(_changed(msgpack.unpackb(parts[place]), rng))
    return assemble(target, start, parts)


def _garbled(data, rng):
    place = rng.randrange(len(data) + 1)
    skipped = rng.choice([0, 1, 1, 4, len(data)])
    return data[:place] + rng.randbytes(rng.choice([0, 1, 1, 4])) + data[place + skipped :]


def _changed(value, rng):
    if isinstance(value, list) and value and rng.random() < 0.95:
        place = rng.randrange(len(value))
        item = value[place]
        deeper = [_changed(item, rng)]
        new = rng.choice([deeper] * 9 + [[], [item, item], [rng.choice(value)]])
        return value[:place] + new + value[place + 1 :]
    if isinstance(value, bytes) and rng.random() < 0.6:
        return _garbled(value, rng)
    if isinstance(value, int) and rng.random() < 0.6:
        return value + rng.choice([-1, 1])
    return rng.choice(ODD_VALUES)
