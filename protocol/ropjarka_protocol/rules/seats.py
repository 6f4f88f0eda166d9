"""Seats are 0–3, clockwise from the match's first dealer. Team 0 is seats 0 and 2."""

from collections.abc import Sequence

from .cards import Card, rank_of, suit_of

Seat = int
Team = int
SEATS = range(4)
TEAMS = range(2)


def left_of(seat: Seat) -> Seat:
    return (seat + 1) % 4


def partner_of(seat: Seat) -> Seat:
    return (seat + 2) % 4


def team_of(seat: Seat) -> Team:
    return seat % 2


def seat_by_draw(drawn: Sequence[Card], partners_chosen: bool) -> tuple[int, ...]:
    """Who takes each seat, given the card that each drew.

    With chosen partners the players already sit in a ring, and the draw picks only the dealer.
    """
    highest, second, third, lowest = sorted(
        range(4), key=lambda who: (-rank_of(drawn[who]), suit_of(drawn[who]))
    )
    if partners_chosen:
        return tuple((highest + seat) % 4 for seat in SEATS)
    return highest, second, lowest, third
