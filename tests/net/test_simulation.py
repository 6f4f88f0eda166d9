import pytest

from ropjarka_net.play.heartbeats import Heartbeats
from ropjarka_net.play.voting_rounds import Rounds
from ropjarka_protocol.match import Match
from tests.support import simulation
from tests.support.memo import shared_checks
from tests.support.simulation import ENTRIES, PLOTS

pytestmark = pytest.mark.usefixtures("cheap_cards")

QUICK = 30, 31, 32, 33, 34  # one of each plot, striking in mid-deal


def simulate(seed):
    with shared_checks():
        return simulation.simulate(seed)


@pytest.mark.parametrize(
    "seed",
    [pytest.param(n, marks=() if n in QUICK else pytest.mark.slow) for n in range(ENTRIES // 2)],
)
def test_all_count_one_result_and_nobody_is_blamed(seed):
    assert any(f"plot: {PLOTS[seed % len(PLOTS)]}" in what for what in simulate(seed))


def first_failure(seeds):
    with pytest.raises(AssertionError) as caught:
        for seed in seeds:
            simulate(seed)
    assert f"Seed {seed}." in caught.value.__notes__[0]
    return str(caught.value)


@pytest.mark.slow
def test_it_catches_a_laptop_that_writes_before_catching_up(monkeypatch):
    monkeypatch.setattr(Heartbeats, "caught_up", lambda heartbeats: True)
    monkeypatch.setattr(simulation, "MISHAPS", ())
    assert "SIGNED_TWICE" in first_failure(range(0, 500, len(PLOTS)))


@pytest.mark.slow
def test_it_catches_a_minority_that_binds_the_rest(monkeypatch):
    monkeypatch.setattr(Match, "share_of", lambda match, keys: float(bool(keys)))
    monkeypatch.setattr(simulation, "MISHAPS", ("sleep",))
    assert "two results" in first_failure(range(2, 500, len(PLOTS)))


@pytest.mark.slow
def test_it_catches_voters_who_are_never_released(monkeypatch):
    monkeypatch.setattr(Rounds, "_renewal", lambda rounds: None)
    assert "never ended" in first_failure(range(1, 500, len(PLOTS)))
