"""Fuzz the frame, entry and record readers with atheris: `python -m tools.fuzz SECONDS FOLDER`.

FOLDER keeps the corpus, and any input that breaks a promise. Give such a file in place of FOLDER
to run it again.
"""

import argparse
import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ropjarka_protocol"]):
    from tests.support import fuzzing

TARGETS = list(fuzzing.seeds())


def run(data):
    if data:
        TARGETS[data[0] % len(TARGETS)](data[1:])


def mutate(data, longest, seed):
    """Changed bytes alone seldom get past the schema, so every fourth input has a changed value."""
    rng = random.Random(seed)
    if rng.random() < 0.75:
        return atheris.Mutate(data, longest)
    number = rng.randrange(len(TARGETS))
    return (bytes([number]) + fuzzing.mutant(TARGETS[number], rng))[:longest]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int)
    parser.add_argument("folder", type=Path)
    given = parser.parse_args()
    corpus = given.folder
    if not corpus.is_file():
        corpus = given.folder / "corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        for number, target in enumerate(TARGETS):
            for place, seed in enumerate(fuzzing.seeds()[target]):
                data = bytes([number]) + fuzzing.assemble(target, *seed)
                (corpus / f"{target.__name__}-{place}").write_bytes(data)
    flags = f"-max_total_time={given.seconds}", f"-artifact_prefix={corpus.parent}/", "-timeout=30"
    atheris.Setup([sys.argv[0], str(corpus), "-max_len=16384", *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
