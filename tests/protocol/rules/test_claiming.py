"""Claiming the rest: when it is legal, what it scores, and when it is offered."""

import random

import pytest
from msgspec.structs import replace

from ropjarka_protocol.rules.cards import ALL_CARDS, DECK, SUIT_CARDS, SUITS, bits, each, suit_of
from ropjarka_protocol.rules.deal import Call, Deal, Phase
from ropjarka_protocol.rules.house import STANDARD, HouseRules
from ropjarka_protocol.rules.moves import Answer, Claim, Play
from ropjarka_protocol.rules.notation import move_text, parse_card, parse_cards, parse_suit
from ropjarka_protocol.rules.open_deal import OpenDeal
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.rules.tricks import Trick
from ropjarka_protocol.rules.view import View
from tests.support.positions import APPOINTMENTS, after, before, dealt, refusal

LONG_SUITS = [" ".join(rank + suit for rank in "6789JQKTA") for suit in "CHDS"]
TO_FIRST_LEAD = (
    f"{APPOINTMENTS}, 1 bid 150, 2 pass, 3 give 6S 7S 8S 9S, 1 give 6S 7S 8S 9S"  # 1 has hearts
)


def ending(hand, out, trump=None, rules=STANDARD, **changes):
    """Seat 0 on lead against seat 1's bid. The earlier tricks are only there to be counted."""
    deal = Deal(
        Standing(),
        dealer=0,
        turn=0,
        rules=rules,
        phase=Phase.PLAY,
        bidder=1,
        tricks=(Trick(0, (3, 2, 1, 0)),) * (9 - hand.bit_count()),
        played=ALL_CARDS & ~hand & ~out,
        calls=() if trump is None else (Call(1, trump, False),),
    )
    return View(replace(deal, **changes), 0, hand)


def written(hand, out, trump=None, **changes):
    return ending(parse_cards(hand), parse_cards(out), trump and parse_suit(trump), **changes)


@pytest.mark.parametrize(
    ("hand", "out", "trump", "legal"),
    [
        ("AH AS", "TH 6H TS 6S 6D 7D", None, True),
        ("AH TS", "TH 6H AS 6S 6D 7D", None, False),
        ("AH 6H", "TH 6S 7S 8S 6D 7D", None, True),  # the ace draws the only heart out
        ("AH 6H", "TH 7H 7S 8S 6D 7D", None, False),
        ("6H 7H", "AS TS AD TD AC TC", None, True),
        ("AH AS", "TH 6H TS 6S 6D 7D", "D", False),
        ("AH AS", "TH 6C TS 6S 6D 7D", "H", True),
        ("AH AS", "TH 6H TS 6S 6D 7D", "H", False),
        ("AH TH", "KH 6H 7H 6S 6D 7D", "H", True),  # nothing but trumps
        ("AH AS", "TH 6H TS 6S 6D 7D", "C", True),  # no trump is left
    ],
)
def test_a_claim_needs_the_top_cards_and_enough_trumps(hand, out, trump, legal):
    assert written(hand, out, trump).allows(Claim()) is legal


def test_a_claim_at_the_first_lead_is_a_borgo_without_the_marriage():
    deal = after(dealt(LONG_SUITS), f"{TO_FIRST_LEAD}, 1 claim").deal
    assert (deal.phase, deal.claimer, deal.shown) == (Phase.OVER, 1, SUIT_CARDS[0])
    assert (deal.tricks_won, deal.points) == ((0, 9), (0, 160))
    assert deal.outcome.after == Standing((-150, 160), (0, 1))
    assert move_text(*deal.history[-1]) == "1 claim"


def test_a_claim_after_a_call_keeps_the_trump():
    trick = "1 play AH, 2 play 6D, 3 play 6S, 0 play 6C"
    deal = after(dealt(LONG_SUITS), f"{TO_FIRST_LEAD}, {trick}, 1 declare H, 1 claim").deal
    assert (deal.tricks_won, deal.points) == ((0, 9), (0, 260))


@pytest.mark.parametrize(
    ("instead_of", "why"),
    [
        ("1 bid 100", "Now you must bid or pass."),
        ("2 play 6H", "Only the player on lead may claim the rest."),
        ("0 play KC", "With one card left there is nothing to claim: play it."),
        ("1 play AH", "You cannot claim the rest: a card in diamonds could beat one of yours."),
    ],
)
def test_a_refused_claim_says_why(instead_of, why):
    assert refusal(before(instead_of), f"{instead_of[0]} claim") == why


@pytest.mark.parametrize("shown", ["AH", "AH AS AD", "AH AC", "AH AD"])
def test_a_claim_shows_exactly_the_hand(shown):
    assert not written("AH AS", "TH 6H TS 6S AD 7D").allows(Claim(parse_cards(shown)))


