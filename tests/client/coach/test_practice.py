"""The coach at the table, practice and the guided deal, each through both front ends."""

import re
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from ropjarka_client.bots import easy
from ropjarka_client.coach.decisions import decisions_in
from ropjarka_client.coach.notes import Block, Effect, Measure, Mistake
from ropjarka_client.session import bot_seats, coaching, guided_deal
from ropjarka_client.session.actions.conceding import Concede
from ropjarka_client.session.actions.history import Replay
from ropjarka_client.session.actions.leaving import Leave, PutAway, Quit
from ropjarka_client.session.actions.lobby import PlaySolo
from ropjarka_client.session.actions.practice import EndPractice, PlayOnFrom, StartGuide, TakeBack
from ropjarka_client.session.actions.proposals import NextMatch
from ropjarka_client.session.actions.review import AskCoach, OpenReview, StepReview
from ropjarka_client.session.actions.table import MakeMove, Say, TakeBreak
from ropjarka_client.session.actions.terms import AllowHints
from ropjarka_client.session.state import PracticeKind, Stage
from ropjarka_client.session.taking_back import before_last_choice, opened_by
from ropjarka_net.storage.notes import notes_on
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.moves import Bid, Pass, Volunteer
from ropjarka_protocol.rules.notation import move_text, parse_move
from ropjarka_protocol.rules.seats import SEATS
from tests.support.positions import STORY, dealt, listed
from tests.support.rigged import stopped
from tests.support.staged import stage
from tests.support.stored import put

STORY_DEAL = Opened(dealt().hands, tuple(map(parse_move, listed(STORY))), dealt().deal)
MARK = "Practice: it does not count"


def my_turn(state):
    return state.table and state.table.move_wanted


def my_turn_after_a_deal_to_coach(state):
    """A claim can end a deal before a player has had anything to decide."""
    table = state.table
    deals = len(table.match.sheet) if my_turn(state) else 0
    return deals and decisions_in(table.match, deals - 1, [table.seat])


async def play_until(laptop, done):
    while not done(state := await laptop.until(lambda state: my_turn(state) or done(state))):
        laptop.session.do(MakeMove(easy.choose(state.table.view)))
    return state


def files(laptop):
    return {path: path.read_bytes() for path in laptop.backend.home.matches.iterdir()}


@pytest.fixture
def quick_coach():
    """It finds fault with every bid, and notes what it was shown."""
    shown = []

    async def at_once(job, decision):
        shown.append(decision)
        if job is coaching.jobs.blocked:
            return Block.BORGO
        bid = isinstance(decision.played, Bid)
        return Mistake(Pass(), 85, Effect(Measure.BID_MADE, 0.2, 0.7)) if bid else None

    with patch.object(coaching, "when_idle", at_once):
        yield shown


def test_the_guided_deal_is_offered_and_leads_to_a_borgo(scenario):
    async def story(start):
        asa = await start()
        await asa.sees("New to Ropjärka?")
        await asa.do(StartGuide(), keys="g", words="guide")
        await asa.sees(MARK, "two teams of two")
        await asa.give(keys="enter", words="hand")
        with pytest.raises(Explained, match="Follow the guide"):
            asa.session.do(MakeMove(Volunteer(False)))
        for lesson in guided_deal.LESSONS[:-1]:
            await asa.until(my_turn)
            assert asa.state.table.practice.lesson is lesson
            keys = ""
            if asa.draws:  # a beginner presses just what the lesson says
                await asa.sees("Press ")
                panel = asa._app.picture().layers[-1].values
                assert panel[1] == lesson.text
                keys = re.search("Press (.*), then Enter", panel[2])[1] + " enter"
            words = move_text(0, lesson.move)[2:].replace("volunteer ", "").replace(" H", " hearts")
            await asa.give(keys=keys, words=words)
            made = guided_deal.SEAT, lesson.move
            await asa.until(lambda state, made=made: made in asa.backend.practice.so_far.moves)
        await play_until(asa, lambda state: state.table.finished)
        await asa.sees("Borgo! ", "Now you can play!")
        assert asa.state.table.match.standing.score == (-120, 260)
        await asa.do(EndPractice(), keys="enter", words="leave")
        assert asa.state.stage is Stage.LOBBY and not files(asa)

    scenario(story)


def test_on_the_first_start_enter_still_plays_bots(scenario):
    async def story(start):
        asa = await start()
        assert asa.state.first_start
        with patch.object(asa.backend.engine.lobby, "listings", tuple):  # other tests' tables
            await asa.do(PlaySolo(), keys="enter", words="solo")
        assert not (await asa.until(my_turn)).table.practice
        await asa.close()
        assert not (await start()).state.first_start

    scenario(story)


