"""The one way in: a level and a view give a move."""

import random
from collections.abc import Callable

from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.view import View

from . import easy


def choose(
    level: str,
    view: View,
    rng: random.Random,
    last_deal: bool = False,
    share: float = 1.0,
    checkpoint: Callable[[], None] = lambda: None,
) -> Move:
    """The move of the seat on turn. `last_deal` marks the final deal of a short match, and `share`
    is how much of the level's usual work to do. `checkpoint` is called now and then, and may raise.
    """
    if level == "easy":
        return view.offered_claim() or easy.choose(view)
    from . import search  # here, so that `easy` does without NumPy

    return search.decide(search.decision_for(level, view, rng, last_deal, share, checkpoint))
