"""Reads deals with open hands, one JSON object a line with `score`, `borgos`, `dealer`, `hands`,
`moves` and any house `rules`, and prints one ruling for each."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

import msgspec

from .codec import Place
from .errors import Explained, IllegalMove
from .rules.cards import ALL_CARDS, HAND_SIZE
from .rules.deal import Deal, new_deal
from .rules.house import named_rules
from .rules.moves import Give
from .rules.notation import parse_cards, parse_move
from .rules.open_deal import OpenDeal
from .rules.scoring import FLOOR, Standing

Score = Annotated[int, msgspec.Meta(ge=FLOOR, multiple_of=5)]
Count = Annotated[int, msgspec.Meta(ge=0)]


class Position(msgspec.Struct, frozen=True, kw_only=True):
    """What the judge's and the bots' input have in common."""

    score: tuple[Score, Score]
    borgos: tuple[Count, Count]
    dealer: Place
    moves: tuple[str, ...]
    rules: dict[str, bool | int | float | str] | None = None

    def start(self) -> Deal:
        rules = named_rules(self.rules or {})
        return new_deal(Standing(self.score, self.borgos), self.dealer, rules)


class Case(Position, frozen=True, kw_only=True):
    hands: tuple[str, str, str, str]


def judge(case: Case) -> dict[str, object]:
    hands = tuple(map(parse_cards, case.hands))
    if sum(hands) != ALL_CARDS or any(hand.bit_count() != HAND_SIZE for hand in hands):
        raise ValueError("the hands must be the 36 cards, nine each")
    table = OpenDeal(case.start(), hands)
    for index, text in enumerate(case.moves):
        try:
            seat, move = parse_move(text)
            if move == Give(None):
                raise ValueError("the judge must see the cards of a gift")
            table = table.after(seat, move)
        except (IllegalMove, ValueError) as refusal:
            return {"refused": index, "why": str(refusal)}
    outcome = table.deal.outcome
    if outcome is None:
        return {"turn": table.deal.turn}
    after = outcome.after
    return {"score": after.score, "borgos": after.borgos, "winner": outcome.winner}


def answer_lines(lines: Iterable[bytes], answer: Callable[[str], str]) -> Iterator[str]:
    """One line out for each line in. A line that cannot be read gets `{"error": why}`."""
    for number, line in enumerate(lines, 1):
        try:
            if text := line.decode("utf-8-sig").strip():
                yield answer(text)
        except (ValueError, msgspec.DecodeError, Explained, RecursionError) as error:
            yield json.dumps({"error": f"line {number}: {error}"})


def rule_on(line: str) -> str:
    return json.dumps(judge(msgspec.json.decode(line, type=Case, strict=False)))


if __name__ == "__main__":  # the only lines in the package that touch a stream
    import argparse
    import sys
    from contextlib import suppress

    argparse.ArgumentParser("python -m ropjarka_protocol.judge", description=__doc__).parse_args()
    with suppress(BrokenPipeError, KeyboardInterrupt), sys.stdout:
        for ruling in answer_lines(sys.stdin.buffer, rule_on):
            print(ruling, flush=True)
