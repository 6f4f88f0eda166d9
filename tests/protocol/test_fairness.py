"""One honest shuffle makes the deal uniform, whatever the other three do."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from ropjarka_protocol.crypto import keyring
from ropjarka_protocol.crypto.group import GENERATOR, inverse, multiply, multiply_all
from ropjarka_protocol.crypto.hashing import number, permutation
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.shares import Key
from ropjarka_protocol.crypto.shuffle import Shuffled
from ropjarka_protocol.match import Step
from ropjarka_protocol.seat import Secrets
from tests.support.rigged import stopped

# Chi-square is outside these bounds once in 5,000 trials, by its degrees of freedom.
BOUNDS = {23: (5.7, 57.1), 105: (59.4, 167.6), 1225: (1049.4, 1417.7)}


def even(counts, cells, freedom):
    expected = counts.total() / cells
    spread = sum(count**2 for count in counts.values()) / expected - counts.total()
    low, high = BOUNDS[freedom]
    # A card is dealt once in each deal, which widens the spread by this much.
    return low < spread * (1 if cells == 24 else 35 / 36) < high


def hands_dealt(honest, deals):
    """How often each card reached each hand, with three seats' keys and orders fixed."""
    table, counts = stopped("0 shuffle"), Counter()
    orders = [random.Random(seat).sample(range(36), 36) for seat in range(4)]
    cards, mask = table.match.cards, 1
    for seat in range(honest):
        deck = multiply_all(seat + 2, [cards.to_shuffle(seat)[j] for j in orders[seat]])
        cards = cards.shuffled(seat, Key(multiply(seat + 2, GENERATOR), b""), deck)
        mask *= seat + 2
    for deal in range(deals):
        match = replace(table.match, cards=cards, head=number(deal))
        secrets = Secrets(table.at(honest).signer, match.seating[honest])
        deck = secrets.chore(match, Step.SHUFFLE).points
        for order in orders[honest + 1 :]:
            deck = [deck[j] for j in order]
        faces = multiply_all(inverse(mask * secrets.keyring.new_key(match.context(honest))), deck)
        counts.update((card_points().index(face), place // 9) for place, face in enumerate(faces))
    return counts


@pytest.fixture
def no_proofs(monkeypatch):
    monkeypatch.setattr(Shuffled, "prove", lambda *_: ((), (), ()))


@pytest.mark.parametrize(
    ("honest", "deals"),
    [(2, 150), *(pytest.param(seat, 2000, marks=pytest.mark.slow) for seat in range(4))],
)
def test_each_card_reaches_each_hand_equally_often(honest, deals, no_proofs):
    assert even(hands_dealt(honest, deals), 36 * 4, 105)


def test_the_count_notices_a_shuffle_that_leaves_four_cards_in_place(no_proofs, monkeypatch):
    def lazy(label, seed, size):
        return [*permutation(label, seed, size - 4), *range(size - 4, size)]

    monkeypatch.setattr(keyring, "permutation", lazy)
    assert not even(hands_dealt(2, 40), 36 * 4, 105)


def test_every_order_and_every_place_is_equally_likely():
    seeds = [number(n) for n in range(2400)]
    assert even(Counter(tuple(permutation("test", seed, 4)) for seed in seeds), 24, 23)
    places = Counter(pair for seed in seeds for pair in enumerate(permutation("test", seed, 36)))
    assert even(places, 36 * 36, 1225)


def test_the_order_is_a_secret_of_the_shuffler(monkeypatch):
    orders = []
    monkeypatch.setattr(Shuffled, "prove", lambda _, k, order: orders.append(order) or ((),) * 3)
    table = stopped("0 shuffle")
    for seat in range(4):
        table.at(seat).chore(table.match, Step.SHUFFLE)
    assert len(set(map(tuple, orders))) == 4
