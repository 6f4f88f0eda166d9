"""What the coach can say of a move, as plain values. `words/coach.py` has the sentences."""

from enum import Enum, auto
from typing import NamedTuple

from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.seats import Seat


class Fact(Enum):
    """Something that the player could see, and that is certain."""

    UNDECLARED = auto()  # a card was led where a marriage could have been declared
    BROKE_MARRIAGE = auto()
    SPLIT_MARRIAGE = auto()  # by a gift
    KEPT_MARRIAGE = auto()  # from the bidder
    KEPT_ACE = auto()  # from the bidder
    SURE_TRICK = auto()  # the better card wins it, and the played one left it with the others
    FED_TOO_LITTLE = auto()  # to a trick that the partner was sure to win
    GAVE_POINTS = auto()  # to a trick that the other team was sure to win
    OVERTOOK = auto()  # a partner who was sure to win the trick
    UNSAFE_LEAD = auto()  # a higher card was out, and none was above the better card
    RISKED_POINTS = auto()  # on a trick that the other team could still win


class Measure(Enum):
    """What a move changes on average. Each value is a field of the bots' `Outlook`."""

    BID_MADE = "bid_made"
    OUR_BORGO = "our_borgo"
    THEIR_BORGO = "their_borgo"
    OUR_TRUMPS = "our_trumps"
    THEIR_TRUMPS = "their_trumps"
    OUR_CARDS = "our_cards"


class Effect(NamedTuple):
    """The largest difference between two moves."""

    measure: Measure
    played: float
    better: float


class Mistake(NamedTuple):
    better: Move
    points: int  # what the team lost on the other, on the score sheet, on average
    effect: Effect
    fact: Fact | None = None


class UnluckyCard(NamedTuple):
    """The card was as good as `luckier` by what could be known, but not as the cards lay."""

    luckier: Move
    points: int


class UnluckyBid(NamedTuple):
    chance: float  # of making it


class Block(Enum):
    """What a bid that would probably fail was there to stop."""

    WIN = "win"
    BORGO = "borgo"


Finding = Mistake | UnluckyCard | UnluckyBid | Block


class Note(NamedTuple):
    move: int  # its index among the deal's moves
    seat: Seat
    played: Move
    finding: Finding
