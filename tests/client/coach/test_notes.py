"""What the coach says of a position is checked here by the rules engine, not by the bots' code."""

from functools import cache
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from ropjarka_client import i18n
from ropjarka_client.bots import easy
from ropjarka_client.bots.move_values import gain_by_bidding_on, move_values
from ropjarka_client.coach.decisions import Decision, decisions, in_order_of_cost
from ropjarka_client.coach.hindsight import gains_in_hindsight
from ropjarka_client.coach.jobs import blocked, examine
from ropjarka_client.coach.notes import (
    Block,
    Effect,
    Fact,
    Measure,
    Mistake,
    Note,
    UnluckyBid,
    UnluckyCard,
)
from ropjarka_client.coach.reasons import fact_for
from ropjarka_client.words.coach import note_lines
from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.cards import (
    ACE,
    CARD_POINTS,
    MARRIAGES,
    SUIT_CARDS,
    card_of,
    each,
    rank_of,
    suit_of,
)
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Bid, Declare, Give, Pass, Play, Raise
from ropjarka_protocol.rules.notation import parse_move
from ropjarka_protocol.rules.seats import partner_of, team_of
from tests.support.bot_positions import FINE, POOR, holding, minimax, positions, switches
from tests.support.positions import STORY, after, before, dealt, listed

STORY_DEAL = Opened(dealt().hands, tuple(map(parse_move, listed(STORY))), dealt().deal)
WORSE = SimpleNamespace(our_trumps=0, our_cards=0)
BETTER = SimpleNamespace(our_trumps=50, our_cards=50)


def decision(position, move, failed=False):
    return Decision(len(position.deal.history), position, parse_move(move)[1], False, failed)


def said(position, move, finding):
    deal = STORY_DEAL.positions()[-1].deal
    note = decision(position, move).note(finding)
    return " ".join(note_lines(SimpleNamespace(deal=deal, outcome=deal.outcome), note))


def winners(position, card):
    """Everyone who can end up with this trick, whatever is played to it after the card."""
    later = position.after(position.deal.turn, Play(card))
    if not later.deal.trick.cards:
        return {later.deal.tricks[-1].winner}
    return set().union(*(winners(later, c) for c in each(later.view(later.deal.turn).playable)))


def is_true(fact, position, played, better):
    deal, seat = position.deal, position.deal.turn
    hand, us = position.hands[seat], {seat, partner_of(seat)}
    if isinstance(played, Give):
        given, kept, bidder = played.cards, hand & ~played.cards, seat == deal.bidder
        return {
            Fact.SPLIT_MARRIAGE: any(given & pair and kept & pair for pair in MARRIAGES),
            Fact.KEPT_MARRIAGE: not bidder and any(kept & pair == pair for pair in MARRIAGES),
            Fact.KEPT_ACE: not bidder and any(rank_of(card) == ACE for card in each(kept)),
        }[fact]
    if fact is Fact.UNDECLARED:
        return position.view(seat).allows(better)
    card, instead = played.card, better.card
    pair, extra = MARRIAGES[suit_of(card)], CARD_POINTS[card] - CARD_POINTS[instead]
    others = sum(position.hands) - hand

    def highest(choice):
        return not (others & SUIT_CARDS[suit_of(choice)]) >> choice

    match fact:
        case Fact.BROKE_MARRIAGE:
            return hand & pair == pair and pair >> card & 1 and suit_of(card) in deal.open_suits
        case Fact.SURE_TRICK:
            return winners(position, instead) <= us and seat not in winners(position, card)
        case Fact.OVERTOOK:
            return winners(position, instead) == {partner_of(seat)}
        case Fact.FED_TOO_LITTLE:
            both = winners(position, card) | winners(position, instead)
            return both == {partner_of(seat)} and extra < 0
        case Fact.GAVE_POINTS:
            return not winners(position, card) & us and extra > 0
        case Fact.UNSAFE_LEAD:
            return not deal.trick.cards and highest(instead) and not highest(card)
        case Fact.RISKED_POINTS:  # by what the player could see, which is all that it claims
            trumps = 0 if deal.trump is None else others & SUIT_CARDS[deal.trump]
            beaten = deal.trick.cards and team_of(deal.trick.winner) != team_of(seat)
            unsure = len(deal.trick.cards) < 3 and (others & SUIT_CARDS[suit_of(card)] or trumps)
            partner_unsure = 0 < len(deal.trick.cards) < 3
            return CARD_POINTS[card] >= 10 and extra > 0 and (beaten or unsure or partner_unsure)


