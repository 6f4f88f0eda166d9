"""Train the files in `ropjarka_client/bots/fitted/` by self-play. It needs only NumPy.

python -m benchmarks.bots.train [networks] [strength] [clues] [chances]
"""

import argparse
from collections.abc import Callable, Mapping
from pathlib import Path

import ropjarka_client.bots  # noqa: F401 (sets NumPy's threads, so it comes first)

# isort: split
import numpy as np

from ropjarka_client.bots import fitted_tables, playouts
from ropjarka_client.bots.arrays import Floats

from . import fit_tables, self_play

Files = Mapping[str, Mapping[str, Floats]]
STAGES: dict[str, Callable[[float, np.random.Generator], Files]] = {
    "networks": self_play.networks,
    "strength": fit_tables.strength_table,
    "clues": fit_tables.clue_table,
    "chances": fit_tables.chance_table,
}


def save(files: Files, folder: Path) -> None:
    for name, arrays in files.items():
        np.savez_compressed(folder / f"{name}.npz", version=fitted_tables.VERSION, **arrays)
    fitted_tables.load.cache_clear()  # a later stage builds on this one
    playouts.trained.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots.train", description=__doc__)
    parser.add_argument("stages", nargs="*", default=list(STAGES), metavar="STAGE")
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of deals")
    parser.add_argument("--into", type=Path, default=fitted_tables.FOLDER, help="another folder")
    args = parser.parse_args()
    if unknown := set(args.stages) - set(STAGES):
        parser.error(f"no stage is called {unknown.pop()}; these exist: {', '.join(STAGES)}")
    for stage in args.stages:
        print(stage, flush=True)
        save(STAGES[stage](args.share, np.random.default_rng(0)), args.into)


if __name__ == "__main__":
    main()
