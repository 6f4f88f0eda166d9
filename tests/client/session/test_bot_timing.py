"""When a bot moves, on a clock that jumps from one timer to the next."""

import asyncio
from types import SimpleNamespace

import pytest

from ropjarka_client.bots import easy, jobs, process
from ropjarka_client.session.bot_seats import QUICK_BID, SHARED_PACE, STUCK_SECONDS, BotSeats
from ropjarka_client.session.command_line import CommandLine
from tests.support.bot_positions import view_on_turn
from tests.support.positions import before

FORCED, FREE = "3 play JH", "2 play 6H"


def played(monkeypatch, text, thinking, others, level="strong", **asked):
    """The time of the move, whether it was the process's answer, and the jobs that were sent."""
    view, loop, now = view_on_turn(before(text)), asyncio.new_event_loop(), [0.0]
    answer, moved, sent = object(), loop.create_future(), []

    async def run(function, *args, if_idle=False):
        sent.append(function)
        if thinking is None:
            raise process.ProcessDied
        await asyncio.sleep(thinking)
        return answer

    def skip(seconds):
        now[0] += seconds
        return []

    bot = SimpleNamespace(is_bot=True, level=level)
    match = SimpleNamespace(
        head=b"", players=[bot] * 4, deal=view.deal, sheet=(), last_deal=False, result=None, turn=1
    )
    table = SimpleNamespace(
        match=match,
        to_move=view,
        others=others,
        seats_run_by=lambda keys: [view.seat, (view.seat + 1) % 4],
        view_of=before(text).view,
        play=lambda move, seat: moved.set_result(move),
    )
    backend = SimpleNamespace(
        engine=SimpleNamespace(table=table, env=SimpleNamespace(key=b"")),
        command_line=CommandLine(**asked),
        pace=asked["pace"],
        paused=False,
        pause=lambda head, until: asyncio.sleep(until - loop.time()),
        spawn=lambda work: loop.create_task(work()),
    )
    monkeypatch.setattr(process, "run", run)
    monkeypatch.setattr(process, "start", lambda: None)
    monkeypatch.setattr(process, "kill_if_silent", lambda seconds: None)
    loop.time, loop._selector.select = lambda: now[0], skip
    BotSeats(backend).follow()
    move = loop.run_until_complete(moved)
    at = now[0]
    for task in asyncio.all_tasks(loop):
        loop.run_until_complete(task)
    loop.close()
    assert move in (answer, easy.choose(view))
    return at, move is answer, sent


@pytest.mark.parametrize("pace", [0, 0.2, 5])
@pytest.mark.parametrize("text", [FORCED, FREE])
@pytest.mark.parametrize(
    ("thinking", "in_time"), [(0, True), (0.9, True), (7, False), (None, False)]
)
def test_with_other_people_a_bot_moves_at_the_deadline(monkeypatch, pace, text, thinking, in_time):
    assert played(monkeypatch, text, thinking, [b"Bo"], pace=pace)[:2] == (SHARED_PACE, in_time)


def test_easy_keeps_the_deadline_too_and_needs_no_process(monkeypatch):
    assert played(monkeypatch, FREE, 0, [b"Bo"], "easy", pace=0) == (SHARED_PACE, False, [])


def test_autoplay_with_no_pause_stays_quick(monkeypatch):
    assert played(monkeypatch, FREE, 0.1, [b"Bo"], pace=0, autoplay="easy")[:2] == (0.1, True)


@pytest.mark.parametrize(
    ("thinking", "expected"), [(0.1, (0.3, True)), (2, (2, True)), (99, (STUCK_SECONDS, False))]
)
def test_alone_the_pause_and_the_thinking_run_together(monkeypatch, thinking, expected):
    assert played(monkeypatch, FREE, thinking, [], pace=0.3)[:2] == expected


def test_two_bots_outbid_each_other_quickly(monkeypatch):
    assert played(monkeypatch, "1 bid 100", 0, [], pace=1)[0] == 1
    assert played(monkeypatch, "1 bid 150", 0, [], pace=1)[0] == QUICK_BID


def test_the_next_bot_thinks_during_this_ones_turn(monkeypatch):
    assert played(monkeypatch, FREE, 0.1, [], pace=1)[2] == [jobs.move, jobs.think_ahead]
