"""A log's first entry: who plays, and on what terms. Its hash is the match id.

A charter is stored in the layout of the version that wrote it, and `read_charter` lifts each
layout to the one type that the rest of the program uses.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from . import VERSION
from .codec import Count, Fields, Hash, Malformed, Nonce, Place, Tagged, decode, encode
from .crypto.group import NotInGroup, decode_points
from .crypto.hashing import digest, number
from .crypto.signing import Signer, signed_by
from .errors import N_
from .players import Level, Name, Player, new_bot, with_runners
from .terms import StoredTerms, Terms, read_terms
from .version_rules import CURRENT, VERSION_1, Procedure

SignatureOrNone = Annotated[bytes, Meta(max_length=64)]  # empty for a player who has not signed


class Position(Fields, frozen=True):
    """Where a successor takes over from the log before it."""

    match: Hash
    length: Count
    head: Hash
    score: tuple[int, int]
    borgos: tuple[Count, Count]
    deals: Count
    dealer: Place | None  # None if the old table never finished its draw


class Carry(Fields, frozen=True):
    """What makes a charter a successor."""

    position: Position
    record: Hash = bytes(32)  # the id of the record that it continues, or branches from
    round: Count = 0  # the highest wins; 0 in a branch
    branch: bool = False  # half of the laptops or fewer go on, and bind nobody else
    ended: bool = False  # the position has a result
    away: tuple[Place, ...] = ()  # the people who are stood in for
    level: Level = ""  # of their stand-ins


@dataclass(frozen=True)
class Charter:
    data: bytes  # as signed and stored
    players: tuple[Player, ...] = field(compare=False)
    terms: Terms = field(compare=False)
    partners_chosen: bool = field(compare=False)  # the players are listed as they sit, clockwise
    carry: Carry | None = field(compare=False)
    procedure: Procedure = field(compare=False)

    @cached_property
    def id(self) -> bytes:
        return digest("charter", self.data)

    @cached_property
    def laptops(self) -> tuple[bytes, ...]:
        """The keys of all its people, those who are stood in for too."""
        return tuple(player.key for player in self.players if not player.is_bot)

    @property
    def round(self) -> int:
        return self.carry.round if self.carry else 0

    def signature(self, signer: Signer) -> bytes:
        return signer.sign(*self._statement())

    def signed_by(self, key: bytes, signature: bytes) -> bool:
        return signed_by(key, *self._statement(), signature)

    def _statement(self) -> tuple[str, bytes]:
        if self.carry and self.carry.round:
            return "vote", vote_statement(self.carry.record, self.carry.round, self.id)
        return "charter", self.data


def vote_statement(record: bytes, round: int, charter: bytes) -> bytes:
    return record + number(round) + charter


class SignedCharter(Tagged, frozen=True, tag="founding"):
    """A charter as sent and stored, with the players' signatures in the order they are listed."""

    data: Annotated[bytes, Meta(max_length=2048)]
    signatures: tuple[SignatureOrNone, SignatureOrNone, SignatureOrNone, SignatureOrNone]

    def open(self) -> Charter:
        """The charter, if it is sound and rightly signed; otherwise `Malformed`.

        A binding successor may lack signatures. The log counts them.
        """
        charter = read_charter(self.data)
        for player, signature in zip(charter.players, self.signatures, strict=True):
            if player.is_bot and charter.procedure.bots_by_rule:
                sound = not signature
            elif signature:
                sound = charter.signed_by(player.key, signature)
            else:
                sound = charter.round > 0
            if not sound:
                raise Malformed(N_("Its signature is wrong."))
        return charter

    def signers(self, charter: Charter) -> frozenset[bytes]:
        pairs = zip(charter.players, self.signatures, strict=True)
        return frozenset(player.key for player, signature in pairs if signature)


class _StoredPlayer(Fields, frozen=True):
    key: Hash | None  # None for a bot
    name: Name
    nonce: Nonce
    level: Level


class _Stored(Fields, frozen=True):
    version: Count
    players: tuple[_StoredPlayer, _StoredPlayer, _StoredPlayer, _StoredPlayer]
    terms: StoredTerms
    partners_chosen: bool
    carry: Carry | None


class _StoredInVersion1(Fields, frozen=True):
    version: Count
    players: tuple[Player, Player, Player, Player]
    deals_and_partners_chosen: tuple[Annotated[int, Meta(ge=1, le=1000)] | None, bool]
    position: Position | None


def new_charter(
    players: Sequence[Player],
    terms: Terms,
    partners_chosen: bool = False,
    carry: Carry | None = None,
) -> Charter:
    """Raises `Malformed` unless these four could play on these terms."""
    first, second, third, fourth = (
        _StoredPlayer(None, p.name, p.nonce, p.level)
        if p.is_bot
        else _StoredPlayer(p.key, p.name, p.nonce, "")
        for p in players
    )
    listed = first, second, third, fourth
    return read_charter(encode(_Stored(VERSION, listed, terms.stored(), partners_chosen, carry)))


def with_signatures(charter: Charter, signatures: Mapping[bytes, bytes]) -> SignedCharter:
    """`signatures` go by key."""
    first, second, third, fourth = (signatures.get(p.key, b"") for p in charter.players)
    return SignedCharter(charter.data, (first, second, third, fourth))


def read_charter(data: bytes) -> Charter:
    """A sound charter of any version that we know, or `Malformed`."""
    match decode(data, tuple[object, ...]):
        case (1, *_):
            charter = _lift_version_1(data)
        case (int(version), *_) if version != VERSION:
            raise Malformed(N_("It is for protocol version {version}."), version=version)
        case _:
            charter = _read_current(data)
    keys = [player.key for player in charter.players]
    if len(set(keys)) != 4 or any(p.run_by not in charter.laptops for p in charter.players):
        raise Malformed(N_("It does not seat four different players."))
    try:  # anyone can sign for a key of small order
        decode_points(charter.laptops if charter.procedure.bots_by_rule else keys)
    except NotInGroup:
        raise Malformed(N_("A player's key is not valid.")) from None
    return charter


def _read_current(data: bytes) -> Charter:
    stored: _Stored = decode(data, _Stored)
    players = [
        Player(p.key, p.name, p.nonce, p.key) if p.key else new_bot(p.name, p.level, p.nonce)
        for p in stored.players
    ]
    if all(player.is_bot for player in players) or any(p.key and p.level for p in stored.players):
        raise Malformed(N_("It does not seat four different players."))
    terms, chosen = read_terms(stored.terms), stored.partners_chosen
    return Charter(data, with_runners(players), terms, chosen, stored.carry, CURRENT)


def _lift_version_1(data: bytes) -> Charter:
    stored: _StoredInVersion1 = decode(data, _StoredInVersion1)
    deals, chosen = stored.deals_and_partners_chosen
    carry = Carry(stored.position) if stored.position else None
    return Charter(data, stored.players, Terms(deals), chosen, carry, VERSION_1)
