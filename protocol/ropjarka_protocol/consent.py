"""What a laptop signs outside its turn: a vote, an endorsement, a consent, a wish to return."""

from .charter import Charter, vote_statement
from .codec import Count, Hash, Signature, Tagged, encode
from .crypto.hashing import number
from .crypto.signing import Signer, signed_by
from .entries import Return
from .match import Match
from .rules.seats import Seat, partner_of


class Vote(Tagged, frozen=True):
    """A signature of a binding successor, and a promise to be done with all lower rounds."""

    key: Hash
    round: Count
    charter: Hash
    signature: Signature

    def holds(self, match: Match) -> bool:
        statement = vote_statement(match.record_id, self.round, self.charter)
        return signed_by(self.key, "vote", statement, self.signature)


class Endorsement(Tagged, frozen=True):
    """A laptop's word on who won. It gives one in a round, and cannot take it back."""

    key: Hash
    winner: Count | None
    signature: Signature

    def holds(self, match: Match) -> bool:
        return signed_by(self.key, "result", _result(match, self.winner), self.signature)


def vote(signer: Signer, charter: Charter) -> Vote:
    """Store it before sending it. `Log.may_vote` says whether it is safe to give."""
    return Vote(signer.key, charter.round, charter.id, charter.signature(signer))


def endorsement(signer: Signer, match: Match) -> Endorsement:
    """Store it before sending it. `Log.may_endorse` says whether it is safe to give."""
    winner = match.result.winner if match.result else None
    return Endorsement(signer.key, winner, signer.sign("result", _result(match, winner)))


def _result(match: Match, winner: int | None) -> bytes:
    # Only the winner: a loser could else fork its last card, and split the others' signatures.
    return encode((match.record_id, match.charter.round, winner))


def must_consent(match: Match, laptop: bytes) -> Seat | None:
    """The partner who must agree before this laptop concedes, if a person plays that seat."""
    seat = match.seat_of(laptop)
    if seat is None or not match.charter.procedure.agreement:
        return None
    return None if match.players[partner_of(seat)].is_bot else partner_of(seat)


def concession_consent(signer: Signer, match: Match, seat: Seat) -> bytes:
    """It names the seat's latest entry, so it is void once the seat has written again."""
    return signer.sign("concede", match.latest[seat])


def consents(match: Match, seat: Seat, signature: bytes) -> bool:
    return signed_by(match.players[seat].key, "concede", match.latest[seat], signature)


def return_request(signer: Signer, match: Match, seat: Seat) -> Return:
    """Good for the reveals of the deal in play, and no others."""
    return Return(seat, signer.sign("return", _deal_in_play(match)))


def may_return(match: Match, request: Return) -> bool:
    key = match.players[request.seat].key
    return request.seat in match.away and signed_by(
        key, "return", _deal_in_play(match), request.signature
    )


def _deal_in_play(match: Match) -> bytes:
    scored = match.deal is not None and match.deal.outcome is not None
    return match.id + number(len(match.sheet) - scored)
