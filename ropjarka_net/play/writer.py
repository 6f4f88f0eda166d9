"""The seats that this laptop runs: what each may see, and writing its entry when its turn comes."""

from ropjarka_protocol.consent import may_return
from ropjarka_protocol.entries import Body
from ropjarka_protocol.match import Match, Step, Turn
from ropjarka_protocol.rules.moves import Move
from ropjarka_protocol.rules.seats import Seat
from ropjarka_protocol.rules.view import View
from ropjarka_protocol.seat import Secrets

from ..environment import Environment
from .concession import Concession
from .heartbeats import Heartbeats
from .replica import Replica


class Writer:
    def __init__(
        self, env: Environment, replica: Replica, heartbeats: Heartbeats, concession: Concession
    ) -> None:
        self._env, self._replica = env, replica
        self._heartbeats, self._concession = heartbeats, concession
        self._secrets: dict[int, Secrets] = {}  # by place
        self._chosen: tuple[Match, Move] | None = None  # and the state that it was chosen in

    @property
    def turn(self) -> Turn | None:
        """The turn, if it is this laptop's."""
        match = self._replica.match
        turn = match.turn
        ours = turn and match.playable and match.players[turn.seat].run_by == self._env.key
        return turn if ours else None

    @property
    def to_move(self) -> View | None:
        """The view of a seat on this laptop that should choose a move now."""
        match, turn = self._replica.match, self.turn
        if turn is None or turn.step is not Step.MOVE or self._move(match):
            return None
        return self._at(turn.seat).view(match)

    def view(self, seat: Seat) -> View | None:
        """None between deals. The hand is empty while another laptop plays it."""
        match = self._replica.match
        return (self._at(seat).view(match) or View(match.deal, seat, 0)) if match.deal else None

    def choose(self, move: Move) -> None:
        self._chosen = self._replica.match, move

    def write(self, turn: Turn) -> bool:
        """True if an entry was written."""
        match, secrets = self._replica.match, self._at(turn.seat)
        body = secrets.complaint(match) or self._body(match, turn, secrets)
        return body is not None and self._replica.publish(secrets.sign(match, body))

    def _body(self, match: Match, turn: Turn, secrets: Secrets) -> Body | None:
        if self._concession.is_due(match):
            return self._concession.body(match)
        if turn.step is Step.REVEAL and match.away and not match.result:
            for stance in self._heartbeats.stances.values():
                if stance.returning and may_return(match, stance.returning):
                    return stance.returning
        if turn.step is not Step.MOVE:
            return secrets.chore(match, turn.step)
        move = self._move(match)
        view = secrets.view(match) if move else None
        return secrets.move(match, view, move) if move and view else None

    def _move(self, match: Match) -> Move | None:
        """A choice outlasts a successor that keeps the deal."""
        if self._chosen is None:
            return None
        then, move = self._chosen
        return move if then.deal == match.deal and then.cards == match.cards else None

    def _at(self, seat: Seat) -> Secrets:
        place = self._replica.match.seating[seat]
        if place not in self._secrets:
            self._secrets[place] = Secrets(self._env.signer, place)
        return self._secrets[place]
