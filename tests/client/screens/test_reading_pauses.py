"""The screen lingers while the match runs ahead."""

from ropjarka_client.screens.reading_pauses import PauseOn, Pauses
from tests.support.rigged import stopped


def at(moment):
    return stopped(moment).match


def sight(seen, moment, now, seat=3, pace=1, attended=True):
    pause = seen.pause(at(moment), seat, now, pace, attended)
    return pause and pause.on


def test_the_draw_waits_for_a_person_but_not_for_a_bot():
    seen = Pauses(at("0 shuffle"), 3)
    assert sight(seen, "1 volunteer yes", 0) is sight(seen, "3 appoint 1", 999) is PauseOn.DRAW
    assert sight(seen, "3 appoint 1", 999, attended=False) is None


def test_a_finished_trick_stays_although_the_next_has_begun():
    seen = Pauses(at("1 play AH"), 3)
    assert sight(seen, "1 declare H", 10) is PauseOn.TRICK
    assert sight(seen, "3 play JH", 11) is PauseOn.TRICK
    assert sight(seen, "3 play JH", 12) is None


def test_our_own_lead_clears_the_trick():
    seen = Pauses(at("1 play AH"), 1)
    assert sight(seen, "1 play KH", 0, seat=1) is PauseOn.TRICK
    assert sight(seen, "2 play 7H", 0, seat=1) is None


def test_the_ninth_trick_comes_before_the_score_which_outlasts_the_shuffle():
    seen = Pauses(at("3 play TS"), 3)
    assert sight(seen, "0 reveal", 0) is sight(seen, "end", 2) is PauseOn.NINTH_TRICK
    assert sight(seen, "end", 4) is sight(seen, "end", 999) is PauseOn.SCORE
    seen.dismiss()
    assert sight(seen, "end", 999) is None


def test_a_resumed_match_goes_straight_to_the_table():
    assert sight(Pauses(at("3 play JH"), 3), "3 play JH", 0) is None
    assert sight(Pauses(at("end"), 3), "end", 0) is None
