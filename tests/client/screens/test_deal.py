"""The real program on a pty, through every step of a deal, from every seat."""

import re

import pytest

from ropjarka_client.i18n import _, set_language
from ropjarka_client.words.cards import SUIT_SYMBOLS, card_face, in_order, suit_name
from ropjarka_protocol.rules.cards import each
from ropjarka_protocol.rules.deal import Phase
from tests.support.staged import program
from tests.support.story import FACE, hand_shown, hand_top, play, solo, solo_names
from tests.support.terminal import END, ENTER, LEFT, RIGHT, Terminal

SMALL, LARGE = (80, 24), (160, 50)
QUICK = {(1, size, language) for size in (SMALL, LARGE) for language in ("en", "sv")}
QUICK |= {(0, SMALL, "sv"), (0, LARGE, "en"), (2, LARGE, "sv"), (3, SMALL, "en")}
SITTINGS = [
    pytest.param(*case, marks=() if case in QUICK else pytest.mark.slow)
    for case in (
        (seat, size, language)
        for seat in range(4)
        for size in (SMALL, LARGE)
        for language in ("en", "sv")
    )
]


def row(terminal, label, *values):
    return re.search(r" +".join([re.escape(label), *map(str, values)]) + r"\b", terminal.text)


def assert_in_view(terminal, names, view):
    deal, us = view.deal, view.seat % 2
    assert hand_shown(terminal) == [card_face(card) for card in in_order(view.hand)]
    edge = terminal.lines[hand_top(terminal)]
    assert edge.count("●") == (view.received & view.hand).bit_count()
    unplayable = (view.hand & ~view.playable).bit_count() if view.playable else 0
    assert len(re.findall("╭●?╌", edge)) == unplayable
    assert "► Åsa" in terminal.text
    assert row(terminal, _("Dealer"), names[0])
    assert row(terminal, _("Tricks"), deal.tricks_won[us], deal.tricks_won[1 - us])
    points = [deal.card_points[team] + deal.trump_points[team] for team in (us, 1 - us)]
    assert row(terminal, _("Points"), *points)
    if deal.bidder is not None:
        assert row(terminal, _("Bid"), deal.bid, names[deal.bidder])
    if deal.calls:
        assert row(terminal, _("Trump"), SUIT_SYMBOLS[deal.trump], suit_name(deal.trump))
        assert row(terminal, _("Called"), *(rf"{SUIT_SYMBOLS[c.suit]}\d+" for c in deal.calls))
    if deal.phase is Phase.AUCTION:
        assert f" {deal.bids[0]}]" in terminal.text
        assert "300" in terminal.text
    known = view.hand | view.gave | deal.played
    assert set(re.findall(FACE, terminal.text)) <= set(map(card_face, each(known)))
    lying = deal.trick.cards or (deal.tricks[-1].cards if deal.tricks else ())
    felt = "\n".join(line[: terminal.screen.columns * 2 // 3] for line in terminal.lines)
    assert all(re.search(f"[│┃]{card_face(card)}", felt) for card in lying)


@pytest.mark.parametrize(("seat", "size", "language"), SITTINGS)
def test_every_step_of_a_deal(tmp_path, seat, size, language):
    set_language(language)
    names = solo_names(seat)
    with solo(tmp_path, seat, "--deals", 1, "--lang", language, size=size) as terminal:
        play(terminal, seat, check=lambda text, view: assert_in_view(terminal, names, view))
        terminal.see(_("In all"))
        assert row(terminal, _("In all"), *((210, 150) if seat % 2 else (150, 210)))
        ninth = "K♣ 7♣ 10♣ 10♠"
        assert f"{ninth}  * {names[3]}" in terminal.text
        made = _("{team} made the bid of {bid}.").format(team="", bid=200)
        assert made in terminal.text
        terminal.press(ENTER).see(_("You win!") if seat % 2 else _("You lose"), _("Rematch"))
        code, printed = terminal.press("q").ended()
    assert code == 0
    assert re.search("210.*150", printed)


def test_swedish_cards_and_words(tmp_path):
    set_language("sv")
    with solo(tmp_path, 1, env={"LANG": "sv_SE.UTF-8"}) as terminal:
        play(terminal, 1, until="1 volunteer yes").see("Givare", "Trumf", "Stick")
        assert hand_shown(terminal) == ["E♥", "10♥", "K♥", "D♥", "10♦", "K♦", "Kn♦", "7♣", "6♣"]


def test_a_defender_sees_only_that_four_cards_were_given(tmp_path):
    with solo(tmp_path, 2, size=LARGE) as terminal:
        play(terminal, 2, until="2 play 6H")
        assert "Räven gives Ugglan 4 cards." in terminal.text
        assert "Ugglan gives Räven 4 cards." in terminal.text
        assert not set(re.findall(FACE, terminal.text)) & {"9♥", "A♦", "J♠", "A♠", "J♦", "10♦"}


def test_a_deal_by_mouse_then_its_review_and_replay(tmp_path):
    with solo(tmp_path, 1, "--deals", 1) as terminal:
        play(terminal, 1, mouse=True).see("In all")
        terminal.click("The result").see("You win!").click("Rematch")
        terminal.see("The draw", "► Your turn")  # until then, the keys in the bar may move
        terminal.click("To the table").lose("The draw").click("quit").see("Quit?").click("Yes]")
        assert terminal.ended() == (0, "")
    first = min((tmp_path / "matches").iterdir(), key=lambda path: path.stat().st_mtime)
    with Terminal(tmp_path, "replay", first, program=program(1)) as terminal:
        terminal.see("The hands as dealt.", "♥ J 9", "♣ K Q J 9", "♣ A 10")
        terminal.press(RIGHT * 9).see("Älgen gives Åsa 9♥, A♦, A♠ and J♠.")
        assert len(hand_shown(terminal)) == 13
        terminal.press(LEFT).see("Räven passes.", "Move 8 of 53")
        terminal.press(END).see("In all", "win the short match")
        assert terminal.press("q").ended() == (0, "")


def test_the_last_deal_can_be_reviewed_while_the_next_waits(tmp_path):
    with solo(tmp_path, 0) as terminal:
        play(terminal, 0).see("In all", "► Your turn")
        terminal.press("r").see("The hands as dealt.", "♥ A 10 K Q", "► Your turn")
        terminal.press("q").see("In all").press("s").see("Räven 200 √").press(ENTER)
        terminal.see("In all").press(ENTER).see("Deal 2", "Who bids for your team?")
        assert row(terminal, "Score", 150, 210)


def test_over_four_deals_by_the_hints_the_player_stays_at_the_bottom(tmp_path):
    dealers = set()
    with solo(tmp_path, 3, "--deals", 4) as terminal:
        terminal.see("The draw").press(ENTER)
        for _deal in range(4):
            while "In all" not in terminal.until(lambda t: "h hint" in t or "In all" in t).text:
                felt = [line[:56] for line in terminal.lines]
                assert "Åsa" in felt[13] and "Älgen" in felt[1]
                assert re.search("Räven.*Ugglan", felt[6])
                dealers.add(re.search(r"Dealer +(\w+)", terminal.text)[1])
                confirm = re.search(r"\[Enter .*?]", terminal.press("h").see("[Enter").text)[0]
                terminal.press(ENTER).lose(confirm)
            terminal.press(ENTER).lose("In all")
        terminal.see("Rematch")
    assert len(dealers) == 4


def test_with_autoplay_nothing_waits_for_a_key(tmp_path):
    arguments = "solo", "--autoplay", "easy", "--deals", 2, "--pace", 0.005
    with Terminal(tmp_path, *arguments, program=program(1)) as terminal:
        code, printed = terminal.ended()
    assert code == 0
    assert "the short match" in printed
    assert terminal.bells == 0