def legal_claims(rng, count):
    """Endings in which seat 0 may claim, many of them only just."""
    while count:
        size = rng.randrange(2, 10)
        live = rng.sample(DECK, 4 * size)
        favoured = [rng.random() * 6 for _ in SUITS]
        live.sort(key=lambda card: card % 9 + favoured[suit_of(card)] + rng.random() * 3)
        rules = HouseRules(trump_freely=rng.random() < 0.5)
        view = ending(bits(live[-size:]), bits(live[:-size]), rng.choice([None, *SUITS]), rules)
        if view.allows(Claim()):
            count -= 1
            yield view, live[:-size]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_legal_claim_the_claimer_takes_every_trick_however_the_others_lie(seed):
    rng = random.Random(seed)
    for view, out in legal_claims(rng, 25):
        leads = sorted(each(view.hand), key=lambda c: (suit_of(c) != view.deal.trump, -c))
        # Bad breaks are the danger, so some layouts keep each suit together.
        trumps_together = sorted(out, key=lambda card: suit_of(card) != view.deal.trump)
        for layout in (sorted(out), trumps_together, rng.sample(out, len(out))):
            size = len(leads)
            others = [bits(layout[place : place + size]) for place in range(0, len(out), size)]
            table = OpenDeal(view.deal, (view.hand, *rng.sample(others, 3)))
            claimed = table.after(0, Claim()).deal
            for lead in leads:
                table = table.after(0, Play(lead))
                for seat in (1, 2, 3):
                    tries = [table.after(seat, Play(c)) for c in each(table.view(seat).playable)]
                    assert {
                        (t.deal.trick if seat < 3 else t.deal.tricks[-1]).winner for t in tries
                    } == {0}
                    table = rng.choice(tries)
            assert table.deal.outcome == claimed.outcome


LOW = "6H 7H 6S 7S 6D 7D 6C"
SPADE_LED, CLUB_LED = (
    Trick(0, tuple(map(parse_card, t.split()))) for t in ("JS 9S 9D 8S", "JC 9C 9D 8C")
)
TRUMPED = replace(CLUB_LED, trump=parse_suit("D"))
FREELY = HouseRules(trump_freely=True)


@pytest.mark.parametrize(
    ("hand", "out", "changes", "offered"),
    [
        ("AH AS AD", f"{LOW} KC 7C", {}, True),  # no marriage is left
        ("KH QH AD", f"{LOW} KC 7C", {}, False),  # one's own
        ("KH QH AD", f"{LOW} KC 7C", {"calls": (Call(0, 0, False),)}, True),
        ("AH KH AD", f"{LOW} QH 7C", {}, True),  # split
        ("AH AS AD", f"{LOW} KC QC", {}, False),  # the partner's, perhaps
        ("AH AS AD", f"{LOW} KC QC", {"bidder": 0}, False),  # who could be given the lead
        ("AH AS AD", f"{LOW} KC QC", {"history": ((2, Answer(None)),)}, True),
        ("AH AS AD", f"{LOW} KC QC", {"history": ((1, Answer(None)),)}, False),
        ("AH AS AD", f"{LOW} KC QC", {"tricks": (CLUB_LED,) * 6}, True),  # 2 has no clubs
        ("AH AS AD", f"{LOW} KC QC", {"tricks": (SPADE_LED,) * 6}, False),
        ("AH AS AD", f"{LOW} KC QC", {"tricks": (TRUMPED,) * 6}, True),
        ("AH AS AD", f"{LOW} KC QC", {"tricks": (TRUMPED,) * 6, "rules": FREELY}, False),
        ("KH QH", "6H 7H 6S 7S 6D 7D", {"may_call": True}, False),
        ("KH QH", "6H 7H 6S 7S 6D 7D", {}, True),  # too late to call
        ("AH AS", "6H 7H 6S 7S KC QC", {"may_call": True}, False),
        ("AH AS", "6H 7H 6S 7S KC QC", {"may_call": True, "bidder": 0}, True),  # may not ask
        ("AH AS", "6H 7H 6S 7S KC QC", {}, True),
    ],
)
def test_a_legal_claim_is_offered_unless_the_team_could_still_call_a_trump(
    hand, out, changes, offered
):
    view = written(hand, out, **changes)
    assert view.allows(Claim())
    assert view.offered_claim() == (Claim(view.hand) if offered else None)


def test_an_illegal_claim_is_never_offered():
    assert written("AH TS", "TH 6H AS 6S 6D 7D").offered_claim() is None
    assert written("AH AS", "TH 6H TS 6S 6D 7D", turn=1).offered_claim() is None
