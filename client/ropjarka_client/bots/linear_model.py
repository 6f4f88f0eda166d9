"""Fitted numbers. A model scores a thing by adding one weight for each pair of a cue in its
context and a trait of its own. The files in `fitted/` come from `python -m benchmarks.bots.fit`.
"""

from array import array
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import msgspec

Context = tuple[object, ...]
Traits = tuple[int, ...]
Weights = dict[str, list[float]]

FOLDER = Path(__file__).with_name("fitted")


class Fitted(msgspec.Struct):
    version: Literal[1]
    weights: Weights


def load(name: str) -> Weights:
    return msgspec.json.decode((FOLDER / f"{name}.json").read_bytes(), type=Fitted).weights


class Model(dict[Context, Sequence[float]]):
    """Maps a context to the weight of each trait in it, summed over its cues on first use."""

    def __init__(self, name: str, traits: int, cues: Callable[..., list[str]]) -> None:
        self.name = name
        self.traits = traits
        self.cues = cues
        self.weights = load(name)

    def __missing__(self, context: Context) -> Sequence[float]:
        rows = [self.weights[cue] for cue in self.cues(*context) if cue in self.weights]
        summed = array("f", map(sum, zip([0.0] * self.traits, *rows, strict=True)))
        return self.setdefault(context, summed)

    def score(self, context: Context, traits: Traits) -> float:
        return sum(map(self[context].__getitem__, traits))
