"""The draw for partners. Each commits to a nonce before any is shown, so nobody can steer it."""

from dataclasses import replace

from .crypto.hashing import digest, number, permutation
from .match import Draw, Match, Step, round_of
from .rules.cards import DECK
from .rules.seats import Seat, seat_by_draw


def commitment(match: Match, seat: Seat, nonce: bytes) -> bytes:
    return digest("draw-commitment", match.id, number(seat), nonce)


def after_draw(match: Match) -> Match:
    """Seat the players, now that all four nonces are open."""
    # The raw nonces, never the log's head: the last to write could try many heads.
    seed = digest("draw", match.id, *match.nonces)
    drawn = permutation("draw-card", seed, len(DECK))[:4]
    seating = match.seating
    if not match.has_teams:
        seating = seat_by_draw(drawn, match.charter.options.partners_chosen)
    digits = f"{int.from_bytes(digest('safety-code', seed), 'big') % 10**8:08}"
    draw = Draw(tuple(drawn[place] for place in seating), f"{digits[:4]} {digits[4:]}")
    chores = round_of(Step.SHUFFLE) + round_of(Step.UNMASK)
    return replace(match, seating=seating, has_teams=True, draw=draw, chores=chores)