def test_a_move_taken_back_leaves_the_record_and_the_results_alone(scenario):
    async def story(start):
        asa = await start(command="solo", deals=2)
        await asa.until(my_turn)
        assert not asa.state.allows(TakeBack)
        state = await play_until(asa, lambda s: my_turn(s) and s.table.view.deal.tricks)
        asa.session.do(MakeMove(easy.choose(state.table.view)))
        record = (await asa.until(my_turn)).table.record
        signed = files(asa)
        await asa.do(TakeBack(), keys="x y", words="undo; yes")
        await asa.sees(MARK)
        table = asa.state.table
        assert table.view == state.table.view and table.practice.kind is PracticeKind.MATCH
        assert notes_on(record).taken_back
        for action in Concede, PutAway, Leave, NextMatch, Say, TakeBreak:
            assert not asa.state.allows(action)
        await asa.do(TakeBack(), keys="x", words="take back")  # with no question now
        assert len(asa.state.table.view.deal.history) < len(table.view.deal.history)
        ended = await play_until(asa, lambda state: state.table.finished)
        assert len(ended.table.match.sheet) == 2 and ended.table.match.result
        await asa.sees("match")
        await asa.do(EndPractice(), keys="e", words="leave")
        assert asa.state.stage is Stage.LOBBY and asa.state.unfinished == ()
        assert files(asa) == signed

    with stage(2):  # in some deals a player has no choice after the first trick
        scenario(story)


def test_a_match_that_was_taken_back_is_not_left_unasked_and_stays_marked(scenario):
    async def story(start):
        asa = await start(command="solo")
        await play_until(asa, lambda state: my_turn(state) and state.table.match.sheet)
        await play_until(asa, lambda state: my_turn(state) and state.table.view.deal.played)
        asa.session.do(TakeBack())
        asa.session.do(PlayOnFrom(0))
        await play_until(asa, lambda state: state.table.finished)
        assert Quit().warning(asa.state) == "Practice is not saved."
        asa.session.do(EndPractice())
        await asa.sees(MARK)
        await asa.do(EndPractice(), keys="e y", words="leave; yes")
        asa.backend.engine.resume(next(iter(files(asa))))
        asa.backend.runner.wake()
        await asa.sees(MARK)
        assert not asa.state.table.practice

    scenario(story)


def test_after_a_match_a_deal_is_practised_to_its_end_from_the_coached_seat(scenario, quick_coach):
    async def story(start):
        asa = await start(command="solo", deals=2)
        await play_until(asa, lambda state: state.table and state.table.finished)
        last = (await asa.until(lambda state: state.table.settled)).table.match.sheet[-1]
        other = next(seat for seat in last.deal.appointed if seat != asa.state.table.seat)
        await asa.sees("ematch")
        asa.session.do(PlayOnFrom(0, other))
        await asa.sees(MARK)
        asa.session.do(PlayOnFrom(0))
        assert asa.backend.practice.so_far.hands == last.opened.hands
        await play_until(asa, lambda state: state.table.finished)
        asa.session.do(EndPractice())
        if not asa.draws:
            await asa.give(keys="", words=f"practice 1 {last.names[other]}")
            await asa.sees(f"You are {last.names[other]},")
            asa.session.do(EndPractice())
        asa.session.do(Leave())
        assert not asa.state.first_start

    scenario(story)


def test_from_the_coachs_note_one_plays_on_and_comes_back_to_the_review(scenario, quick_coach):
    async def story(start):
        asa = await start()
        put(asa.backend.home.path, stopped("end").record())
        signed = files(asa)
        asa.session.do(Replay(None))
        await asa.until(lambda state: state.review)
        await asa.sees("deal")
        asa.backend.review = replace(asa.state.review, seat=2)
        await asa.do(AskCoach(), keys="k", words="coach")
        await asa.sees("bid 120. Better: pass, by about 85 points.", "only about 20% of the")
        await asa.give(keys="1 p", words="practice 6")
        await asa.sees(MARK)
        assert (await asa.until(my_turn)).table.view == STORY_DEAL.positions()[5].view(2)
        await play_until(asa, lambda state: state.table.finished)
        await asa.sees("the first time")
        await asa.do(PlayOnFrom(0), keys="a", words="again")
        assert (await asa.until(my_turn)).table.view.hand == STORY_DEAL.hands[2]
        await asa.do(EndPractice(), keys="e", words="leave")
        assert asa.state.review and not asa.state.table
        await asa.give(keys="s a", words=f"again {asa.state.review.scored.names[3].lower()}")
        table = (await asa.until(my_turn)).table
        assert (table.seat, table.view.hand) == (3, STORY_DEAL.hands[3])
        assert files(asa) == signed

    scenario(story)


