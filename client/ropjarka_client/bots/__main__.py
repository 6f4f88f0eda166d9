"""`python -m ropjarka_client.bots LEVEL` reads positions as one seat sees them, one JSON object a
line, and prints the move that the level would make in each.
"""

import argparse
import random
import sys
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from ropjarka_protocol.codec import Place
from ropjarka_protocol.errors import IllegalMove
from ropjarka_protocol.judge import Position, answer_lines
from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.cards import HAND_SIZE
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.hand_conditions import Holds, conditions
from ropjarka_protocol.rules.moves import Give, Move, Play
from ropjarka_protocol.rules.notation import move_text, parse_cards, parse_move
from ropjarka_protocol.rules.seats import Seat, partner_of
from ropjarka_protocol.rules.view import View

from . import LEVELS
from .levels import choose


class Question(Position, frozen=True, kw_only=True):
    seat: Place
    hand: str


def view_of(question: Question) -> View:
    """The asked seat's view after the moves, or `ValueError` unless it is then on turn."""
    view = View(question.start(), question.seat, parse_cards(question.hand))
    if view.hand.bit_count() != HAND_SIZE:
        raise ValueError("the hand must be the nine cards that were dealt")
    for index, text in enumerate(question.moves):
        try:
            view = _after(view, *parse_move(text))
        except (IllegalMove, ValueError) as refusal:
            raise ValueError(f"move {index} ({text!r}): {refusal}") from None
    if view.deal.phase is Phase.OVER:
        raise ValueError("the deal is over")
    if not view.on_turn:
        raise ValueError(f"seat {view.deal.turn} is on turn, not seat {view.seat}")
    return view


def _after(view: View, seat: Seat, move: Move) -> View:
    own = seat == view.seat
    if own:
        view.check(move)
    elif any(isinstance(c, Holds) and c.cards & view.hand for c in conditions(view.deal, move)):
        raise ValueError(f"it takes a card that is in seat {view.seat}'s hand")
    view = replace(view, deal=apply(view.deal, seat, move))
    match move:
        case Play(card) if own:
            return replace(view, hand=view.hand ^ 1 << card)
        case Give(cards) if own or seat == partner_of(view.seat):
            if cards is None:
                raise ValueError("a seat sees its own team's gifts, so they must name their cards")
            if own:
                return replace(view, hand=view.hand ^ cards, gave=cards)
            return replace(view, hand=view.hand | cards, received=cards)
    return view


def answer(level: str, line: str) -> str:
    view = view_of(msgspec.json.decode(line, type=Question, strict=False))
    # A fresh generator for each line, so that an answer does not depend on the lines before it.
    return move_text(view.seat, choose(level, view, random.Random(0)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ropjarka_client.bots", description=__doc__)
    parser.add_argument("level", type=str.lower, choices=LEVELS)
    level = parser.parse_args().level
    with suppress(BrokenPipeError, KeyboardInterrupt), sys.stdout:
        for reply in answer_lines(sys.stdin.buffer, lambda line: answer(level, line)):
            print(reply, flush=True)


if __name__ == "__main__":
    main()
