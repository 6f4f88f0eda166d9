"""A laptop that has lost its record and repeats a step has not signed twice."""

import pytest

from ropjarka_protocol.log import Known
from ropjarka_protocol.match import Step
from ropjarka_protocol.seat import Secrets
from tests.support.table import Table

pytestmark = pytest.mark.usefixtures("cheap_cards")


def from_the_identity_alone(table, move):
    match = table.match
    step, seat = match.turn
    secrets = Secrets(table.laptop(seat), match.seating[seat])
    body = secrets.move(match, secrets.view(match), move) if move else secrets.chore(match, step)
    return secrets.sign(match, body)


def test_every_step_of_a_deal_is_repeated_with_the_same_bytes():
    table, repeated = Table(deals=1), set()
    while turn := table.match.turn:
        move = table.choose(table.view(turn.seat)) if turn.step is Step.MOVE else None
        first, again = (from_the_identity_alone(table, move) for _ in range(2))
        table.log.add(first, proven=True)
        with pytest.raises(Known):
            table.log.add(again)
        repeated.add(turn.step)
    assert repeated >= {Step.SHUFFLE, Step.SPLIT, Step.UNMASK, Step.TAKE, Step.MOVE, Step.REVEAL}
