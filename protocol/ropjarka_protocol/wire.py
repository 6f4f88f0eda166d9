"""What travels on a link: frames of at most 64 KiB, each decoded here into one typed message."""

from typing import Annotated, Literal

from msgspec import Meta

from .charter import Carry, Charter, SignedCharter, new_charter
from .codec import (
    Count,
    Fields,
    Hash,
    Malformed,
    Nonce,
    Place,
    Signature,
    Tagged,
    decode,
    encode,
    framed,
)
from .crypto.signing import Signer, signed_by
from .errors import N_
from .link_messages import LinkMessage, Port
from .log import Item
from .players import Player
from .terms import Terms
from .text import CHAT_LENGTH, TABLE_NAME_LENGTH

LARGEST_FRAME = 64 * 1024
MOST_ADDRESSES = 8

Addresses = Annotated[
    tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=MOST_ADDRESSES)
]
Seated = Player | None
Admission = Literal["unknown", "waiting", "seated", "invited", "declined", "full", "closed"]


class Bye(Tagged, frozen=True):
    """Your key has just connected from another running program."""


class Offer(Tagged, frozen=True):
    """A table as it stands, repeated every second by its opener. Full, it is a charter to sign."""

    table: Nonce
    name: Annotated[str, Meta(max_length=TABLE_NAME_LENGTH)]
    seats: tuple[Seated, Seated, Seated, Seated]
    terms: Terms
    partners_chosen: bool
    carry: Carry | None
    you: Admission
    final: bool  # the opener asks for signatures

    @property
    def charter(self) -> Charter | None:
        players = [player for player in self.seats if player]
        return (
            new_charter(players, self.terms, self.partners_chosen, self.carry)
            if len(players) == 4
            else None
        )


class Request(Tagged, frozen=True):
    """A wish for a seat, repeated every second. Without a player it withdraws or declines."""

    table: Nonce
    player: Player | None
    signatures: Annotated[tuple[Signature, ...], Meta(max_length=4)]  # for its seats, in order


class Started(Tagged, frozen=True):
    """To a player not heard from in a match: the charter that seats, or replaces, them."""

    signed_charter: SignedCharter


class Have(Tagged, frozen=True):
    """Send what comes after this. Length 0 asks for the record from its start."""

    match: Hash
    length: Count
    head: Hash


class Items(Tagged, frozen=True):
    items: tuple[Item, ...]
    more: bool


class Head(Tagged, frozen=True):
    """A computer's sign of life, with all that the others need to know of it."""

    length: Count
    head: Hash
    state: Hash | None  # the match's fingerprint; None after a fork
    challenge: Nonce
    echoes: Annotated[tuple[Nonce, ...], Meta(max_length=3)]  # the others' challenges
    links: Annotated[tuple[Place, ...], Meta(max_length=3)]
    addresses: Addresses
    port: Port
    resting: bool  # a bot is playing for its player


class Chat(Tagged, frozen=True):
    text: Annotated[str, Meta(max_length=CHAT_LENGTH)]


class Aside(Tagged, frozen=True):
    """A lobby message for a seated player whom we cannot reach directly."""

    to: Place
    message: Offer | Request


class Gossip(Fields, frozen=True):
    match: Hash
    author: Place
    session: Nonce
    count: Count  # rises with each note of a session
    body: Head | Chat | Aside

    @property
    def kind(self) -> str:
        """`head`, `chat` or `aside`: the label of its signature."""
        return type(self.body).__name__.lower()

    def sign(self, signer: Signer) -> "Note":
        data = encode(self)
        return Note(data, signer.sign(self.kind, data))


class Note(Tagged, frozen=True):
    """Signed gossip. It travels beside the log, may be relayed, and changes no state."""

    data: Annotated[bytes, Meta(max_length=4096)]
    signature: Signature

    def read(self) -> Gossip:
        gossip: Gossip = decode(self.data, Gossip)
        return gossip

    def signed_by(self, key: bytes, gossip: Gossip) -> bool:
        return signed_by(key, gossip.kind, self.data, self.signature)


Message = LinkMessage | Bye | Offer | Request | Started | Have | Items | Note


def frame(message: Message) -> bytes:
    return framed(message)


class FrameReader:
    """Turns a stream's bytes into messages. After `Malformed` the stream is useless."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next(self) -> Message | None:
        """The next whole message, if one has arrived."""
        if len(self._buffer) < 4:
            return None
        size = int.from_bytes(self._buffer[:4], "big")
        if size > LARGEST_FRAME:
            raise Malformed(N_("It is too large."))
        if len(self._buffer) < 4 + size:
            return None
        message: Message = decode(bytes(self._buffer[4 : 4 + size]), Message)
        del self._buffer[: 4 + size]
        return message
