"""Settings that are nested too deeply for a JSON reader stop nothing but play."""

import pytest

DEPTH = 100_000


@pytest.mark.parametrize(
    "value",
    [b"[" * DEPTH + b"]" * DEPTH, b'{"x": ' * DEPTH + b"1" + b"}" * DEPTH],
    ids=["lists", "objects"],
)
def test_deep_nesting_under_a_key_breaks_neither_help_nor_history(value, ropjarka, solo, home):
    home.mkdir()
    (home / "settings.json").write_bytes(b'{"name": ' + value + b"}")
    for command in "--help", "history":
        run = ropjarka(command)
        assert (run.code, run.err) == (0, "")
    run = solo()
    assert run.code == 1 and "settings.json" in run.err and "Correct the file" in run.err
