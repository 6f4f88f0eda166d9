"""What the game asks of the bots' process. Importing this does not load NumPy."""

import random
import threading
import time
from functools import lru_cache
from typing import NamedTuple

from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.view import View

from . import levels

TRIAL_SECONDS = 0.03  # a laptop that needs longer for `search.speed_trial` does less for each move
TRIAL_EVERY = 60  # seconds
LEAST_SHARE = 1 / 16
HEADROOM = {"normal": 3, "strong": 1}  # how many of its moves fit in the time of one of `strong`'s

_SEED = random.getrandbits(64)
dropped = threading.Event()  # set when the job in hand is no longer wanted


class Dropped(Exception):
    pass


class Hint(NamedTuple):
    move: Move
    reason: str  # in English; the screen translates it


def checkpoint() -> None:
    """A long job calls this now and then."""
    if dropped.is_set():
        raise Dropped


@lru_cache(maxsize=16)
def move(level: str, view: View, last_deal: bool) -> Move:
    share = min(share_for_this_laptop() * HEADROOM[level], 1.0)
    return levels.choose(level, view, random.Random(_SEED), last_deal, share, checkpoint)


def think_ahead(level: str, view: View, last_deal: bool) -> None:
    """During another seat's turn: have `move` ready for what that seat will most likely do."""
    from .search import likely_next_views

    for guess in likely_next_views(view):
        move(level, guess, last_deal)


def hint(view: View, last_deal: bool) -> Hint:
    """The move of `strong`, whatever the level of the bots at the table."""
    from .hints import reason_for

    best = move("strong", view, last_deal)
    return Hint(best, reason_for(view, best, last_deal))


def share_for_this_laptop() -> float:
    """How much of `strong`'s work fits in the time for a move. No hand has a say in this."""
    return _measured_share(int(time.monotonic() // TRIAL_EVERY))


@lru_cache(maxsize=1)
def _measured_share(period: int) -> float:
    from .search import speed_trial

    seconds = []
    for _ in range(2):  # the first may include loading
        start = time.perf_counter()
        speed_trial()
        seconds.append(time.perf_counter() - start)
    # In halves, so that it seldom changes: what was worked out for one share is no use for another.
    share = 1.0
    while share * min(seconds) > TRIAL_SECONDS and share > LEAST_SHARE:
        share /= 2
    return share
