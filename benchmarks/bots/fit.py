"""Fit the numbers in `ropjarka_client/bots/fitted/` by self-play, starting from those there now.

python -m benchmarks.bots.fit [play] [strength] [evidence] [chances]
"""

import argparse
import random
from itertools import product
from statistics import fmean, median

import numpy as np

from ropjarka_client.bots import bidding, easy, hand_scores, playout_policy
from ropjarka_client.bots.card_counting import possible_cards
from ropjarka_client.bots.hand_scores import GIFTS, STRENGTH, strength
from ropjarka_client.bots.inference import EVIDENCE, clue
from ropjarka_client.bots.layout import Hands, Layout, Result
from ropjarka_client.bots.stakes import KNOTS, corners
from ropjarka_client.bots.suit_features import SUIT
from ropjarka_protocol.rules.auction import BID_STEP, limit
from ropjarka_protocol.rules.cards import SUITS, bits, each, suit_of
from ropjarka_protocol.rules.deal import Phase, new_deal
from ropjarka_protocol.rules.moves import GIFT_SIZE, Bid, Give, Move, Pass
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import BORGOS_TO_WIN, Standing, settle, winner
from ropjarka_protocol.rules.seats import SEATS, TEAMS, Seat, partner_of, team_of
from ropjarka_protocol.rules.tricks import legal_cards
from ropjarka_protocol.rules.view import View

from .regression import Examples, save
from .table import play_until, shuffled

ROUNDS = (3000, 4000, 6000, 9000, 12_000, 16_000)  # deals between two fits
STRAY = 0.04  # the share of cards played at random, so that odd positions are learnt too


def value(result: Result, bidder: Seat) -> float:
    """For the bidders, in card points. Their own points count most, since the bid hangs on them."""
    points, borgo = result
    team = team_of(bidder)
    swept = 0 if borgo is None else 1 if borgo == team else -1
    return 0.7 * points[team] - 0.3 * points[1 - team] + 90 * swept


def likely_bidder(dealt: Hands, rng: random.Random) -> Seat:
    return max(SEATS, key=lambda seat: strength(dealt[seat]) + rng.gauss(0, 20))


def try_cards(examples: Examples, layout: Layout, rng: random.Random) -> None:
    """Play a deal, and at each turn play out every other card too."""
    by_policy = playout_policy.play_out(layout.copy())
    while layout.live:
        if layout.may_call:
            playout_policy.make_call(layout)
        hand, card = layout.hands[layout.turn], playout_policy.favourite(layout)
        sign = 1 if team_of(layout.turn) == team_of(layout.bidder) else -1
        parts = {
            base + rank: [(context, traits)]
            for context, base, ranks in playout_policy.choices(
                layout, hand, legal_cards(hand, layout.led)
            )
            for rank, traits in ranks
        }
        if len(parts) > 1:
            results = {card: by_policy}
            for other in parts.keys() - {card}:
                after = layout.copy()
                after.play(other)
                results[other] = playout_policy.play_out(after)
            examples.add([(parts[c], sign * value(results[c], layout.bidder)) for c in parts])
            if rng.random() < STRAY:
                card = rng.choice(list(parts))
                by_policy = results[card]
        layout.play(card)


def try_gifts(
    examples: Examples, held: Hands, bidder: Seat, back: bool, rng: random.Random
) -> None:
    giver = bidder if back else partner_of(bidder)
    hand = held[giver]
    ranked = [gift for _, gift in hand_scores.ranked_gifts(hand, back)]
    group = []
    for gift in {ranked[int(len(ranked) * rng.random() ** 3)] for _ in range(7)} | {ranked[0]}:
        after = hand_scores.handed(held, giver, gift)
        layout = Layout(bidder).dealt(after if back else hand_scores.given_back(after, bidder))
        parts = [
            part
            for suit in SUITS
            for part in hand_scores.gift_parts(
                hand_scores.way_of(hand, back),
                suit,
                hand >> 9 * suit & SUIT,
                gift >> 9 * suit & SUIT,
            )
        ]
        group.append((parts, value(playout_policy.play_out(layout), bidder)))
    examples.add(group)


def fit_play(rng: random.Random) -> None:
    """Policy iteration: learn what each card and gift gains, if all then play as last fitted."""
    cards, gifts = Examples(playout_policy.CARDS), Examples(GIFTS)
    for deals in ROUNDS:
        for _ in range(deals):
            dealt = shuffled(rng)
            bidder = likely_bidder(dealt, rng)
            giver = partner_of(bidder)
            full = hand_scores.handed(
                dealt, giver, hand_scores.favourite_gift(dealt[giver], back=False)
            )
            if rng.random() < 0.3:
                try_gifts(gifts, dealt, bidder, False, rng)
            else:
                try_gifts(gifts, full, bidder, True, rng)
            try_cards(cards, Layout(bidder).dealt(hand_scores.given_back(full, bidder)), rng)
        cards.fit(ridge=900, fade=1.5)
        gifts.fit(ridge=150, fade=1.5)
        hand_scores.forget()
        save("cards", playout_policy.CARDS.weights)
        save("gifts", GIFTS.weights)
        print(f"{len(cards.sizes)} turns and {len(gifts.sizes)} gifts", flush=True)


