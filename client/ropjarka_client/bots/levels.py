"""The one way in: a level and a view give a move."""

import random

from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.view import View

from . import easy


def choose(level: str, view: View, rng: random.Random, last_deal: bool = False) -> Move:
    """The move of the seat on turn. `last_deal` marks the final deal of a short match."""
    return easy.choose(view)
