"""People and bots, and the rule for which laptop runs a seat."""

from collections.abc import Collection, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from .codec import Fields, Hash, Nonce
from .crypto.hashing import digest
from .rules.seats import SEATS, Seat
from .text import NAME_LENGTH

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Level = Annotated[str, Meta(max_length=16)]

# A person's own laptop, else the partner's, else the next one clockwise. Two bots that are
# partners thus go one to each laptop, and no laptop holds three hands while two people play.
_CHOICE_OF_RUNNER = 0, 2, 1, 3


class Player(Fields, frozen=True):
    key: Hash  # a person's public key; a bot's is only a label
    name: Name
    nonce: Nonce  # fresh, so that nothing signed in an earlier match fits this one
    run_by: Hash  # the person whose laptop plays this seat
    level: Level = ""  # of the bot that plays it

    @property
    def is_bot(self) -> bool:
        return self.run_by != self.key


def new_bot(name: str, level: str, nonce: bytes, run_by: bytes = bytes(32)) -> Player:
    """In a charter, `run_by` is replaced by the laptop that the rule names."""
    return Player(digest("bot", name.encode(), nonce), name, nonce, run_by, level)


def runner(seat: Seat, present: Collection[Seat]) -> Seat:
    """The seat of the person whose laptop runs this one. At least one must be present."""
    return next(other for step in _CHOICE_OF_RUNNER if (other := (seat + step) % 4) in present)


def with_runners(
    players: Sequence[Player], stood_in: Collection[Seat] = (), level: str = ""
) -> tuple[Player, ...]:
    """The players by seat, each with its laptop. Those stood in for become bots of that level."""
    present = [seat for seat in SEATS if not (players[seat].is_bot or seat in stood_in)]
    return tuple(
        replace(
            player,
            run_by=players[runner(seat, present)].key,
            level=level if seat in stood_in else player.level,
        )
        for seat, player in enumerate(players)
    )
