"""A bot of another release as a player, through that release's `python -m ropjarka_client.bots`."""

import json
import subprocess

from ropjarka_client.bots.card_counting import played_by
from ropjarka_protocol.rules.moves import Give, Move
from ropjarka_protocol.rules.notation import cards_text, move_text, parse_move
from ropjarka_protocol.rules.seats import partner_of
from ropjarka_protocol.rules.view import View


def question(view: View) -> str:
    deal, hand = view.deal, view.hand | played_by(view.deal, view.seat)
    gifts = {view.seat: view.gave, partner_of(view.seat): view.received}
    for seat, move in reversed(deal.history):
        if isinstance(move, Give):
            hand ^= gifts.get(seat, 0)
    moves = [
        move_text(seat, Give(gifts.get(seat)) if isinstance(move, Give) else move)
        for seat, move in deal.history
    ]
    standing = {"score": deal.standing.score, "borgos": deal.standing.borgos}
    seat = {"dealer": deal.dealer, "seat": view.seat, "hand": cards_text(hand)}
    return json.dumps(standing | seat | {"moves": moves})


class OtherRelease:
    def __init__(self, level: str, python: str) -> None:
        command, pipe = [python, "-m", "ropjarka_client.bots", level], subprocess.PIPE
        self._bot = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def __call__(self, view: View) -> Move:
        assert self._bot.stdout
        print(question(view), file=self._bot.stdin, flush=True)
        return parse_move(self._bot.stdout.readline())[1]