def fit_strength(rng: random.Random) -> None:
    examples = Examples(STRENGTH)
    for _ in range(10_000):
        dealt = shuffled(rng)
        for seat in SEATS:
            points = bidding.result_with(seat, dealt)[0][team_of(seat)]
            examples.add([(hand_scores.strength_parts(dealt[seat]), points), ([], 0)])
    examples.fit(ridge=10)
    save("strength", STRENGTH.weights)
    seen = sorted(strength(shuffled(rng)[0]) for _ in range(10_000))
    print(
        f"median {median(seen):.0f}, good {fmean(seen[5000:]):.0f}, poor {fmean(seen[:5000]):.0f}"
    )


def stand_in(view: View, ceiling: float, rng: random.Random) -> Move:
    """Up to the first lead, a quick likeness of a mixed company of bots and people."""
    deal = view.deal
    if rng.random() < 0.2 and deal.phase is not Phase.AUCTION:
        return easy.choose(view)
    match deal.phase:
        case Phase.VOLUNTEER:
            return bidding.volunteer(view)
        case Phase.APPOINT:
            return bidding.appoint(view)
        case Phase.AUCTION:
            room = [amount for amount in deal.bids if amount <= max(ceiling, 0)]
            return Bid(room[int(len(room) * rng.random() * 0.8)]) if room else Pass()
    if rng.random() < 0.08:
        return Give(bits(rng.sample(list(each(view.hand)), GIFT_SIZE)))
    return Give(hand_scores.favourite_gift(view.hand, back=deal.phase is Phase.GIVE_BACK))


def try_swaps(examples: Examples, table: OpenDeal, viewer: Seat, rng: random.Random) -> None:
    """The true world against the same with two unseen cards changing places."""
    view = table.view(viewer)
    possible = possible_cards(view)
    clues = {seat: clue(view, seat) for seat in SEATS if seat != viewer}
    for _ in range(6):
        seats = rng.sample(list(clues), 2)
        swap = [
            rng.choice(list(each(table.hands[seat] & possible[other])))
            for seat, other in (seats, seats[::-1])
        ]
        examples.add([
            (
                [
                    clues[seat].part(suit, (table.hands[seat] ^ change) >> 9 * suit & SUIT)
                    for seat, suit in product(seats, set(map(suit_of, swap)))
                ],
                float(not change),
            )
            for change in (0, bits(swap))
        ])  # fmt: skip


def fit_evidence(rng: random.Random) -> None:
    examples = Examples(EVIDENCE)
    for _ in range(25_000):
        dealt = shuffled(rng)
        ceilings = [strength(hand) + rng.gauss(-10, 30) for hand in dealt]

        def player(view: View, ceilings: list[float] = ceilings) -> Move:
            return stand_in(view, ceilings[view.seat], rng)

        table = OpenDeal(new_deal(Standing((200, 200)), 0), dealt)
        table = play_until(Phase.AUCTION, table, (player, player))
        for _ in range(rng.randrange(4)):
            if table.deal.phase is Phase.AUCTION:
                table = table.after(table.deal.turn, player(table.view(table.deal.turn)))
        if table.deal.phase is Phase.AUCTION:
            try_swaps(examples, table, table.deal.turn, rng)
        table = play_until(Phase.PLAY, table, (player, player))
        for viewer in rng.sample(SEATS, 3):
            try_swaps(examples, table, viewer, rng)
    examples.fit(ridge=8, choice=True)
    save("evidence", EVIDENCE.weights)


def fit_chances(rng: random.Random) -> None:
    """Treat the match as a Markov chain over standings, with one pool of deals at each."""
    pool = []
    for _ in range(1500):
        dealt = shuffled(rng)
        bidders = [max((team, team + 2), key=lambda seat: strength(dealt[seat])) for team in TEAMS]
        ceilings = [
            int(strength(dealt[s]) + rng.gauss(0, 15)) // BID_STEP * BID_STEP for s in bidders
        ]
        pool.append((ceilings, [bidding.result_with(seat, dealt) for seat in bidders]))
    counts = list(product(range(BORGOS_TO_WIN), repeat=2))
    states = [Standing(score, borgos) for borgos in counts for score in product(KNOTS, repeat=2)]
    steps, wins = np.zeros((len(states), len(states))), np.zeros(len(states))
    for row, standing in enumerate(states):
        limits = [limit(standing, team) for team in TEAMS]
        onward = [0.0] * len(states)
        for index, (ceilings, results) in enumerate(pool):
            tops = list(map(min, ceilings, limits))
            team = index % 2 if tops[0] == tops[1] else int(tops[1] > tops[0])
            after = settle(
                standing, team, min(tops[team], tops[1 - team] + BID_STEP), *results[team]
            )
            if (won := winner(after, team)) is not None:
                wins[row] += won == 0
                continue
            first = counts.index(after.borgos) * len(KNOTS) ** 2
            for cell, share in corners(after.score):
                onward[first + cell] += share
        steps[row] = onward
    chances = np.linalg.solve(len(pool) * np.eye(len(states)) - steps, wins)
    chances = chances.reshape(BORGOS_TO_WIN, BORGOS_TO_WIN, len(KNOTS), len(KNOTS))
    chances = (chances + 1 - chances.transpose(1, 0, 3, 2)) / 2
    save("chances", {f"{a} {b}": chances[a, b].ravel().round(4).tolist() for a, b in counts})


STAGES = {
    "play": fit_play,
    "strength": fit_strength,
    "evidence": fit_evidence,
    "chances": fit_chances,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", default=list(STAGES))
    for stage in parser.parse_args().stages:
        STAGES[stage](random.Random(stage))
