import pytest

from ropjarka_net.play.heartbeats import Heartbeats
from tests.support.simulation import TRAPS, simulate

QUICK = range(0, len(TRAPS), 5)


@pytest.mark.parametrize(
    "seed",
    [pytest.param(n, marks=() if n in QUICK else pytest.mark.slow) for n in range(len(TRAPS))],
)
def test_all_end_on_one_head_and_nobody_is_blamed(seed):
    """The seed's kill can miss, as when one laptop is left and sends nothing: then the next."""
    assert any(simulate(seed + lap * len(TRAPS))[TRAPS[seed]] for lap in range(4))


@pytest.mark.slow
def test_it_catches_a_laptop_that_writes_before_catching_up(monkeypatch):
    monkeypatch.setattr(Heartbeats, "caught_up", lambda heartbeats: True)
    monkeypatch.setattr("tests.support.simulation.MISHAPS", ("restore",))
    with pytest.raises(AssertionError) as caught:
        for seed in range(100):
            simulate(seed)
    assert "SIGNED_TWICE" in str(caught.value)
    assert f"Seed {seed}." in caught.value.__notes__[0]
