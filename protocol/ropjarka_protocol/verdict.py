"""What a seat can be proven to have done, and how a match can end."""

from dataclasses import dataclass, field
from enum import Enum

from msgspec import Struct

from .errors import IllegalMove
from .rules.moves import Move
from .rules.seats import Team


class Fault(Enum):
    MALFORMED = "malformed"  # a body that cannot be read
    WRONG_STEP = "wrong-step"  # a body that does not belong here
    BAD_ENCODING = "bad-encoding"  # a point or scalar outside the group
    FALSE_DRAW = "false-draw"
    BAD_SHUFFLE = "bad-shuffle"
    BAD_REKEY = "bad-rekey"  # a wrong unmask, or a gift changed on its way
    WRONG_SHARE = "wrong-share"  # of a card key
    FALSE_COMPLAINT = "false-complaint"  # of a wrong share
    BAD_GIFT = "bad-gift"  # a tag twice, or one not held
    ILLEGAL_MOVE = "illegal-move"
    UNPROVEN_MOVE = "unproven-move"
    CARD_NOT_HELD = "card-not-held"
    COULD_FOLLOW = "could-follow"
    FALSE_MARRIAGE = "false-marriage"
    HID_MARRIAGE = "hid-marriage"
    FALSE_REVEAL = "false-reveal"
    FALSE_CONSENT = "false-consent"  # a concession or a return that its player did not sign
    SIGNED_TWICE = "signed-twice"


class Cheat(Exception):
    """Raised by the referee's checks, and by nothing else: no other exception is a verdict."""

    def __init__(
        self, fault: Fault, move: Move | None = None, rule: IllegalMove | None = None
    ) -> None:
        super().__init__(fault.value)
        self.fault, self.move, self.rule = fault, move, rule


@dataclass(frozen=True, slots=True)
class Verdict:
    fault: Fault
    author: int  # in the charter's list of players
    index: int  # of the entry that proves it
    move: Move | None = None
    rule: IllegalMove | None = field(default=None, compare=False)  # that an illegal move broke
    chain: bytes = field(default=b"", compare=False)  # the id of the charter that `index` follows
    signer: bytes = b""  # of a wrong share: its seat may have gone to another laptop since


class Ending(Enum):
    POINTS = "points"
    BORGOS = "borgos"
    DEALS = "deals"  # a short match has had its deals
    CONCEDED = "conceded"
    FORFEITED = "forfeited"
    DISSOLVED = "dissolved"  # a cheat before there were teams


class Result(Struct, frozen=True):
    ending: Ending
    winner: Team | None
