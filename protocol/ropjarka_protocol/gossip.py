"""Signed notes among a match's laptops. They travel beside the log, and change nothing in it.

A heartbeat repeats all that its laptop wants just now, so a lost one costs only time.
"""

from typing import Annotated, Literal

from msgspec import Meta

from .codec import Count, Fields, Hash, Nonce, Place, Signature, Tagged, decode, encode
from .crypto.hashing import digest
from .crypto.signing import Signer, signed_by
from .entries import Return
from .link_messages import Port
from .players import Level, Name, Player
from .text import CHAT_LENGTH

MOST_ADDRESSES = 8
MOST_WATCHERS = 8
MOST_REFUSALS = 16

Addresses = Annotated[
    tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=MOST_ADDRESSES)
]
Keys = Annotated[tuple[Hash, ...], Meta(max_length=4)]


class Have(Tagged, frozen=True):
    """Where a log stands. Sent alone, it asks for what follows."""

    match: Hash
    length: Count
    head: Hash
    endorsed: Keys = ()  # whose endorsements it holds
    forked: bool = False  # it holds proof that a laptop signed twice


class Question(Fields, frozen=True):
    """A way to go on. Each laptop builds the charter from this and its own log."""

    id: Nonce
    number: Count  # a later question displaces an earlier one
    by: Hash
    about: Hash  # what a yes depends on: who holds the seats, and what becomes of the deal
    lost: Annotated[tuple[Place, ...], Meta(max_length=3)]  # seats
    newcomers: Annotated[tuple[tuple[Place, Player], ...], Meta(max_length=3)]
    level: Level  # of the bots in the other lost seats
    pairing: Literal["same", "draw", "next"] | None  # for the next match


class Yes(Fields, frozen=True):
    question: Question
    nonce: Nonce  # the player's own, for a next match


class Ballot(Fields, frozen=True):
    """The charter that a laptop has signed, with a newcomer's signature if it holds one."""

    round: Count
    charter: Hash
    signatures: Annotated[tuple[tuple[Hash, Signature], ...], Meta(max_length=4)]


class Conceding(Fields, frozen=True):
    id: Nonce
    consent: Signature


class Watcher(Fields, frozen=True):
    ticket: Nonce
    name: Name


def watch_ticket(key: bytes, nonce: bytes) -> bytes:
    """It names the knocker's key, so whoever else hears the knock cannot get in by it."""
    return digest("ticket", key, nonce)[:16]


class Stance(Fields, frozen=True):
    """What a laptop wants, and why it may be holding the others up."""

    resting: bool = False  # a bot is playing for its player
    disk_full: bool = False
    left: bool = False  # its player has left the table, and it only hands over the ending
    seeking: bool = False  # for a newcomer
    voted: Count = 0  # the highest round
    yes: Yes | None = None
    ballot: Ballot | None = None
    conceding: Conceding | None = None
    returning: Return | None = None
    watchers: Annotated[tuple[Watcher, ...], Meta(max_length=MOST_WATCHERS)] = ()
    # The questions, concessions and watchers that it has lately said no to.
    refused: Annotated[tuple[Nonce, ...], Meta(max_length=MOST_REFUSALS)] = ()


class Head(Tagged, frozen=True):
    """A laptop's sign of life, with all that the others need to know of it."""

    have: Have
    rank: tuple[bool, bool, Count]
    state: Hash | None  # the match's fingerprint; None after a double signature
    challenge: Nonce
    echoes: Annotated[tuple[Nonce, ...], Meta(max_length=3)]  # the others' challenges
    links: Keys
    addresses: Addresses
    port: Port
    stance: Stance


class Chat(Tagged, frozen=True):
    text: Annotated[str, Meta(max_length=CHAT_LENGTH)]


class Gossip(Fields, frozen=True):
    record: Hash
    author: Hash
    session: Nonce
    count: Count  # rises with each note of a session
    body: Head | Chat

    @property
    def kind(self) -> str:
        """`head` or `chat`: the label of its signature."""
        return type(self.body).__name__.lower()

    def sign(self, signer: Signer) -> "Note":
        data = encode(self)
        return Note(data, signer.sign(self.kind, data))


class Note(Tagged, frozen=True):
    """Signed gossip, which may be relayed."""

    data: Annotated[bytes, Meta(max_length=8192)]
    signature: Signature

    def read(self) -> Gossip:
        gossip: Gossip = decode(self.data, Gossip)
        return gossip

    def is_genuine(self, gossip: Gossip) -> bool:
        return signed_by(gossip.author, gossip.kind, self.data, self.signature)
