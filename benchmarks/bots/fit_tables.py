"""Fitting the three tables: a hand's strength, the auction's clues, and the chance of winning."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ropjarka_client.bots.arrays import Floats, Ints, by_suit, lowest, random_cards, shuffled
from ropjarka_client.bots.auction_clues import TRAITS, TRAITS_OF, clue
from ropjarka_client.bots.batch import FIRST_LEAD, GIVE, Batch
from ropjarka_client.bots.bidding import usual_bids
from ropjarka_client.bots.card_counting import possible_cards
from ropjarka_client.bots.hand_strength import strengths, typical_strength
from ropjarka_client.bots.playouts import trained
from ropjarka_client.bots.stakes import KNOTS, corners
from ropjarka_protocol.rules.auction import BID_STEP, limit
from ropjarka_protocol.rules.cards import SUITS
from ropjarka_protocol.rules.deal import Phase, new_deal
from ropjarka_protocol.rules.house import STANDARD
from ropjarka_protocol.rules.moves import Appoint, Bid, Give, Move, Pass, Volunteer
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import BORGOS_TO_WIN, Standing, settle, winner
from ropjarka_protocol.rules.seats import SEATS, TEAMS, partner_of
from ropjarka_protocol.rules.view import View

from .self_play import exchange_as_people_do

Files = dict[str, dict[str, Floats]]
SWAPS = 8  # for each view


def _from_seat(hands: Ints, bidders: Ints) -> Batch:
    seats = (bidders + np.arange(4)[:, None]) % 4
    batch = Batch.dealt(np.take_along_axis(hands, seats, axis=0), GIVE, STANDARD)
    batch.bid[:], batch.borgo_stake[:] = usual_bids(batch.hands[0]), 250
    return batch


def strength_table(share: float, rng: np.random.Generator) -> Files:
    """Ridge regression of the bidders' points on the traits of the bidder's dealt hand."""
    hands = shuffled(int(60_000 * share), rng)
    points = trained().play_out(_from_seat(hands, np.zeros(hands.shape[1], int))).points[0]
    traits = np.eye(TRAITS, dtype="f")[TRAITS_OF].sum(axis=0)
    by_suits = traits[by_suit(hands[0])]
    design = np.hstack([*by_suits, 3 * by_suits.sum(axis=0)])  # the suits are much alike
    square = (design.T @ design).astype(float) + 30 * np.eye(design.shape[1])
    weights = np.linalg.solve(square, design.T @ points).reshape(5, TRAITS)
    seen = np.sort(design @ weights.ravel())
    poor, good = np.array_split(seen, 2)
    holdings = (weights[:4] + 3 * weights[4]) @ traits.T
    typical = np.array([poor.mean(), good[0], good.mean()])
    return {"strength": {"holdings": holdings.astype("f"), "typical": typical.astype("f")}}


def _bids_roughly(view: View, worth: float, ceiling: float, rng: np.random.Generator) -> Move:
    """A quick likeness of a mixed company of bots and people."""
    poor, median, good = typical_strength()
    felt, partner = worth + rng.normal(0, 5 if rng.random() < 0.6 else 25), partner_of(view.seat)
    if view.deal.phase is Phase.VOLUNTEER:
        return Volunteer(bool(felt >= median))
    if view.deal.phase is Phase.APPOINT:
        theirs = good if (partner, Volunteer(True)) in view.deal.history else poor
        return Appoint(view.seat if felt >= theirs else partner)
    room = [amount for amount in view.deal.bids if amount <= max(ceiling, 0)]
    return Bid(room[int(len(room) * rng.random() * 0.8)]) if room else Pass()


def _views(size: int, rng: np.random.Generator) -> Iterator[tuple[OpenDeal, int]]:
    """Positions in the auction and at the first lead, each with the seat that looks at it."""
    hands, tables = shuffled(size, rng), []
    worths = np.array([strengths(hand) for hand in hands]).T
    for dealt, worth in zip(hands.T.tolist(), worths, strict=True):
        table = OpenDeal(new_deal(Standing((200, 200)), 0), tuple(dealt))
        ceilings, looked_at = worth + rng.normal(-15, 30, 4), 4 + rng.integers(4)
        while table.deal.phase is not Phase.GIVE:
            seat = table.deal.turn
            if len(table.deal.history) == looked_at:
                yield table, seat
            move = _bids_roughly(table.view(seat), worth[seat], ceilings[seat], rng)
            table = table.after(seat, move)
        tables.append(table)
    batch = _from_seat(hands, np.array([table.deal.bidder for table in tables]))
    batch.bid[:] = [table.deal.bid for table in tables]
    exchange_as_people_do(batch, trained(), rng)
    assert batch.step == FIRST_LEAD
    for table, gifts in zip(tables, batch.gave[[2, 0]].T.tolist(), strict=True):
        for gift in gifts:
            table = table.after(table.deal.turn, Give(gift))
        yield from ((table, seat) for seat in SEATS)


def clue_table(share: float, rng: np.random.Generator) -> Files:
    """Learn to tell each true world from the same with two unseen cards changing places."""
    contexts: dict[tuple[str, ...], int] = {}
    rows = []
    for table, viewer in _views(int(25_000 * share), rng):
        view = table.view(viewer)
        others = [seat for seat in SEATS if seat != viewer]
        possible = possible_cards(view)
        anywhere = possible[others[0]] & possible[others[1]] & possible[others[2]]
        for seat in others:
            known, hand = clue(view, seat), table.hands[seat]
            ids = [contexts.setdefault(tuple(known.cues(s)), len(contexts)) for s in SUITS]
            rows.append([(hand | known.gone) & ~known.gained, hand & anywhere, *ids])
    cells, signs = _swapped_cells(np.array(rows).reshape(-1, 3, 6), rng)
    cues = sorted({cue for context in contexts for cue in context})
    links = np.array([[cue in context for cue in cues] for context in contexts], float)

    def by_weight(values: Floats) -> Floats:
        sums = np.bincount(cells.ravel(), values.ravel(), len(contexts) * TRAITS)
        return links.T @ sums.reshape(-1, TRAITS)

    ridge = 8.0
    weights, speed = np.zeros((2, len(cues), TRAITS))
    step = 0.5 / (by_weight(np.abs(signs)) + 4 * ridge)  # smaller for the common weights
    for _ in range(120):
        margins = ((links @ weights).ravel()[cells] * signs).sum(axis=0)
        speed = 0.9 * speed + step * (by_weight(signs / (1 + np.exp(margins))) - ridge * weights)
        weights += speed
    print(f"  the true world is preferred in {np.mean(margins > 0):.1%} of {len(margins)} swaps")
    return {"clues": dict(zip(cues, weights.astype(np.float16), strict=True))}


def _swapped_cells(views: Ints, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """For each swap, a column of the weights that count for the true world and against it."""
    views = views.repeat(SWAPS, axis=0)
    swaps, first = np.arange(len(views)), rng.integers(3, size=len(views))
    seats = [views[swaps, first], views[swaps, (first + 1) % 3]]
    cards = [random_cards(seat[:, 1], 1, 0, rng) for seat in seats]
    suits = [lowest(card) // 9 for card in cards]
    cells, signs = [], []
    for seat, suit, sign in product(seats, suits, (1, -1)):
        hand = seat[:, 0] if sign > 0 else seat[:, 0] ^ cards[0] ^ cards[1]
        cells += list(seat[swaps, 2 + suit] * TRAITS + TRAITS_OF[:, hand >> 9 * suit & 511])
        signs += 2 * [sign * np.where(suits[0] == suits[1], 0.5, 1)]
    return np.array(cells), np.array(signs, "f")


def chance_table(share: float, rng: np.random.Generator) -> Files:
    """Treat the match as a Markov chain over standings, with one pool of deals at each."""
    size = int(1500 * share)
    hands = shuffled(size, rng)
    worths = np.array([strengths(hand) for hand in hands])
    ceilings, results = [], []
    for team in TEAMS:
        done = trained().play_out(_from_seat(hands, team + 2 * worths[team::2].argmax(axis=0)))
        top = worths[team::2].max(axis=0) + rng.normal(0, 15, size)
        ceilings.append((top // BID_STEP * BID_STEP).astype(int).tolist())
        by_team = [done.points[team], done.points[1 - team], done.tricks[team]]
        results.append(
            [((a, b), {9: 0, 0: 1}.get(won)) for a, b, won in np.array(by_team).T.tolist()]
        )
    counts = list(product(range(BORGOS_TO_WIN), repeat=2))
    states = [Standing(score, borgos) for borgos in counts for score in product(KNOTS, repeat=2)]
    steps, wins = np.zeros((len(states), len(states))), np.zeros(len(states))
    for row, standing in enumerate(states):
        limits, onward = [limit(standing, team) for team in TEAMS], [0.0] * len(states)
        for index, both in enumerate(zip(*ceilings, strict=True)):
            tops = list(map(min, both, limits))
            team = index % 2 if tops[0] == tops[1] else int(tops[1] > tops[0])
            bid = min(tops[team], tops[1 - team] + BID_STEP)
            after = settle(standing, team, bid, *results[team][index])
            if (won := winner(after, team)) is not None:
                wins[row] += won == 0
                continue
            first = counts.index(after.borgos) * len(KNOTS) ** 2
            for cell, part in corners(after.score):
                onward[first + cell] += part
        steps[row] = onward
    chances = np.linalg.solve(size * np.eye(len(states)) - steps, wins)
    chances = chances.reshape(BORGOS_TO_WIN, BORGOS_TO_WIN, len(KNOTS), len(KNOTS))
    chances = (chances + 1 - chances.transpose(1, 0, 3, 2)) / 2
    return {"chances": {"by_borgos": chances.astype("f")}}
