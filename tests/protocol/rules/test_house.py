"""The six house rules: how they are typed, and what each changes."""

import json

import pytest

from ropjarka_protocol.codec import Malformed, decode, encode
from ropjarka_protocol.judge import answer_lines, rule_on
from ropjarka_protocol.rules.house import (
    NAMES,
    STANDARD,
    BadRule,
    HouseRules,
    named_rules,
    with_rule,
)
from ropjarka_protocol.rules.notation import parse_cards
from ropjarka_protocol.rules.scoring import Standing
from tests.support.positions import (
    APPOINTMENTS,
    HANDS,
    STORY,
    after,
    before,
    choices,
    dealt,
    listed,
    refusal,
)

TWO_MARRIAGES = (
    "AS TS KS QS JS 9S 8S 7S 6S",
    "AH TH KH QH JH AD TD KD QD",
    "9H 8H 7H 6H JD 9D 8D 7D 6D",
    "AC TC KC QC JC 9C 8C 7C 6C",
)
EXCHANGED = f"{APPOINTMENTS}, 1 bid 295, 2 pass, 3 give 6C 7C 8C 9C, 1 give 6C 7C 8C 9C"
FIRST_TRICK = f"{EXCHANGED}, 1 play AH, 2 play 6H, 3 play 6C, 0 play 6S"
SECOND_TRICK = "1 play TH, 2 play 7H, 3 play 7C, 0 play 7S"


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        ("trump_freely", {"trump_freely": True}),
        (" Trump-Freely = JA ", {"trump_freely": True}),
        ("own trump each ask", {"own_trump_each_ask": True}),
        ("many_calls=off", {}),
        ("many calls på", {"many_calls": True}),
        ("target=300", {"target": 300}),
        ("TARGET 2000\r\n", {"target": 2000}),
        ("target=1000", {}),
    ],
)
def test_a_rule_is_read_as_people_type_it(typed, chosen):
    assert with_rule(STANDARD, typed).chosen() == chosen


@pytest.mark.parametrize(
    "typed",
    [
        *("", "=", "nonsense", "trump", "many_calls=maybe", "many_calls=", "\x1b[2J" + "x" * 9999),
        *(
            "target",
            "target=200",
            "target=2100",
            "target=550",
            "target=1e999",
            "target=" + "9" * 9999,
        ),
    ],
    ids=lambda typed: ascii(typed[:20]),
)
def test_an_unknown_rule_or_a_bad_value_is_refused_with_those_that_exist(typed):
    with pytest.raises(BadRule) as refused:
        with_rule(STANDARD, typed)
    sentence = str(refused.value)
    assert all(name in sentence for name in NAMES)
    assert sentence.isprintable() and len(sentence) < 300


def test_rules_add_up_and_travel_by_name_and_as_a_list():
    rules = with_rule(with_rule(STANDARD, "many_calls"), "target=500")
    assert rules == HouseRules(many_calls=True, target=500)
    assert named_rules(rules.by_name()) == named_rules(rules.chosen()) == rules
    assert decode(encode(rules), HouseRules) == rules
    with pytest.raises(Malformed):
        decode(encode(HouseRules(target=550)), HouseRules)


def test_trump_freely_allows_a_trump_but_no_other_discard():
    moves = "1 play KH, 2 play 7H, 3 play JH, 0 play 7D, 1 play KD"
    position = after(before("1 play KH", rules=HouseRules(trump_freely=True)), moves)
    assert position.view(2).playable == parse_cards("8H 9D 8D")
    assert after(position, "2 play 8H").deal.trick.winner == 2
    assert refusal(position, "2 play AC") == "You must follow diamonds, or play a trump."
    assert refusal(after(before("1 play KH"), moves), "2 play 8H") == "You must follow diamonds."


def test_many_calls_go_on_until_an_answer():
    position = after(dealt(TWO_MARRIAGES, rules=HouseRules(many_calls=True)), FIRST_TRICK)
    assert after(position, "1 declare H, 1 declare D, 1 ask, 3 answer C").deal.points == (0, 255)
    answered = after(position, "1 declare H, 1 ask, 3 answer C")
    assert "until you get an answer" in refusal(answered, "1 declare D")


def test_own_trump_each_ask_gives_one_ask_for_any_number_of_declarations():
    moves = f"{FIRST_TRICK}, 1 declare H, 1 declare D, 1 ask, 3 answer C"
    for each_ask in (False, True):
        rules = HouseRules(many_calls=True, own_trump_each_ask=each_ask)
        position = after(dealt(TWO_MARRIAGES, rules=rules), f"{moves}, {SECOND_TRICK}")
        assert "3 ask" in choices(position)  # the rule binds only the bidder
        position = after(
            before("1 play 6C", rules=rules), "1 play TH, 2 play 8H, 3 play JD, 0 play 6S"
        )
        assert ("1 ask" in choices(position)) is not each_ask
    assert "another marriage" in refusal(position, "1 ask")


def test_own_trump_each_ask_is_earned_again_by_a_new_declaration():
    rules = HouseRules(many_calls=True, own_trump_each_ask=True)
    exchange = f"{APPOINTMENTS}, 1 bid 295, 2 pass, 3 give 6C 7C 8C KC, 1 give 6C 7C 8C JH"
    moves = f"{exchange}, 1 play AH, 2 play 6H, 3 play JH, 0 play 6S, 1 declare H, 1 ask"
    position = after(dealt(TWO_MARRIAGES, rules=rules), f"{moves}, 3 answer none, {SECOND_TRICK}")
    assert "1 ask" not in choices(position)
    assert "1 ask" in choices(after(position, "1 declare D"))


@pytest.mark.parametrize(("saves", "score"), [(False, -295), (True, 160)])
def test_borgo_saves_bid(saves, score):
    position = dealt(TWO_MARRIAGES, rules=HouseRules(borgo_saves_bid=saves))
    outcome = after(position, f"{EXCHANGED}, 1 claim").deal.outcome
    assert outcome.after == Standing((-295, score), (0, 1))
    assert (outcome.made, outcome.saved) == (False, saves)


def test_borgo_saves_bid_saves_no_bid_without_a_borgo():
    outcome = after(
        dealt(rules=HouseRules(borgo_saves_bid=True)), STORY.replace("200", "300")
    ).deal.outcome
    assert (outcome.after.score, outcome.saved) == ((150, -300), False)


def test_bidders_by_turn_starts_with_the_auction_and_two_silent_partners():
    position = dealt(dealer=3, rules=HouseRules(bidders_by_turn=True))
    assert refusal(position, "0 volunteer yes") == "Now you must bid or pass."
    assert position.deal.silent == (2, 1)
    won = after(position, "0 bid 0, 3 bid 5, 0 pass").deal
    assert (won.bidder, won.silent) == (3, ())


def ruling(**changes):
    case = {"score": [0, 90], "borgos": [0, 0], "dealer": 0, "hands": HANDS, "moves": listed(STORY)}
    (answer,) = answer_lines([json.dumps(case | changes).encode()], rule_on)
    return json.loads(answer)


@pytest.mark.parametrize(
    ("rules", "winner"), [({"target": 300}, 1), ({"target": 400}, None), ({}, None), (None, None)]
)
def test_the_judge_plays_to_the_target(rules, winner):
    assert ruling(rules=rules) == {"score": [150, 300], "borgos": [0, 0], "winner": winner}


@pytest.mark.parametrize("rules", [{"trumps": True}, {"target": True}, {"many_calls": 7}])
def test_the_judge_refuses_rules_that_do_not_exist(rules):
    assert "These exist: trump_freely, " in ruling(rules=rules)["error"]
