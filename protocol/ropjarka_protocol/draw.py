"""The draw for partners. Each commits to a nonce before any is shown, so nobody can steer it."""

from msgspec.structs import replace

from .crypto.hashing import digest, number, permutation
from .match import Draw, Match
from .rules.cards import DECK
from .rules.seats import Seat, seat_by_draw


def commitment(match: Match, seat: Seat, nonce: bytes) -> bytes:
    return digest("draw-commitment", match.draw_id, number(seat), nonce)


def after_draw(match: Match) -> Match:
    """Seat the players, now that all four nonces are open."""
    # The raw nonces, never the log's head: the last to write could try many heads.
    seed = digest("draw", match.draw_id, *match.nonces)
    drawn = permutation("draw-card", seed, len(DECK))[:4]
    seating = match.seating
    if not match.has_teams:
        seating = seat_by_draw(drawn, match.charter.partners_chosen)
        away = frozenset(seat for seat, place in enumerate(seating) if place in match.away)
        match = replace(match, away=away)
    digits = f"{int.from_bytes(digest('safety-code', seed), 'big') % 10**8:08}"
    draw = Draw(tuple(drawn[place] for place in seating), f"{digits[:4]} {digits[4:]}")
    return replace(
        match, seating=seating, has_teams=True, draw=draw, draw_due=False, former_laptops=()
    ).next_deal()
