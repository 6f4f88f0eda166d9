"""The guided deal: fixed cards, fixed bots, and a lesson before each of the player's moves."""

from typing import NamedTuple

from ropjarka_protocol.errors import N_
from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.deal import new_deal
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.notation import parse_cards, parse_move
from ropjarka_protocol.rules.scoring import Standing

SEAT = 1
_HANDS = (
    "8H 6H TD JD QC JC TS QS JS",
    "AH KH QH 7D 6D 8C 6C 7S 6S",
    "JH 7H KD QD 9D KC 7C KS 9S",
    "TH 9H AD 8D AC TC 9C AS 8S",
)
CARDS = Opened(tuple(map(parse_cards, _HANDS)), (), new_deal(Standing(), dealer=0))


class Lesson(NamedTuple):
    title: str  # this and the text are in English; the front end translates them
    text: str
    moves: str  # the player's, and the bots' that follow it; none where the player is left free

    @property
    def move(self) -> Move | None:
        return parse_move(self.moves.partition(",")[0])[1] if self.moves else None


_AUCTION, _GIFTS, _TRICKS = N_("The auction"), N_("The gifts"), N_("Taking tricks")
_TRUMP, _BORGO = N_("A trump"), N_("The Borgo")
LESSONS = (
    Lesson(
        _AUCTION,
        N_(
            "You play with the partner who sits opposite. One of you bids for the team."
            " You have an ace, and the king and queen of hearts: a good hand."
        ),
        "1 volunteer yes, 2 volunteer yes, 3 appoint 1, 0 appoint 2",
    ),
    Lesson(
        _AUCTION,
        N_(
            "A bid promises that your team takes that many points. Fall short, and you lose the"
            " bid. The king and queen of a suit are a marriage. In hearts it is worth 100."
        ),
        "1 bid 100, 2 bid 110",
    ),
    Lesson(
        _AUCTION,
        N_(
            "They bid 110. Bid higher, or pass. The highest bidder swaps cards with the partner and"
            " plays first. Your marriage and your ace are worth another bid."
        ),
        "1 bid 120, 2 pass, 3 give TH 9H AD AS",
    ),
    Lesson(
        _GIFTS,
        N_(
            "They passed, so you must take 120. Your partner has given you four good cards. Now"
            " give four back. Keep your aces and your hearts."
        ),
        "1 give 7D 6D 7S 6S",
    ),
    Lesson(
        _TRICKS,
        N_(
            "You play first. The others must play the same suit if they can. The highest card"
            " takes all four: that is a trick. Nothing beats an ace now."
        ),
        "1 play AS, 2 play 9S, 3 play 6S, 0 play JS",
    ),
    Lesson(
        _TRUMP,
        N_(
            "Whoever has just won a trick may declare a marriage. You score its 100 points, and"
            " hearts become trump: a heart then beats any card of another suit."
        ),
        "1 declare H",
    ),
    Lesson(
        _TRUMP,
        N_(
            "Hearts are trump! The other team has hearts too, and could beat your aces with them."
            " Play your highest heart, and they must play theirs."
        ),
        "1 play AH, 2 play 7H, 3 play 6D, 0 play 6H",
    ),
    Lesson(
        _TRUMP,
        N_(
            "Two of their hearts are left. The ten comes next after the ace, above the king, so it"
            " wins too. You could also ask your partner for a marriage, but not today."
        ),
        "1 play TH, 2 play JH, 3 play 7D, 0 play 8H",
    ),
    Lesson(
        _TRICKS,
        N_(
            "Now only you have trumps. Your partner's tricks count for you too, so try a small"
            " club. Perhaps your partner has the ace."
        ),
        "1 play 6C, 2 play 7C, 3 play AC, 0 play JC, 3 play TC, 0 play QC",
    ),
    Lesson(
        _TRICKS,
        N_(
            "Your partner won that trick, and so began this one, with a club. You have a club, so"
            " you must play it. The other cards are not allowed."
        ),
        "1 play 8C, 2 play KC, 3 play 7S, 0 play TS",
    ),
    Lesson(
        _TRUMP,
        N_(
            "Their ten of spades is winning. You have no spades, so you may play any card. Even"
            " your smallest trump takes the trick."
        ),
        "1 play 9H, 2 play KS",
    ),
    Lesson(
        _BORGO,
        N_(
            "Your team has won every trick, and your last cards cannot be beaten. All nine tricks"
            " are a Borgo! Play them in any order."
        ),
        "",
    ),
)
_SCRIPT = [
    (lesson, parse_move(move)[1])
    for lesson in LESSONS
    for move in filter(None, lesson.moves.split(","))
]


def lesson_at(moves_made: int) -> Lesson:
    """A lesson lasts until the player's next turn."""
    return _SCRIPT[moves_made][0] if moves_made < len(_SCRIPT) else LESSONS[-1]


def scripted(moves_made: int) -> Move | None:
    return _SCRIPT[moves_made][1] if moves_made < len(_SCRIPT) else None
