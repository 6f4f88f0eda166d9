"""Tables of two, three and four people, stopped at a moment. Each is played only once."""

import copy
import random
from functools import cache

from ropjarka_protocol.match import Step
from tests.support.table import Table

# With chosen partners these keep their neighbours, though the draw turns the table.
FOUR = "Ann", "Bo", "Cia", "Dan"
THREE = "Ann", "Bo", "Cia", "Dbot"  # Bo runs the bot
TWO_PARTNERS = "Ann", "Bbot", "Cia", "Dbot"
TWO_OPPONENTS = "Ann", "Bo", "Cbot", "Dbot"

MOMENTS = {
    "draw": lambda match: match.length == 7,
    "shuffle": lambda match: match.turn == (Step.SHUFFLE, 2),
    "unmask": lambda match: match.turn.step is Step.UNMASK,
    "last unmask": lambda match: match.turn == (Step.UNMASK, 3),
    "auction": lambda match: match.deal is not None,
    "play": lambda match: match.deal.played.bit_count() == 6,
    "reveal": lambda match: match.turn.step is Step.REVEAL,
}


def table_at(moment, names=FOUR):
    """In the first of two deals."""
    return twin_of(_played(moment, names))


def twin_of(table):
    twin = copy.copy(table)
    twin.log, twin.rng = table.log.copy(), random.Random(len(table.items))
    twin.choose = lambda view: twin.rng.choice(view.legal_moves())
    return twin


def seat(table, name):
    return table.match.names.index(name)


@cache
def _played(moment, names):
    earlier = list(MOMENTS)[: list(MOMENTS).index(moment)]
    table = table_at(earlier[-1], names) if earlier else Table(1, 2, None, names, None, True)
    return table.play(MOMENTS[moment], proven=True)
