"""Tables with chosen hands and real proofs, and the story's deal stopped at any entry."""

import copy
import random
from functools import cache
from math import prod

from ropjarka_protocol.crypto.group import GENERATOR, inverse, multiply, multiply_all
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.shuffle import Shuffled
from ropjarka_protocol.entries import Shuffle
from ropjarka_protocol.match import Step
from ropjarka_protocol.rules.notation import parse_card, parse_move
from tests.support.positions import HANDS, STORY, listed
from tests.support.table import Table

SEED = 3  # its draw moves every player, so a mix-up of seat and author shows


class Rigged(Table):
    """The last to shuffle knows all keys here, and so can deal the wanted hands."""

    def __init__(self, seed=SEED, deals=None, hands=HANDS, **options):
        super().__init__(seed, deals, **options)
        self.hands = hands

    @property
    def seat(self):
        return self.match.turn.seat

    @property
    def own(self):
        return self.at(self.seat)

    def copy(self):
        twin = copy.copy(self)
        twin.rng, twin.log, twin._secrets = random.Random(0), self.log.copy(), {}
        return twin

    def body(self, move):
        """A move with the proofs that its seat can really make, be it legal or not."""
        seat, move = parse_move(move)
        return self.at(seat).move(self.match, self.view(seat), move)

    def shuffle_statement(self, key, after):
        match, seat = self.match, self.seat
        before = match.cards.to_shuffle(seat)
        return Shuffled(match.context(seat), match.cards.key(seat), key, before, tuple(after))

    def honest_body(self):
        if self.match.turn != (Step.SHUFFLE, 3):
            return super().honest_body()
        mask = prod(self.at(seat).key(self.match) for seat in range(3))
        deck, key = self.match.cards.deck, self.own.keyring.new_key(self.match.context(3))
        faces = multiply_all(inverse(mask), deck)
        wanted = map(parse_card, " ".join(self.hands).split())
        order = [faces.index(card_points()[card]) for card in wanted]
        after = multiply_all(key, [deck[place] for place in order])
        statement = self.shuffle_statement(multiply(key, GENERATOR), after)
        return shuffle_body(statement, statement.prove(key, order))

    def steps(self, moves, proven=True):
        """Play the moves and the chores round them. Yields each entry's name before writing it."""
        for move in [*listed(moves), None]:
            while (turn := self.match.turn) and turn.step is not Step.MOVE:
                yield f"{turn.seat} {turn.step.value}"
                self.write(self.honest_body(), proven)
                if turn == (Step.REVEAL, 3):
                    return
            if move:
                yield move
                self.write(self.body(move), proven)

    def run(self, moves):
        for _ in self.steps(moves):
            pass
        return self


def shuffle_body(statement, proof):
    return Shuffle(statement.new_key, statement.after, *map(tuple, proof))


def contents(log):
    """What a log holds, as a value to compare."""
    return log.match, [([*c.items], [*c.hashes], [*c.entries], c.fork) for c in log.chains]


@cache
def moments(seed=SEED, deals=None, **options):
    """The table before each entry of the story, by that entry's name, and at the "end"."""
    table, found = Rigged(seed, deals, **options), {}
    for name in table.steps(STORY):
        found[f"{name} again" if name in found else name] = table.copy()
    return found | {"end": table}


def stopped(moment, **options):
    """A table of one's own, just before that entry: "2 unmask", "1 play AH"."""
    return moments(**options)[moment].copy()
