"""What travels on a link: frames of at most 64 KiB, each decoded here into one typed message."""

from typing import Annotated, Literal

from msgspec import Meta

from .charter import SignedCharter
from .codec import Count, Fields, Hash, Malformed, Nonce, Signature, Tagged, decode, framed
from .crypto.hashing import digest
from .errors import N_
from .gossip import MOST_WATCHERS, Have, Note
from .link_messages import LinkMessage
from .log import Item
from .players import Level, Name, Player
from .terms import StoredTerms
from .text import TABLE_NAME_LENGTH

LARGEST_FRAME = 64 * 1024

TableName = Annotated[str, Meta(max_length=TABLE_NAME_LENGTH)]
Admission = Literal["unknown", "waiting", "seated", "invited", "declined", "full", "closed"]


class Bye(Tagged, frozen=True):
    """Your key has just connected from another running program."""


class Shown(Fields, frozen=True):
    """A seat as anyone may see it. It holds no key, so that strangers cannot follow a laptop."""

    name: Name
    level: Level | None  # a bot's
    mark: Literal["", "you", "away", "undecided"] = ""


class Offer(Tagged, frozen=True):
    """A table that has seats to fill, repeated every second by its opener."""

    table: Nonce
    name: TableName
    opener: Name
    seats: tuple[Shown | None, Shown | None, Shown | None, Shown | None]
    terms: StoredTerms
    partners_chosen: bool
    continues: Literal["", "match", "branch"]
    you: Admission
    charter: Annotated[bytes, Meta(max_length=2048)] | None  # to be signed, by those it seats


class Request(Tagged, frozen=True):
    """A wish for a seat, repeated every second. Without a player it withdraws or declines."""

    table: Nonce
    player: Player | None
    terms: StoredTerms = ()  # those that the player has agreed to
    signature: Signature | None = None


class Showing(Tagged, frozen=True):
    """A match in play that may be watched, repeated every second by each of its laptops."""

    table: Nonce
    name: TableName
    seats: tuple[Shown, Shown, Shown, Shown]
    terms: StoredTerms
    you: Admission
    record: Hash | None  # only for an admitted watcher, like the next
    watchers: Annotated[tuple[Name, ...], Meta(max_length=MOST_WATCHERS)]


def table_id(record_id: bytes) -> bytes:
    """The same on all the table's laptops, and of no use for asking for its record."""
    return digest("showing", record_id)[:16]


class Watch(Tagged, frozen=True):
    """A wish to watch, repeated every second for as long as it lasts."""

    table: Nonce
    name: Name
    nonce: Nonce  # new at each knock


class Started(Tagged, frozen=True):
    """To a laptop that we do not hear in our match: the charter that concerns it."""

    record: Hash
    signed_charter: SignedCharter


class Items(Tagged, frozen=True):
    """For the receiver's log. With `more`, it should ask again."""

    items: tuple[Item, ...]
    more: bool


class Fetch(Tagged, frozen=True):
    """Send your record, from this item on."""

    record: Hash
    start: Count


class Part(Tagged, frozen=True):
    """The answer to `Fetch`."""

    record: Hash
    start: Count
    items: tuple[Item, ...]
    more: bool


LobbyMessage = Offer | Request | Showing | Watch
Message = LinkMessage | LobbyMessage | Bye | Started | Have | Items | Fetch | Part | Note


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
