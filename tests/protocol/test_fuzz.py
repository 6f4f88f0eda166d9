"""The quick, seeded form of the fuzzer. `tools/fuzz.py` drives the same targets by coverage."""

import random
import tracemalloc

import pytest

from ropjarka_protocol.codec import Malformed, decode
from ropjarka_protocol.wire import Message
from tests.support import fuzzing


@pytest.mark.parametrize(
    ("target", "runs"),
    [
        (fuzzing.frames, 5000),
        (fuzzing.bodies, 2500),
        (fuzzing.entries, 2000),
        (fuzzing.records, 600),
    ],
)
def test_bad_bytes_give_a_typed_value_or_one_named_error(target, runs):
    for seed in range(runs):
        data = fuzzing.mutant(target, random.Random(seed))
        try:
            target(data)
        except Exception as error:
            error.add_note(f"seed {seed}: {data.hex()}")
            raise


@pytest.mark.parametrize(
    "data",
    [b"\xdd\xff\xff\xff\xff", b"\xdc\xff\xff" * 1000, b"\xc6\xff\xff\xff\xff", b"\x91" * 60_000],
    ids=["a huge list", "many large lists", "huge bytes", "deep nesting"],
)
def test_a_few_bytes_cannot_claim_much_memory(data):
    tracemalloc.start()
    try:
        with pytest.raises(Malformed):
            decode(data, Message)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
