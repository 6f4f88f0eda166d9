"""`python -m tests.support.staged SEAT ARGUMENTS` is `ropjarka ARGUMENTS` with luck taken out:
the opener draws that seat, every deal has the story's hands, and bots follow the story for as
long as the people do. The proofs, the log and the screen are the real ones."""

import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from ropjarka_client.bots import easy, jobs, levels, process
from ropjarka_client.cli import main as cli
from ropjarka_protocol import draw, seat
from ropjarka_protocol.crypto import keyring
from ropjarka_protocol.rules.moves import Give
from ropjarka_protocol.rules.notation import parse_card, parse_move
from tests.support.positions import HANDS, STORY, listed

_DRAWN = ("AH", "KC", "6S", "9D")  # by seat


def program(own_seat):
    return sys.executable, "-m", "tests.support.staged", str(own_seat)


async def run_here(function, *args, if_idle=False):
    return function(*args)


@contextmanager
def stage(own_seat, hands=HANDS):
    """The same for the sessions in this process."""
    story = [parse_move(move) for move in listed(STORY)]
    public = [(who, Give(None) if isinstance(move, Give) else move) for who, move in story]
    stacked = [parse_card(card) for card in " ".join(hands).split()]
    honest_shuffle = seat.Secrets._shuffle

    def shuffle(secrets, match):
        first = match.deal is None and secrets.seat(match) == 0
        keyring.permutation = lambda label, seed, size: stacked if first else list(range(size))
        return honest_shuffle(secrets, match)

    def drawn(*_):
        return [parse_card(_DRAWN[(own_seat + place) % 4]) for place in range(4)]

    def choose(level, view, *_):
        done = len(view.deal.history)
        on_story = view.deal.dealer == 0 and list(view.deal.history) == public[:done]
        return story[done][1] if on_story and view.allows(story[done][1]) else easy.choose(view)

    with ExitStack() as patches:
        for change in (
            (draw, "permutation", drawn),
            (keyring, "permutation", keyring.permutation),  # so that it is put back
            (seat.Secrets, "_shuffle", shuffle),
            (levels, "choose", choose),
            # The bots think here, since their own process would know nothing of the story.
            (jobs, "move", lambda level, view, last: levels.choose(level, view, None, last)),
            (process, "start", lambda: None),
            (process, "run", run_here),
        ):
            patches.enter_context(patch.object(*change))
        yield


if __name__ == "__main__":
    with stage(int(sys.argv[1])):
        raise SystemExit(cli.main(sys.argv[2:]))
