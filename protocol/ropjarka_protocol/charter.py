"""A log's first entry: who plays, and on what terms. All four sign it; its hash is the match id."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from . import VERSION
from .codec import Count, Fields, Hash, Malformed, Nonce, Place, Signature, Tagged, decode, encode
from .crypto.group import NotInGroup, decode_points
from .crypto.hashing import digest
from .crypto.signing import Signer, signed_by
from .errors import N_
from .text import NAME_LENGTH

MOST_DEALS = 1000


class Player(Fields, frozen=True):
    key: Hash
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    nonce: Nonce  # fresh, so that nothing signed in an earlier match fits this one
    run_by: Hash  # the player whose computer runs this seat: its own key, unless it is a bot
    level: Annotated[str, Meta(max_length=16)] = ""  # a bot's

    @property
    def is_bot(self) -> bool:
        return self.run_by != self.key


class Options(Fields, frozen=True):
    deals: Annotated[int, Meta(ge=1, le=MOST_DEALS)] | None = None
    partners_chosen: bool = False  # the players are listed as they sit, clockwise


class Carry(Fields, frozen=True):
    """What a successor takes over from the log that it freezes."""

    match: Hash
    length: Count
    head: Hash
    score: tuple[int, int]
    borgos: tuple[Count, Count]
    deals: Count
    dealer: Place | None  # None if the old table never finished its draw


class Charter(Fields, frozen=True):
    version: Count
    players: tuple[Player, Player, Player, Player]
    options: Options
    carry: Carry | None

    @property
    def id(self) -> bytes:
        return digest("charter", encode(self))

    @property
    def laptops(self) -> tuple[bytes, ...]:
        """The computers at the table."""
        return tuple(player.key for player in self.players if not player.is_bot)

    def signature(self, signer: Signer) -> bytes:
        return signer.sign("charter", encode(self))

    def signed_by(self, key: bytes, signature: bytes) -> bool:
        return signed_by(key, "charter", encode(self), signature)

    def check(self) -> None:
        """Raise `Malformed` unless four players could play on these terms."""
        if self.version != VERSION:
            raise Malformed(N_("It is for protocol version {version}."), version=self.version)
        keys = [player.key for player in self.players]
        if len(set(keys)) != 4 or any(player.run_by not in self.laptops for player in self.players):
            raise Malformed(N_("It does not seat four different players."))
        try:
            decode_points(keys)  # anyone can sign for a key of small order
        except NotInGroup:
            raise Malformed(N_("A player's key is not valid.")) from None


class SignedCharter(Tagged, frozen=True, tag="founding"):
    """A charter as sent and stored, with the players' signatures in the order they are listed."""

    data: Annotated[bytes, Meta(max_length=2048)]
    signatures: tuple[Signature, Signature, Signature, Signature]

    def open(self) -> Charter:
        """The charter, if it is sound and all four have signed it; otherwise `Malformed`."""
        charter: Charter = decode(self.data, Charter)
        charter.check()
        for player, signature in zip(charter.players, self.signatures, strict=True):
            if not charter.signed_by(player.key, signature):
                raise Malformed(N_("Its signature is wrong."))
        return charter


def new_charter(players: Sequence[Player], options: Options, carry: Carry | None = None) -> Charter:
    first, second, third, fourth = players
    return Charter(VERSION, (first, second, third, fourth), options, carry)


def with_signatures(charter: Charter, signatures: Sequence[bytes]) -> SignedCharter:
    first, second, third, fourth = signatures
    return SignedCharter(encode(charter), (first, second, third, fourth))
