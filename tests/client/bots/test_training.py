"""The training command and the contests."""

import msgspec
import numpy as np
import pytest

from benchmarks.bots import learner, self_play, train
from benchmarks.bots.other_release import question
from ropjarka_client.bots import fitted_tables
from ropjarka_client.bots.__main__ import Question, view_of
from ropjarka_client.bots.batch import END, FIRST_LEAD
from ropjarka_client.bots.features import Seen
from ropjarka_client.bots.neural_net import UNIT
from ropjarka_client.bots.playouts import trained
from ropjarka_protocol.rules.house import STANDARD
from tests.support.bot_positions import positions, view_on_turn


def test_the_gradient_is_the_slope_of_the_error():
    rng = np.random.default_rng(0)
    batch = trained().play_out(self_play.contracts(30, STANDARD, rng), FIRST_LEAD)
    turns = next(self_play.tried_turns(trained(), batch, END, rng))  # first leads: three cards each
    size, net = len(turns.deal), trained().cards
    deals = np.tile(np.arange(size), learner.TRIED)
    seen = Seen(turns.suits, turns.deal, deals, turns.cards.ravel(), turns.codes.ravel())

    def error(net):
        misses = (net.scores(seen).reshape(-1, size) - turns.results) / UNIT
        return np.mean(misses.var(axis=0) * 1.5 / (1 + turns.borgo_stake / learner.NOISY_STAKE))

    for layer, slope in learner.gradient(net, turns)._asdict().items():
        if layer != "code_to_card":  # its slope is for the parts that its rows are made of
            step = 1e-6 * slope.astype(float)
            moved = [net._replace(**{layer: getattr(net, layer) + s}) for s in (step, -step)]
            rise = (error(moved[0]) - error(moved[1])) / 2
            assert rise == pytest.approx((step * slope).sum(), rel=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("stage", train.STAGES)
def test_each_stage_writes_files_like_those_that_are_shipped(stage, tmp_path):
    train.save(
        train.STAGES[stage](0.02 if stage != "networks" else 0, np.random.default_rng(0)), tmp_path
    )
    assert list(tmp_path.iterdir())
    for path in tmp_path.iterdir():
        with np.load(path) as written:
            shipped = fitted_tables.load(path.stem)
            assert len(set(written) & set(shipped)) > 0.8 * len(shipped)
            for key in set(written) & set(shipped):
                assert written[key].shape == shipped[key].shape
                assert np.isfinite(written[key]).all()


def test_the_shipped_files_are_small():
    assert 0 < sum(path.stat().st_size for path in fitted_tables.FOLDER.iterdir()) < 2_000_000


def test_another_release_is_asked_about_the_same_view():
    for table in (table for seed in range(3) for table in positions(seed)):
        view = view_on_turn(table)
        assert view_of(msgspec.json.decode(question(view), type=Question)) == view
