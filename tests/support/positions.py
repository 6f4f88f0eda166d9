"""Positions with open hands, written in notation, and one deal that has every kind of move."""

import pytest

from ropjarka_protocol.errors import IllegalMove
from ropjarka_protocol.rules.deal import new_deal
from ropjarka_protocol.rules.house import STANDARD
from ropjarka_protocol.rules.notation import move_text, parse_cards, parse_move
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import Standing

HANDS = (
    "KC QC JC 9C KS QS 6S 7D 6D",
    "AH TH KH QH TD KD JD 7C 6C",
    "8H 7H 6H 9D 8D AC TC 8S 7S",
    "JH 9H AD QD 8C AS TS JS 9S",
)
APPOINTMENTS = "1 volunteer yes, 2 volunteer no, 3 appoint 1, 0 appoint 2"
STORY = f"""
    {APPOINTMENTS}, 1 bid 100, 2 bid 120, 1 bid 150, 2 pass,
    3 give 9H AD JS AS, 1 give 9H JD TD JS, 1 raise 200,
    1 play AH, 2 play 6H, 3 play 9H, 0 play 6D, 1 declare H,
    1 play KH, 2 play 7H, 3 play JH, 0 play 7D, 1 ask, 3 answer none,
    1 play 6C, 2 play AC, 3 play 8C, 0 play 9C, 2 ask, 0 answer C,
    2 play 8H, 3 play 9S, 0 play 6S, 1 play QH,
    1 play TH, 2 play 7S, 3 play JD, 0 play JC, 0 declare S,
    0 play KS, 1 play AS, 2 play 8S, 3 play JS,
    1 play AD, 2 play 8D, 3 play TD, 0 play QC,
    1 play KD, 2 play 9D, 3 play QD, 0 play QS,
    0 play KC, 1 play 7C, 2 play TC, 3 play TS
"""


def listed(moves):
    return [move.strip() for move in moves.split(",") if move.strip()]


def dealt(hands=HANDS, score=(0, 0), borgos=(0, 0), dealer=0, rules=STANDARD):
    return OpenDeal(
        new_deal(Standing(score, borgos), dealer, rules), tuple(map(parse_cards, hands))
    )


def after(position, moves):
    for move in listed(moves):
        position = position.after(*parse_move(move))
    return position


def before(move, **start):
    """The story's deal, just before that move."""
    moves = listed(STORY)
    return after(dealt(**start), ",".join(moves[: moves.index(move)]))


def refusal(position, move):
    with pytest.raises(IllegalMove) as refused:
        position.after(*parse_move(move))
    return str(refused.value)


def choices(position):
    seat = position.deal.turn
    return [move_text(seat, move) for move in position.view(seat).legal_moves()]
