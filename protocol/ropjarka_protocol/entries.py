"""The log's entries after the first, and the bodies that they carry."""

from typing import Annotated

from msgspec import Meta

from .codec import Count, Fields, Hash, Place, Signature, Tagged, encode
from .crypto.hashing import digest
from .crypto.signing import Signer

LARGEST_ENTRY = 16 * 1024


class Entry(Fields, frozen=True):
    match: Hash
    index: Count  # the charter is 0
    previous: Hash
    author: Place  # in the charter's list of players
    body: bytes  # opaque until the signature is checked

    def sign(self, signer: Signer) -> "Signed":
        data = encode(self)
        return Signed(data, signer.sign("entry", data))


class Signed(Tagged, frozen=True):
    """An entry as sent and stored."""

    data: Annotated[bytes, Meta(max_length=LARGEST_ENTRY)]
    signature: Signature

    @property
    def hash(self) -> bytes:
        return digest("entry", self.data)


Spellings = tuple[bytes, ...]  # of points or scalars, not yet admitted to the group


class Commit(Tagged, frozen=True):
    """A promise of one's share of the draw."""

    commitment: Hash


class Open(Tagged, frozen=True):
    nonce: Hash


class Shuffle(Tagged, frozen=True):
    """The deck, or one's own hand, in a new order and under a new key."""

    key: bytes
    points: Spellings
    matrix: Spellings
    chain: Spellings
    proof: Spellings


class SplitKey(Tagged, frozen=True, tag="split"):
    """One's newest key in three shares: their points, and the key less the shares."""

    points: Spellings
    rest: bytes


class Reshuffle(Tagged, frozen=True):
    """One's own hand under a new key, which is split at once, so that it is never out of reach."""

    shuffle: Shuffle
    split: SplitKey


class Complaint(Tagged, frozen=True):
    """That seat gave one a wrong share, as anyone can see from the secret that the two have."""

    giver: Place
    common: bytes
    proof: Spellings


class Shares(Tagged, frozen=True):
    """One's share of each key of a lost seat, padded so that only its partner can read it."""

    padded: Spellings


class Rekey(Tagged, frozen=True):
    """Points with one's key put on or taken off."""

    points: Spellings
    proof: Spellings


class Handover(Tagged, frozen=True):
    """The tags that one hands to one's partner."""

    tags: Spellings


class Act(Tagged, frozen=True):
    """Any other move, in notation without the seat, with the evidence for its conditions."""

    move: Annotated[str, Meta(max_length=16)]
    points: Spellings = ()
    proof: Spellings = ()


class Show(Tagged, frozen=True):
    """A claim of the rest: the cards in one's hand, from low to high, with the evidence."""

    cards: tuple[Annotated[int, Meta(ge=0, le=35)], ...]
    points: Spellings
    proof: Spellings


class Reveal(Tagged, frozen=True):
    keys: Spellings


class Concede(Tagged, frozen=True):
    """By a laptop whose partner is a bot, or is stood in for."""


class ConcedeJointly(Tagged, frozen=True, tag="concede-jointly"):
    consent: Signature  # the partner's


class Return(Tagged, frozen=True):
    """A person who is stood in for takes the seat again at the next deal."""

    seat: Place
    signature: Signature  # that person's


Body = (
    Commit
    | Open
    | Shuffle
    | SplitKey
    | Reshuffle
    | Complaint
    | Shares
    | Rekey
    | Handover
    | Act
    | Show
    | Reveal
    | Concede
    | ConcedeJointly
    | Return
)