def test_a_bots_blocking_bid_is_named_in_the_review(scenario, quick_coach):
    async def story(start):
        asa = await start()
        put(asa.backend.home.path, stopped("end").record())
        asa.session.do(Replay(None))
        review = (await asa.until(lambda state: state.review and not state.busy)).review
        assert review.blocks == {0: {}}  # four people
        bot = replace(review.scored, players=_with_bot(review.scored.players, 2))
        match = replace(review.match, sheet=(bot,))
        asa.backend.review = replace(review, match=match, blocks={}, place=5)
        asa.backend.runner.wake()
        await asa.do(StepReview(1), keys="right", words="next")
        await asa.sees("bids 120.", "A blocking bid", "could have taken a Borgo")

    scenario(story)


def _with_bot(players, seat):
    bot = replace(players[seat], run_by=players[0].key, level="normal")
    return *players[:seat], bot, *players[seat + 1 :]


@pytest.mark.slow
def test_among_people_only_finished_deals_are_coached_or_practised(scenario, quick_coach):
    def ready(state):
        return my_turn_after_a_deal_to_coach(state) and not state.table.match.deal.silent

    async def story(start):
        bo = await start("Bo", command="host", bots=2, admit_all=True, autoplay="easy")
        asa = await start(command="join", argument=await bo.address())
        await asa.until(my_turn)
        assert not asa.state.allows(AskCoach) and not asa.state.allows(PlayOnFrom)
        assert not asa.state.allows(StartGuide)
        real = (await play_until(asa, ready)).table
        await bo.until(lambda state: state.table.match.head == real.match.head)
        with pytest.raises(Explained, match="alone with bots"):
            asa.session.do(TakeBack())
        finished = real.match.sheet[-1].opened
        await asa.do(AskCoach(), keys="k", words="coach")
        await asa.sees("The coach on Åsa")
        await asa.until(lambda state: not state.busy)
        assert quick_coach and all(each.position in finished.positions() for each in quick_coach)
        await asa.give(keys="escape a", words="again")
        await asa.sees("Your real match is waiting for you.")
        assert asa.backend.practice.so_far.hands == finished.hands
        bo.session.do(Say("dinner"))
        await play_until(asa, lambda state: state.table.finished)
        assert "others must wait" in Quit().warning(asa.state)
        await asa.do(EndPractice(), keys="e", words="leave")
        assert asa.state.table.match.head == real.match.head and my_turn(asa.state)
        if asa.draws:
            await asa.give(keys="q", words="")  # out of the review
        await asa.sees("dinner")

    with patch.object(bot_seats, "SHARED_PACE", 0):
        scenario(story)


@pytest.mark.slow
def test_a_coach_that_fails_does_not_stop_the_match(scenario):
    async def broken(job, decision):
        raise coaching.process.ProcessDied

    async def story(start):
        asa = await start(command="solo")
        await play_until(asa, my_turn_after_a_deal_to_coach)
        await asa.do(AskCoach(), keys="k", words="coach")
        await asa.sees("The coach could not finish.")
        assert (await asa.until(lambda state: not state.busy)).table.playing
        assert asa.state.allows(OpenReview)

    with patch.object(coaching, "when_idle", broken):
        scenario(story)


@pytest.mark.slow
@pytest.mark.parametrize("allowed", [True, False])
def test_a_guest_gets_hints_only_if_the_opener_allows_them(scenario, allowed):
    async def story(start):
        bo = await start("Bo", command="host", bots=2, admit_all=True, autoplay="easy")
        bo.session.do(AllowHints(allowed))
        asa = await start(command="join", argument=await bo.address())
        await asa.until(my_turn)
        await asa.give(keys="h", words="hint")
        await asa.sees("to bid on" if allowed else "unless the table")
        await asa.until(lambda state: bool(state.table.hint) == allowed)

    with patch.object(bot_seats, "SHARED_PACE", 0):
        scenario(story)


def test_the_four_views_give_the_deal_back_at_every_move():
    for made, position in enumerate(STORY_DEAL.positions()):
        so_far = opened_by([position.view(seat) for seat in SEATS])
        assert so_far == replace(STORY_DEAL, moves=STORY_DEAL.moves[:made])


def test_a_forced_move_is_skipped_in_taking_back():
    moves = listed(STORY)
    so_far = replace(STORY_DEAL, moves=STORY_DEAL.moves[: moves.index("1 play 6C")])
    assert len(before_last_choice(so_far, 3).moves) == moves.index("3 play 9H")
    assert before_last_choice(replace(STORY_DEAL, moves=STORY_DEAL.moves[:2]), 0) is None
