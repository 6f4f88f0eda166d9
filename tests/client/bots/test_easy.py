"""`easy` makes no blunder that a child would see."""

import subprocess
import sys
from collections import Counter

from ropjarka_client.bots import easy
from ropjarka_client.bots.card_counting import marriages_worth_keeping, settles_trick, takes_over
from ropjarka_protocol.rules.cards import CARD_POINTS, each, suit_of
from ropjarka_protocol.rules.deal import Call, Deal, Phase
from ropjarka_protocol.rules.moves import Answer, Ask, Play
from ropjarka_protocol.rules.notation import parse_card, parse_cards
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.rules.tricks import Trick
from ropjarka_protocol.rules.view import View
from tests.support.bot_positions import positions, switches, view_on_turn


def last_to_play(trick, hand):
    """Spades are trump."""
    cards = tuple(map(parse_card, trick.split()))
    deal = Deal(
        Standing(),
        dealer=0,
        turn=3,
        phase=Phase.PLAY,
        bidder=0,
        trick=Trick(0, cards, 3),
        played=parse_cards(f"{trick} KS QS"),
        calls=(Call(0, 3, False),),
    )
    return easy.choose(View(deal, 3, parse_cards(hand)))


def test_it_does_not_trump_its_partners_ace():
    assert last_to_play("7D AD 8D", "TC QH JH AS TS 7S") == Play(parse_card("TC"))


def test_it_throws_no_ace_to_keep_a_marriage_that_can_never_be_called():
    assert last_to_play("AD 7D 8D", "AC KH QH") == Play(parse_card("QH"))
    assert last_to_play("7D AD 8D", "AC KH QH") == Play(parse_card("AC"))


def test_no_kind_of_plain_blunder_occurs():
    met = Counter()
    for table in (table for seed in range(40) for table in positions(seed, 0.1, switches(seed))):
        view = view_on_turn(table)
        move, trick = easy.choose(view), view.deal.trick
        if view.allows(Ask()) and ((view.seat + 2) % 4, Answer(None)) in view.deal.history:
            met["asks again"] += 1
            assert move != Ask()
        spare = list(each(view.playable & ~marriages_worth_keeping(view)))
        if not (isinstance(move, Play) and spare):
            continue
        assert move.card in spare, "breaks a marriage"
        losers = [card for card in spare if not takes_over(view, card)]
        if not (losers and settles_trick(view, losers[0])):
            continue
        if trick.winner == (view.seat + 2) % 4:
            met["takes its partner's trick"] += len(losers) < len(spare)
            assert move.card in losers
        elif len(trick.cards) == 3 and len(losers) < len(spare):
            met["lets a trick go"] += 1
            assert move.card not in losers
        elif any(not CARD_POINTS[c] and suit_of(c) != view.deal.trump for c in losers):
            met["throws an ace or a ten"] += 1
            assert move.card not in losers or CARD_POINTS[move.card] < 10
    assert len(+met) == 4


def test_it_does_without_numpy():
    code = (
        "import sys; from ropjarka_client.bots import jobs, levels, process;"
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
