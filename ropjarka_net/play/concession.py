"""Our wish to concede, which needs our partner's if a person plays that seat."""

from ropjarka_protocol.consent import concession_consent, consents, must_consent
from ropjarka_protocol.entries import Concede, ConcedeJointly
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.gossip import Conceding, Stance
from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.seats import partner_of

from ..environment import Environment
from .heartbeats import Heartbeats


class Concession:
    def __init__(self, env: Environment, heartbeats: Heartbeats, wish: bytes | None) -> None:
        self._env, self._heartbeats = env, heartbeats
        self.wish = wish  # its id, which a partner who agrees takes over, and one who refuses names
        self._unanswered = False

    def partners_wish(self, match: Match) -> Conceding | None:
        stance = self._partner(match)
        wish = stance.conceding if stance else None
        return wish if wish and wish.id not in self._heartbeats.refused else None

    def awaits_partner(self, match: Match) -> bool:
        needed = self.wish and match.has_teams and must_consent(match, self._env.key) is not None
        return bool(needed) and self.partners_wish(match) is None

    def choose(self, match: Match, wish: bool) -> None:
        theirs = self.partners_wish(match)
        if wish:
            self.wish = self.wish or (theirs.id if theirs else self._env.entropy(16))
        else:
            self._heartbeats.refused += filter(None, (self.wish, theirs.id if theirs else None))
            self.wish = None

    def review(self, match: Match) -> Explained | None:
        """Drop a wish that our partner has refused, or can no longer answer, and say so."""
        unanswered, self._unanswered = self._unanswered, self.awaits_partner(match)
        if self.wish is None or match.result:
            return None
        stance = self._partner(match)
        if stance and self.wish in stance.refused:
            why = N_("{name} wants to play on.")
        elif unanswered and must_consent(match, self._env.key) is None:
            why = N_("{name} never agreed to concede, so the match goes on.")
        else:
            return None
        self.wish = None
        return Explained(why, name=match.names[partner_of(match.seat_of(self._env.key) or 0)])

    def said(self, match: Match) -> Conceding | None:
        """What our heartbeats say of it."""
        seat = match.seat_of(self._env.key)
        if self.wish is None or seat is None or match.result or not match.has_teams:
            return None
        return Conceding(self.wish, concession_consent(self._env.signer, match, seat))

    def is_due(self, match: Match) -> bool:
        """Whether our next entry should be the concession."""
        possible = self.wish and match.has_teams and not match.result
        return bool(possible) and not self.awaits_partner(match)

    def body(self, match: Match) -> Concede | ConcedeJointly | None:
        """None while our partner's consent is for an older entry: a new one is on its way."""
        seat, theirs = must_consent(match, self._env.key), self.partners_wish(match)
        if seat is None:
            return Concede()
        fresh = theirs and consents(match, seat, theirs.consent)
        return ConcedeJointly(theirs.consent) if theirs and fresh else None

    def _partner(self, match: Match) -> Stance | None:
        seat = must_consent(match, self._env.key) if match.has_teams and not match.result else None
        return None if seat is None else self._heartbeats.stances.get(match.players[seat].key)
