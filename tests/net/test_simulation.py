import pytest

from ropjarka_net.presence import Presence
from tests.support.simulation import TRAPS, simulate

QUICK = range(0, len(TRAPS), 5)


@pytest.mark.parametrize(
    "seed",
    [pytest.param(n, marks=() if n in QUICK else pytest.mark.slow) for n in range(len(TRAPS))],
)
def test_all_end_on_one_head_and_nobody_is_blamed(seed):
    assert simulate(seed)[TRAPS[seed]], "the kill that this seed stands for never struck"


@pytest.mark.slow
def test_it_catches_a_peer_that_writes_before_catching_up(monkeypatch):
    monkeypatch.setattr(Presence, "caught_up", lambda presence: True)
    with pytest.raises(AssertionError) as caught:
        for seed in range(100):
            simulate(seed)
    assert "SIGNED_TWICE" in str(caught.value)
    assert f"Seed {seed}." in caught.value.__notes__[0]
