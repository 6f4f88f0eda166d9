"""The referee's checks of key shares: a split, a complaint, and the shares for a stand-in."""

from typing import NoReturn

from .crypto.group import Point, decode_points, decode_scalar
from .crypto.masked import Masked
from .crypto.same_key import SameKey
from .crypto.shares import Passed, Split, others
from .entries import Complaint, Shares, SplitKey
from .match import Match, Step
from .rules.seats import Seat, partner_of
from .verdict import Cheat, Fault


class WrongShare(Exception):
    """A complaint has proven that another seat, run by `signer`, gave a wrong share."""

    def __init__(self, seat: Seat, signer: bytes) -> None:
        super().__init__(Fault.WRONG_SHARE.value)
        self.seat, self.signer = seat, signer


def lost_seat(match: Match, sharing: Seat) -> Seat:
    """Whose keys a round of shares is about. The round ends with that seat's partner."""
    seats = [sharing, *(chore.seat for chore in match.chores if chore.step is Step.SHARE)]
    return partner_of(seats[-1])


def after_split(match: Match, seat: Seat, body: SplitKey, proven: bool) -> Masked:
    """Anyone can check that the shares add up, but only its receiver that a share is theirs."""
    points = tuple(map(Point, body.points)) if proven else decode_points(body.points)
    split = Split(points, decode_scalar(body.rest))
    if len(points) != len(others(seat)) or not (proven or split.adds_up_to(match.cards.key(seat))):
        raise Cheat(Fault.WRONG_SHARE)
    return match.cards.with_split(seat, split, match.players[seat].run_by)


def after_shares(match: Match, seat: Seat, body: Shares) -> Masked:
    """The runner sends none: its entry only says that it has no complaint of the other two."""
    cards, lost = match.cards, lost_seat(match, seat)
    runner, padded = partner_of(lost), tuple(map(decode_scalar, body.padded))
    if len(padded) != (0 if seat == runner else cards.key_number(lost)):
        raise Cheat(Fault.WRONG_SHARE)
    if seat == runner:
        return cards
    return cards.with_passed(Passed(lost, seat, runner, padded, match.players[seat].run_by))


def complaint_statement(match: Match, seat: Seat, giver: Seat, common: Point) -> SameKey:
    own, theirs = (match.cards.keys[each][1].public for each in (seat, giver))
    return SameKey(match.context(seat), own, (theirs,), (common,))


def judge_complaint(match: Match, seat: Seat, body: Complaint) -> NoReturn:
    """One of the two has cheated. The proof keeps the complainer from choosing the secret."""
    cards, giver, (common,) = match.cards, body.giver, decode_points((body.common,))
    given = cards.shares_from(giver, seat) if giver != seat else ()
    if given and complaint_statement(match, seat, giver, common).holds(body.proof):
        for each in given:
            if not cards.is_true(each, giver, seat, common):
                raise WrongShare(giver, each.signer)
    raise Cheat(Fault.FALSE_COMPLAINT)
