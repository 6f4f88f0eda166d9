"""Positions to try the bots on, and the rules' own slow answer to an ending."""

import random
from functools import cache
from itertools import combinations

from msgspec.structs import replace

from ropjarka_client.bots import easy
from ropjarka_client.bots.stakes import Stakes
from ropjarka_protocol.errors import IllegalMove
from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.cards import DECK, bits, each
from ropjarka_protocol.rules.deal import Phase, new_deal
from ropjarka_protocol.rules.house import STANDARD, HouseRules
from ropjarka_protocol.rules.moves import Give, Play, Raise
from ropjarka_protocol.rules.notation import cards_text, parse_cards
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.rules.seats import SEATS, partner_of, team_of
from tests.support.positions import APPOINTMENTS, after, dealt

STANDINGS = (
    Standing(),
    Standing((420, -180), (1, 0)),
    Standing((930, 905)),
    Standing((-300, 760), (2, 2)),
)


FINE = "AH TH KH QH JH AD TD AC 9H"
POOR = "6H 7H 9D 8D JC 7C 6C 9S 8S"


def switches(number):
    """One of the 32 combinations of the house rules that are on or off."""
    return HouseRules(*(bool(number >> bit & 1) for bit in range(5)))


def positions(seed, stray=0.3, rules=STANDARD):
    """Each position of one deal, in which `easy` plays but now and then moves at random."""
    rng = random.Random(seed)
    deck = rng.sample(DECK, len(DECK))
    deal = new_deal(rng.choice(STANDINGS), rng.choice(SEATS), rules)
    table = OpenDeal(deal, tuple(bits(deck[seat::4]) for seat in SEATS))
    while table.deal.phase is not Phase.OVER:
        yield table
        view = table.view(table.deal.turn)
        move = easy.choose(view)
        if view.deal.phase in (Phase.PLAY, Phase.ANSWER) and rng.random() < stray:
            move = rng.choice([m for m in view.legal_moves() if not isinstance(m, Raise)])
        table = table.after(view.seat, move)


def with_cards_left(seed, count, rules=STANDARD):
    return next(t for t in positions(seed, rules=rules) if 36 - t.deal.played.bit_count() == count)


def view_on_turn(table):
    return table.view(table.deal.turn)


def holding(hand, seat, **standing):
    rest = [card for card in DECK if not parse_cards(hand) >> card & 1]
    hands = [cards_text(bits(rest[start::3])) for start in range(3)]
    hands.insert(seat, hand)
    return after(dealt(hands, **standing), APPOINTMENTS)


def stakes_for(table, team):
    deal = table.deal
    return Stakes(deal, team, team_of(deal.bidder), deal.bid, last_deal=False)


def minimax(table, team):
    """The team's lead on the score sheet, if all see all and play their best."""
    if table.deal.phase is Phase.OVER:
        score = table.deal.outcome.after.score
        return score[team] - score[1 - team]
    seat = table.deal.turn
    leads = [minimax(table.after(seat, move), team) for move in table.view(seat).legal_moves()]
    return max(leads) if team_of(seat) == team else min(leads)


def lookalikes(table):
    """Every layout of the other hands that the rules let this play come from, found by trial."""
    view = view_on_turn(table)
    first, second, third = (seat for seat in SEATS if seat != view.seat)
    unseen = sum(table.hands) - view.hand
    for a in map(bits, combinations(each(unseen), table.hands[first].bit_count())):
        for b in map(bits, combinations(each(unseen ^ a), table.hands[second].bit_count())):
            held = {view.seat: view.hand, first: a, second: b, third: unseen ^ a ^ b}
            hands = tuple(held[seat] for seat in SEATS)
            if _explains(view, hands):
                yield replace(table, hands=hands)


def _explains(view, hands):
    deal, moves, played = _from_first_lead(view.deal)
    table = OpenDeal(deal, tuple(hand | gone for hand, gone in zip(hands, played, strict=True)))
    if view.gave & ~(table.hands[view.seat] | table.hands[partner_of(view.seat)]):
        return False
    try:
        for seat, move in moves:
            table = table.after(seat, move)
    except IllegalMove:
        return False
    return True


@cache
def _from_first_lead(deal):
    start = 1 + max(index for index, (_, move) in enumerate(deal.history) if move == Give(None))
    before = deal.start
    for seat, move in deal.history[:start]:
        before = apply(before, seat, move)
    moves = deal.history[start:]
    played = [bits(m.card for who, m in moves if who == s and isinstance(m, Play)) for s in SEATS]
    return before, moves, played
