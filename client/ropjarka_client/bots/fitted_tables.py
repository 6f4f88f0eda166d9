"""The fitted tables in `fitted/`, which `python -m benchmarks.bots.train` writes."""

from functools import cache
from pathlib import Path

import numpy as np

from .arrays import Floats

FOLDER = Path(__file__).with_name("fitted")
VERSION = 2


@cache
def load(name: str) -> dict[str, Floats]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        if stored["version"] != VERSION:
            raise ValueError(f"{name}.npz is not of version {VERSION}")
        return {key: stored[key].astype(np.float32) for key in stored if key != "version"}
