"""The bots' process."""

import asyncio
import os
import signal
import subprocess
import sys
import time

import pytest

from ropjarka_client.bots import jobs, process
from tests.support import bot_jobs
from tests.support.bot_positions import view_on_turn
from tests.support.positions import before


def run(function, *args):
    return asyncio.run(process.run(function, *args))


def test_a_job_runs_in_another_process_and_its_error_comes_back():
    view = view_on_turn(before("2 play 8H"))
    assert view.allows(run(jobs.move, "normal", view, False))
    assert run(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        run(int, "x")


def test_it_is_started_again_after_it_dies():
    first = run(os.getpid)
    os.kill(first, signal.SIGTERM)
    assert run(os.getpid) != first


def test_a_process_that_cannot_start_is_reported(monkeypatch):
    monkeypatch.setattr(process, "_current", None)
    monkeypatch.setattr(sys, "executable", "no such python")
    with pytest.raises(process.ProcessDied):
        run(os.getpid)


@pytest.mark.parametrize("if_idle", [False, True])
def test_a_cancelled_or_idle_job_makes_way_for_the_next(tmp_path, if_idle):
    async def main():
        job = process.run(bot_jobs.endless, tmp_path / "begun", if_idle=if_idle)
        endless = asyncio.create_task(job)
        while not (tmp_path / "begun").exists():
            await asyncio.sleep(0.01)
        if not if_idle:
            endless.cancel()
        assert await asyncio.wait_for(process.run(abs, -1), 60) == 1
        with pytest.raises(jobs.Dropped if if_idle else asyncio.CancelledError):
            await endless

    asyncio.run(main())


def test_only_a_silent_process_is_killed():
    first = run(os.getpid)
    process.kill_if_silent(0)
    assert run(os.getpid) == first
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(process.run(time.sleep, 100), 0.05))
    process.kill_if_silent(0.01)
    assert run(os.getpid) != first


def test_thinking_ahead_has_the_likeliest_moves_ready():
    jobs.move.cache_clear()
    jobs.think_ahead("normal", before("2 play 6H").view(3), False)
    assert 0 < jobs.move.cache_info().currsize <= 3
    jobs.move("normal", before("2 play 6H").after(2, bot_jobs.SIX_OF_HEARTS).view(3), False)
    assert jobs.move.cache_info().hits == 1


@pytest.mark.parametrize(("seconds", "share"), [(0.001, 1), (0.1, 0.25), (100, 1 / 16)])
def test_a_slow_laptop_does_less(monkeypatch, seconds, share):
    clock = iter([0, 5 * seconds, 0, seconds])
    monkeypatch.setattr(jobs.time, "perf_counter", lambda: next(clock))
    found = jobs._measured_share.__wrapped__(0)
    monkeypatch.undo()
    assert found == pytest.approx(share)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_it_outlives_ctrl_c_but_not_its_parent(tmp_path):
    """Started as in a bundle, from a folder with a file that is named like a module."""
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    code = f"import sys; sys.path.append({os.getcwd()!r}); import {bot_jobs.__name__} as j"
    code += "; j.parent()"
    with subprocess.Popen(
        [sys.executable, "-I", "-c", code], cwd=tmp_path, stdout=subprocess.PIPE, process_group=0
    ) as parent:
        try:
            child = int(parent.stdout.readline())
            os.killpg(parent.pid, signal.SIGINT)
            assert int(parent.stdout.readline()) == child
        finally:
            parent.kill()
    deadline = time.monotonic() + 30
    while bot_jobs.is_running(child):
        assert time.monotonic() < deadline
        time.sleep(0.02)
