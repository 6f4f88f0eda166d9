"""Many deals at once as arrays, from the first gift to the last trick, with all hands known.

The bidder is always seat 0, so the bidders are team 0. All deals of a batch have had the same
number of cards. A gift goes one card at a time. tests/client/bots/test_batch.py holds this to the
rules engine, move by move, under every house rule.
"""

import numpy as np

from ropjarka_protocol.rules.cards import ALL_CARDS, CARD_POINTS, DECK, TRUMP_POINTS
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.rules.moves import GIFT_SIZE

from .arrays import MARRIAGE_SETS, NO_SUIT, SUIT_SETS, Flags, Ints, married
from .card_counting import BEATERS, HALVES

GIVE, GIVE_BACK, FIRST_LEAD, END = -2 * GIFT_SIZE, -GIFT_SIZE, 0, len(DECK)  # values of `step`
POINTS = np.array(CARD_POINTS)
_TRUMP_POINTS = np.array([*TRUMP_POINTS, 0])
_BEATERS = np.array([BEATERS[trump] for trump in (0, 1, 2, 3, None)]).ravel()
_ROWS = 35


class Batch:
    """Each field is a row, or a row for each seat or team, of one array with a column a deal."""

    def __init__(self, state: Ints, step: int, rules: HouseRules) -> None:
        self.state = state = np.ascontiguousarray(state)  # `ravel` must give views
        self.step = step  # the number of cards played; below 0 during the gifts
        self.rules = rules
        self.size = state.shape[1]
        self._columns = np.arange(self.size)
        self.hands, self.gave = state[0:4], state[4:8]
        self.lacks = state[8:12]  # the suits that a seat has failed to follow
        self.denied = state[12:16]  # the marriages that it has said it does not hold
        self.points, self.tricks, self.trumps = state[16:18], state[18:20], state[20:22]
        (
            self.live,  # the cards not yet played
            self.uncalled,  # kings and queens
            self.turn,
            self.trump,
            self.led,  # all the cards of the suit led, or none
            self.best,  # the card that holds the trick, as a set
            self.threats,  # the cards that would beat it
            self.holder,
            self.pot,  # the points in the trick
            self.may_call,
            self.bidder_may_ask,
            self.bid,
            self.borgo_stake,  # what the defenders lose by a Borgo, beyond the bid
        ) = state[22:]

    @classmethod
    def dealt(cls, hands: Ints, step: int, rules: HouseRules) -> "Batch":
        """Deals before the first lead, from a row of hands for each seat."""
        batch = cls(np.zeros((_ROWS, hands.shape[1]), np.int64), step, rules)
        batch.hands[:], batch.live[:], batch.uncalled[:] = hands, ALL_CARDS, HALVES
        batch.trump[:], batch.turn[:] = NO_SUIT, 2 * (step < GIVE_BACK)
        return batch

    def take(self, deals: Ints) -> "Batch":
        return Batch(self.state.take(deals, axis=1), self.step, self.rules)

    def copy(self) -> "Batch":
        return Batch(self.state.copy(), self.step, self.rules)

    def of(self, field: Ints, seats_on: int = 0) -> Ints:
        """A field's value for the seat on turn, or for the one so many seats to its left."""
        return field.ravel().take(self._cells(self.turn + seats_on & 3))

    def legal_cards(self) -> Ints:
        hand = self.of(self.hands)
        following = hand & self.led
        free = hand & SUIT_SETS[self.trump] if self.rules.trump_freely else 0
        return np.where(following, following | free, hand)

    def declarable(self) -> Ints:
        return married(self.of(self.hands) & self.uncalled * self.may_call)

    def may_ask(self) -> Flags:
        allowed = self.may_call & (self.bidder_may_ask | (self.turn != 0))
        return np.where(allowed * married(self.live & self.uncalled), self.step < END - 4, False)

    def answerable(self) -> Ints:
        """The marriages that the partner could name, if asked."""
        return married(self.of(self.hands, 2) & self.uncalled)

    def declare(self, suits: Ints) -> None:
        """Deals with `NO_SUIT` are left as they are."""
        declaring = suits != NO_SUIT
        self._make_trump(suits)
        self.bidder_may_ask |= declaring & (self.turn == 0)
        if not self.rules.many_calls:
            self.may_call &= ~declaring

    def ask(self, asking: Flags, answers: Ints) -> None:
        """A question and its answer, which is `NO_SUIT` for "none" and where nobody asks."""
        denied = married(self.live & self.uncalled) * (asking & (answers == NO_SUIT))
        self.denied.ravel()[self._cells(self.turn ^ 2)] |= denied
        self._make_trump(answers)
        self.may_call &= ~asking
        if self.rules.own_trump_each_ask:
            self.bidder_may_ask &= ~(asking & (self.turn == 0))

    def move(self, cards: Ints) -> None:
        """The seat on turn gives or plays one card in each deal."""
        own, sets = self._cells(self.turn), 1 << cards
        self.hands.ravel()[own] ^= sets
        if self.step < FIRST_LEAD:
            self.gave.ravel()[own] |= sets
            self.hands.ravel()[self._cells(self.turn ^ 2)] |= sets
            self.turn[:] = 2 * (self.step + 1 < GIVE_BACK)
        else:
            self._play(cards, sets, own)
        self.step += 1

    def _play(self, cards: Ints, sets: Ints, own: Ints) -> None:
        self.live ^= sets
        self.pot += POINTS[cards]
        beaters = _BEATERS[self.trump * len(DECK) + cards]
        if self.step % 4 == 0:
            self.led[:], self.may_call[:] = SUIT_SETS[cards // 9], 0
            self.best[:], self.threats[:], self.holder[:] = sets, beaters, self.turn
        else:
            wins = self.threats & sets != 0
            self.best[:] = np.where(wins, sets, self.best)
            self.threats[:] = np.where(wins, beaters, self.threats)
            self.holder[:] = np.where(wins, self.turn, self.holder)
            shows_void = self.led | SUIT_SETS[self.trump] if self.rules.trump_freely else self.led
            self.lacks.ravel()[own] |= self.led * (sets & shows_void == 0)
        if self.step % 4 < 3:
            self.turn[:] = self.turn + 1 & 3
            return
        winners = self._cells(self.holder & 1)
        self.points.ravel()[winners] += self.pot
        self.tricks.ravel()[winners] += 1
        self.turn[:], self.may_call[:] = self.holder, 1
        self.led[:] = self.best[:] = self.threats[:] = self.pot[:] = 0

    def _make_trump(self, suits: Ints) -> None:
        self.trump[:] = np.where(suits == NO_SUIT, self.trump, suits)
        self.uncalled &= ~MARRIAGE_SETS[suits]
        for total in (self.points, self.trumps):
            total.ravel()[self._cells(self.turn & 1)] += _TRUMP_POINTS[suits]

    def _cells(self, rows: Ints) -> Ints:
        cells: Ints = rows * self.size + self._columns
        return cells