def test_every_fact_is_true_of_its_position_whichever_two_moves_are_compared():
    seen = set()
    for seed in range(12):
        for position in positions(seed, rules=switches(seed)):
            view = position.view(position.deal.turn)
            if view.deal.phase not in (Phase.GIVE, Phase.GIVE_BACK, Phase.PLAY):
                continue
            moves = [move for move in view.legal_moves() if not isinstance(move, Raise)]
            moves = moves[:: 1 + len(moves) // 12]
            for played in moves:
                for better in set(moves) - {played}:
                    if fact := fact_for(view, played, better, WORSE, BETTER):
                        seen.add(fact)
                        assert is_true(fact, position, played, better), (seed, fact, played, better)
    assert seen == set(Fact)


@cache
def story_findings():
    return [(each, examine(each)) for each in decisions(STORY_DEAL, last_deal=False)]


def test_each_figure_holds_in_worlds_that_the_coach_has_not_seen():
    mistakes = [(each, found) for each, found in story_findings() if isinstance(found, Mistake)]
    assert len(mistakes) >= 3
    for each_one, (better, points, effect, fact) in mistakes:
        view, played = each_one.position.view(each_one.seat), each_one.played
        values = move_values(view, 99, 200, [played, better])
        gain = values.gain(better, played)
        assert view.allows(better) and gain.points > 0
        assert points == pytest.approx(gain.points, rel=0.4, abs=4 * gain.error)
        fresh = [getattr(values.outlooks[move], effect.measure.value) for move in (played, better)]
        slack = 0.2 if max(fresh) <= 1 else 15
        assert [effect.played, effect.better] == pytest.approx(fresh, abs=slack)
        assert fact is None or is_true(fact, each_one.position, played, better)


def test_a_mistake_does_not_depend_on_the_hidden_hands():
    position = before("1 declare H")
    hands = position.hands
    swapped = replace(position, hands=(hands[2], hands[1], hands[0], hands[3]))
    found = examine(decision(position, "1 play KH"))
    assert found == examine(decision(swapped, "1 play KH"))
    assert found.points >= 100
    assert "marriage in hearts" in said(position, "1 play KH", found)


def test_nothing_is_said_of_a_card_that_plays_like_the_best():
    for card in "6H", "7H", "8H":
        assert examine(decision(before("2 play 6H"), f"2 play {card}")) is None


def test_a_wild_bid_and_a_timid_pass_are_mistakes_and_a_sound_bid_is_only_unlucky():
    poor, fine = (after(holding(hand, 2), "1 bid 100") for hand in (POOR, FINE))
    wild = examine(decision(poor, "2 bid 280"))
    assert wild.effect.played < 0.2
    assert "Such a hand makes 280 only about" in said(poor, "2 bid 280", wild)
    assert examine(decision(fine, "2 pass")).better == Bid(105)
    assert examine(decision(fine, "2 bid 150")) is None
    unlucky = examine(decision(fine, "2 bid 150", failed=True))
    assert unlucky.chance > 0.9
    assert "Only unlucky. The bid was sound" in said(fine, "2 bid 150", unlucky)
    opening = examine(decision(holding(POOR, 1), "1 bid 290"))
    assert opening.better.amount < 150 and opening.effect.better > 0.6


def test_an_early_pass_costs_what_the_rest_of_the_auction_would_have_gained():
    position = after(holding("AH TH KH AD TD 7D AC 6C 9S", 2), "1 bid 20")
    gain = gain_by_bidding_on(position.view(2))
    assert examine(decision(position, "2 pass")).points == pytest.approx(gain.points, abs=2.5)


def test_a_bid_that_blocks_a_win_is_explained_and_not_criticised():
    position = after(holding(POOR, 2, score=(300, 900)), "1 bid 120")
    assert blocked(decision(position, "2 bid 125")) is Block.WIN
    assert examine(decision(position, "2 bid 125")) is Block.WIN
    assert blocked(decision(after(holding(FINE, 2), "1 bid 120"), "2 bid 125")) is None


def test_hindsight_agrees_with_the_rules_own_minimax():
    differences = 0
    for seed in range(8):
        for position in positions(seed, rules=switches(seed)):
            seat, left = position.deal.turn, 36 - position.deal.played.bit_count()
            cards = [Play(card) for card in each(position.view(seat).playable)]
            if left in (8, 9, 10) and len(cards) > 1:
                own, *rest = (minimax(position.after(seat, c), team_of(seat)) for c in cards)
                gains = gains_in_hindsight(position, cards[0], cards[1:])
                assert list(gains.values()) == [value - own for value in rest]
                differences += any(gains.values())
    assert differences


def test_bad_luck_is_true_of_the_cards_as_they_lay_and_could_not_be_foreseen():
    endings = (p for seed in range(60) for p in positions(seed) if p.deal.played.bit_count() == 28)
    for position in endings:
        seat, view = position.deal.turn, position.view(position.deal.turn)
        played = easy.choose(view)
        found = examine(Decision(0, position, played, False, False))
        if isinstance(found, UnluckyCard):
            own, other = (
                minimax(position.after(seat, move), team_of(seat))
                for move in (played, found.luckier)
            )
            assert other - own == found.points
            gain = move_values(view, 99, 200, [played]).gain(found.luckier, played)
            assert gain.points < 3 * gain.error + 5
            return
    pytest.fail("no bad luck was found")


def test_the_costliest_comes_first_and_a_bid_is_not_excused_before_a_mistake():
    def mistake(points):
        return Mistake(Pass(), points, Effect(Measure.BID_MADE, 0, 1))

    findings = UnluckyBid(0.9), mistake(10), UnluckyCard(Play(0), 40), mistake(30)
    notes = [Note(index, 0, Pass(), finding) for index, finding in enumerate(findings)]
    assert [note.move for note in in_order_of_cost(notes)] == [3, 1, 2]
    assert in_order_of_cost(notes[:1]) == (notes[0],)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_kind_of_note_makes_a_whole_sentence(language):
    i18n.set_language(language)
    position, ace = before("1 play KH"), Play(card_of(0, ACE))
    findings = [UnluckyCard(ace, 40), UnluckyBid(0.8), *Block]
    findings += (Mistake(ace, 20, Effect(measure, 0.2, 0.6)) for measure in Measure)
    for fact in Fact:
        better = Declare(0) if fact is Fact.UNDECLARED else ace
        findings.append(Mistake(better, 20, Effect(Measure.OUR_CARDS, 1, 9), fact))
    texts = {said(position, "1 play KH", finding) for finding in findings}
    assert len(texts) == len(findings)
    assert all(text.endswith(".") and "{" not in text for text in texts)
