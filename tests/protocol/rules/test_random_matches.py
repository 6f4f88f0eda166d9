"""Whole matches of seeded random moves, watched by a second, plainer reading of the rules."""

import random

import pytest

from ropjarka_protocol.rules.cards import DECK, SUITS, bits
from ropjarka_protocol.rules.deal import Phase, new_deal
from ropjarka_protocol.rules.moves import (
    Answer,
    Appoint,
    Ask,
    Bid,
    Declare,
    Pass,
    Play,
    Raise,
    Volunteer,
)
from ropjarka_protocol.rules.notation import cards_text, move_text
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import Standing, winner

WORTH = {"A": 15, "T": 10, "K": 5, "Q": 5, "J": 5, "H": 100, "D": 80, "C": 60, "S": 40}
ALL_BUT_GIFTS = [
    *map(Volunteer, (True, False)),
    *map(Appoint, range(4)),
    *(kind(amount) for kind in (Bid, Raise) for amount in (-5, 0, 3, 100, 300, 440, 445)),
    *map(Play, DECK),
    *(kind(suit) for kind in (Declare, Answer) for suit in SUITS),
    *(Pass(), Ask(), Answer(None)),
]


def shuffled(rng, standing, dealer):
    deck = rng.sample(DECK, 36)
    return OpenDeal(new_deal(standing, dealer), tuple(bits(deck[seat::4]) for seat in range(4)))


def pick(rng, moves):
    """Mostly modest bids, or both teams would stay at −300 for ever."""
    bids = [move for move in moves if isinstance(move, Bid | Raise)]
    modest = [move for move in moves if move not in bids[6:]]
    return rng.choice(moves if rng.random() < 0.05 else modest)


def walk(rng, position):
    """Each position of a deal, with its legal moves and the one that is made."""
    while position.deal.phase is not Phase.OVER:
        moves = position.view(position.deal.turn).legal_moves()
        move = pick(rng, moves)
        then = position.after(position.deal.turn, move)
        yield position, moves, move, then
        position = then


def score_by_hand(standing, transcript):
    points, tricks, trick, trump = [0, 0], [0, 0], [], None
    for seat, verb, *words in map(str.split, transcript):
        team = int(seat) % 2
        if verb in ("bid", "raise"):
            bidders, bid = team, int(words[0])
        elif verb in ("declare", "answer") and words != ["none"]:
            (trump,) = words
            points[team] += WORTH[trump]
        elif verb == "play":
            trick.append((*words[0], team))
        if len(trick) == 4:
            power = [(s == trump, s == trick[0][1], "6789JQKTA".index(r)) for r, s, _ in trick]
            takers = trick[power.index(max(power))][2]
            points[takers] += sum(WORTH.get(rank, 0) for rank, _, _ in trick)
            tricks[takers] += 1
            trick = []
    score, borgos = list(standing.score), list(standing.borgos)
    for team in (0, 1):
        if tricks[team] == 0:
            score[team] = min(score[team], 0) - bid
            borgos[1 - team] += 1
        else:
            score[team] += -bid if team == bidders and points[team] < bid else points[team]
    return Standing(tuple(max(value, -300) for value in score), tuple(borgos))


@pytest.mark.parametrize("seed", range(5))
def test_a_random_match_is_scored_as_by_hand_and_ends_with_a_winner(seed):
    rng, standing = random.Random(seed), Standing()
    for number in range(200):
        steps = list(walk(rng, shuffled(rng, standing, number % 4)))
        transcript = [move_text(position.deal.turn, move) for position, _, move, _ in steps]
        outcome = steps[-1][-1].deal.outcome
        assert sum(outcome.card_points) == 160
        assert outcome.after == score_by_hand(standing, transcript)
        assert outcome.bid <= min(standing.score[outcome.bidders] + 300, 440)
        standing = outcome.after
        team = winner(standing, outcome.bidders)
        assert (team is None) == (max(standing.score) < 1000 and max(standing.borgos) < 3)
        if team is not None:
            assert standing.borgos[team] == 3 or standing.score[team] == max(standing.score)
            return
    pytest.fail("the match did not end")


@pytest.mark.parametrize("seed", range(8))
def test_at_every_move_the_cards_add_up_and_the_offered_moves_are_the_legal_ones(seed):
    rng = random.Random(seed)
    standing = Standing((rng.randrange(-300, 1000, 5), rng.randrange(-300, 1000, 5)))
    for position, moves, _, _ in walk(rng, shuffled(rng, standing, seed % 4)):
        deal, view = position.deal, position.view(position.deal.turn)
        places = [cards_text(cards).split() for cards in (*position.hands, deal.played)]
        assert len({card for cards in places for card in cards}) == sum(map(len, places)) == 36
        assert [deal.hand_size(seat) for seat in range(4)] == [len(hand) for hand in places[:4]]
        assert [m for m in ALL_BUT_GIFTS if view.allows(m)] == [
            m for m in ALL_BUT_GIFTS if m in moves
        ]
        assert not position.view((deal.turn + 1 + seed % 3) % 4).allows(moves[0])
        assert len({call.suit for call in deal.calls}) == len(deal.calls)
