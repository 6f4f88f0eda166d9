"""Training the gift and card networks by policy iteration.

At each turn of a self-played deal, the network's own card and up to two others are played out to
the end with the same hands. The network learns the differences between the results.
"""

from collections.abc import Iterator

import numpy as np

from ropjarka_client.bots.arrays import Floats, Ints, lowest, married, shuffled
from ropjarka_client.bots.batch import END, FIRST_LEAD, GIVE, GIVE_BACK, Batch
from ropjarka_client.bots.features import Seen, call_choices, choices
from ropjarka_client.bots.hand_strength import strengths
from ropjarka_client.bots.playouts import Policy, ask_partner, best_cards, call, starts_of
from ropjarka_protocol.rules.house import HouseRules

from .learner import TRIED, Learner, Turns

SPELLS, RATE = 500, 0.0015
DEALS = 1000  # between two spells of learning
CURIOSITY = 14.0  # points: a card that scores this much less is e times less likely to be tried
STRAY = 0.05  # the share of turns that go on with another card, so that odd positions are met too
GIFT_SHARE = 0.35  # of deals whose gifts are tried; they take the longest playouts
BORGO_STAKES = (40, 40, 40, 250, 250, 500)


def contracts(size: int, rules: HouseRules, rng: np.random.Generator) -> Batch:
    """Deals in which a strong hand has mostly won the auction, at about what it can make."""
    hands = shuffled(size, rng)
    worth = np.array([strengths(hand) for hand in hands])
    bidders = (worth + rng.normal(0, 25, worth.shape)).argmax(axis=0)
    seats = (bidders + np.arange(4)[:, None]) % 4
    batch = Batch.dealt(np.take_along_axis(hands, seats, axis=0), GIVE, rules)
    bids = 0.6 * worth[bidders, np.arange(size)] + rng.normal(35, 35, size)
    batch.bid[:] = bids.clip(0, 440) // 5 * 5
    batch.borgo_stake[:] = rng.choice(BORGO_STAKES, size)
    return batch


def margins(batch: Batch) -> Ints:
    """What the bidders gain on the defenders."""
    ours = np.where(batch.points[0] >= batch.bid, batch.points[0], -batch.bid)
    theirs = np.where(batch.tricks[1], batch.points[1], -batch.bid - batch.borgo_stake)
    return ours - theirs


def tried_turns(
    policy: Policy, batch: Batch, until: int, rng: np.random.Generator
) -> Iterator[Turns]:
    expected = margins(policy.play_out(batch.copy()))
    while batch.step < until:
        calling = bool(batch.declarable().any())
        if not calling:
            ask_partner(batch)
        options, make = (call_choices(batch), call) if calling else (choices(batch), Batch.move)
        cards = np.where(options, lowest(options), 0)
        if len(deals := np.flatnonzero(options & options - 1)):
            turn = batch.take(deals)
            position, scores = policy.scores(turn, options[deals], calling)
            picks = _to_try(position, scores, rng)
            results = np.tile(expected[deals], (TRIED, 1))
            other = picks != picks[0]
            trial = turn.take(position.deals[picks[other]])
            make(trial, position.cards[picks[other]])
            results[other] = margins(policy.play_out(trial))
            stake, sign = turn.borgo_stake * (turn.tricks[1] == 0), 1 - 2 * (turn.turn & 1)
            chosen = position.cards[picks], position.codes[picks]
            yield Turns(position.suits, position.deal, stake, *chosen, results * sign)
            taken = (rng.random(len(deals)) < STRAY).astype(int), np.arange(len(deals))
            cards[deals], expected[deals] = position.cards[picks[taken]], results[taken]
        make(batch, cards)


def _to_try(position: Seen, scores: Floats, rng: np.random.Generator) -> Ints:
    """Indexes of choices: a row of favourites, then rows of others, the better ones more often."""
    keys = scores + rng.gumbel(0, CURIOSITY, len(scores))
    keys[position.cards == best_cards(position, scores)[position.deals]] = np.inf
    starts = starts_of(position.deals)
    places = starts + np.arange(TRIED)[:, None]
    places = np.where(places < np.append(starts[1:], len(keys)), places, starts)
    return np.lexsort((-keys, position.deals))[places]


def networks(share: float, rng: np.random.Generator) -> dict[str, dict[str, Floats]]:
    learners = {"gifts": Learner(rng), "cards": Learner(rng)}
    spells = max(round(SPELLS * share), 1)
    for done in range(spells):
        spell(*learners.values(), RATE * (1 - 0.8 * done / spells), rng)
        if done % 20 == 19:
            print(f"  {(done + 1) * DEALS} of {spells * DEALS} deals", flush=True)
    return {
        name: {layer: w.astype(np.float16) for layer, w in learner.average._asdict().items()}
        for name, learner in learners.items()
    }


def spell(gifts: Learner, cards: Learner, rate: float, rng: np.random.Generator) -> None:
    policy = Policy(gifts.average, cards.average)
    odd = rng.random(3) < 0.12
    rules = HouseRules(
        trump_freely=bool(odd[0]), many_calls=bool(odd[1]), own_trump_each_ask=bool(odd[2])
    )
    tried = contracts(int(DEALS * GIFT_SHARE), rules, rng)
    gifts.learn(list(tried_turns(policy, tried, FIRST_LEAD, rng)), rate, rng)
    plain = contracts(DEALS - tried.size, rules, rng)
    exchange_as_people_do(plain, policy, rng)
    batch = Batch(np.hstack([tried.state, plain.state]), FIRST_LEAD, rules)
    cards.learn(list(tried_turns(policy, batch, END - 4, rng)), rate, rng)


def exchange_as_people_do(batch: Batch, policy: Policy, rng: np.random.Generator) -> None:
    """Half give as many people do: the highest cards to the bidder, and the lowest back."""
    plain = rng.random(batch.size) < 0.5
    while batch.step < FIRST_LEAD:
        batch.move(np.where(plain, _by_rank(batch, rng), policy.favourites(batch)))


def _by_rank(batch: Batch, rng: np.random.Generator) -> Ints:
    deck, hand = np.arange(36), batch.of(batch.hands)
    noise = rng.random((batch.size, 36)) * 1.5
    if batch.step < GIVE_BACK:
        keys = np.array([0, 1, 2, 3, 4, 7, 8, 5.5, 10] * 4) + noise
    else:
        keys = 30 - deck % 9 - 10 * (married(hand)[:, None] >> deck & 1) + noise
    return (keys * (hand[:, None] >> deck & 1)).argmax(axis=1)
