import pytest
from msgspec.structs import replace

from ropjarka_client import i18n
from ropjarka_client.plain.narrator import Narrator
from ropjarka_client.words import players, steps
from ropjarka_client.words.cards import card_name, hand_faces
from ropjarka_client.words.endings import ending, result_sentence, verdict_sentence
from ropjarka_client.words.moves import story
from ropjarka_client.words.score import sheet_rows, sum_in_words, takings
from ropjarka_protocol.charter import new_charter
from ropjarka_protocol.rules.cards import each
from ropjarka_protocol.rules.notation import parse_cards
from ropjarka_protocol.rules.scoring import Outcome, Standing, penalty, settle
from ropjarka_protocol.verdict import Ending, Fault, Result, Verdict
from tests.support.positions import before
from tests.support.rigged import moments, stopped
from tests.support.states import table_state
from tests.support.table import Table

NAMES = "Åsa", "Bo", "Cia", "Dan"
both_languages = pytest.mark.parametrize("language", i18n.LANGUAGES)


def outcome(score, bid, points, borgo=None):
    """Team 0 bid, and `points` are each team's."""
    standing = Standing(score)
    return Outcome(standing, settle(standing, 0, bid, points, borgo), 0, bid, points, borgo=borgo)


def heard(seat, tables):
    narrator = Narrator(table_state(tables[0], seat))
    return [line for table in tables for line in narrator.news(table_state(table, seat))]


@pytest.mark.parametrize(
    ("scored", "team", "words"),
    [
        (outcome((0, 200), 200, (260, 0), 0), 1, "Borgo: from 200 to 0, less the bid of 200: −200"),
        (outcome((0, -100), 200, (260, 0), 0), 1, "Borgo: −100, less the bid of 200: −300"),
        (outcome((590, 0), 180, (175, 45)), 0, "Missed: 590, less the bid of 180: 410"),
        (outcome((590, 0), 180, (180, 40)), 0, "590, plus 180 taken: 770"),
        (outcome((0, 0), 200, (160, 0), 0), 0, "Missed: 0, less the bid of 200: −200"),
        (
            outcome((0, -200), 200, (260, 0), 0),
            1,
            "Borgo: −200, less the bid of 200: −300 (no score goes lower)",
        ),
        (penalty(Standing((50, 70)), 0, 100), 0, "Wrong number of cards: from 50 to −300"),
        (penalty(Standing((50, 70)), 0, 100), 1, "Credited a Borgo, and the score stays: 70"),
    ],
)
def test_the_sum_in_words(scored, team, words):
    assert sum_in_words(scored, team) == words


def test_the_sheet_marks_a_borgo_for_the_team_that_suffered_it():
    (line,) = stopped("end").match.sheet
    (row,) = sheet_rows([replace(line, outcome=outcome((0, 200), 200, (260, 0), borgo=0))])
    assert (row.number, row.score, row.suffered_borgo) == (1, (260, -200), 1)


def test_swedish_card_letters():
    i18n.set_language("sv")
    assert hand_faces(parse_cards("6S JH QH KH TH AH")) == "E♥ 10♥ K♥ D♥ Kn♥ 6♠"


@both_languages
def test_each_fault_has_its_own_sentence_and_names_its_author(language):
    i18n.set_language(language)
    match = stopped("end").match
    name = match.charter.players[2].name
    sentences = {verdict_sentence(match, Verdict(fault, 2, 9)) for fault in Fault}
    assert len(sentences) == len(Fault) and all(s.startswith(f"{name} ") for s in sentences)


def test_a_verdict_on_a_bot_names_who_ran_it():
    match = Table(1, names=("North", "East bot", "South", "West")).match
    sentence = verdict_sentence(match, Verdict(Fault.BAD_SHUFFLE, 1, 9))
    assert sentence == "East bot (a bot run by West) did not shuffle the cards honestly."


def test_a_late_fault_leaves_the_result():
    match = replace(
        stopped("end").match,
        result=Result(Ending.DEALS, 1),
        late_fault=Verdict(Fault.FALSE_REVEAL, 0, 9),
    )
    result, fault = ending(match)
    assert "win the short match" in result
    assert fault.startswith("North showed false keys") and fault.endswith("the result stands.")


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (Result(Ending.POINTS, 1), "Bo and Dan win the match, 1005 to −20."),
        (Result(Ending.BORGOS, 0), "Åsa and Cia win the match with three Borgos."),
        (Result(Ending.DEALS, 1), "Bo and Dan win the short match, 1005 to −20."),
        (Result(Ending.CONCEDED, 0), "Bo and Dan concede, so Åsa and Cia win the match."),
        (Result(Ending.FORFEITED, 0), "Bo and Dan forfeit, so Åsa and Cia win the match."),
        (Result(Ending.DISSOLVED, None), "There were no teams yet, so the table is dissolved."),
    ],
)
def test_each_ending(result, words):
    assert result_sentence(NAMES, result, (-20, 1005)) == words


def test_a_tie_has_no_winner():
    tie = result_sentence(NAMES, Result(Ending.DEALS, None), (80, 80))
    assert tie == "The match ends in a tie, 80 to 80."


def test_everyone_hears_that_partners_were_chosen():
    match = stopped("end").match
    charter = new_charter(match.charter.players, match.charter.terms, partners_chosen=True)
    assert "beforehand" not in players.draw_lines(match)[-1]
    assert "beforehand, not drawn" in players.draw_lines(replace(match, charter=charter))[-1]


@pytest.mark.parametrize(
    ("moment", "question"),
    [
        ("3 appoint 1", "Bo wants to bid. Who bids for your team?"),
        ("0 appoint 2", "Cia would rather not bid. Who bids for your team?"),
        ("2 bid 120", "Bid from 105 to your limit of 300, or pass."),
        ("1 play AH", "Lead a card."),
        ("1 raise 200", "Lead a card. You may first raise the bid, up to 300."),
        ("2 play 6H", "Play a card: you must follow hearts."),
        ("0 play 6D", "Play any card: you have no hearts."),
        ("1 declare H", "Lead a card. You may first declare hearts (100) trump."),
        ("2 ask", "Lead a card. You may first ask Åsa for a marriage."),
        ("0 answer C", "Cia asks for a marriage, and you must name one."),
    ],
)
def test_what_is_wanted(moment, question):
    position = before(moment)
    view = position.view(position.deal.turn)
    assert " ".join([steps.wanted(NAMES, view), *steps.offers(NAMES, view)]) == question


@both_languages
def test_every_moment_of_a_deal_is_explained(language):
    i18n.set_language(language)
    for table in moments().values():
        lines = [steps.waiting(table.match), *steps.explanation(table.match)]
        assert len(lines) > 2 and all(line.endswith(".") and "{" not in line for line in lines)


def test_a_defender_hears_only_that_four_cards_were_given():
    tables = list(moments().values())
    until_the_lead = tables[: list(moments()).index("1 play AH")]
    defender, bidder = (" ".join(heard(seat, until_the_lead)) for seat in (0, 1))
    assert defender.count("4 cards") == 2
    for name in map(card_name, each(parse_cards("9H AD JS AS JD TD"))):
        assert name in bidder and name not in defender


def test_no_move_is_lost_or_told_twice_when_entries_come_in_bunches():
    tables = list(moments().values())

    def moves(lines):
        return [line for line in lines if " plays " in line or " takes " in line]

    all_told = moves(heard(0, tables))
    assert len(all_told) == 36 + 9
    assert moves(heard(0, [*tables[::7], tables[-1]])) == all_told
    assert moves(heard(0, [tables[0], tables[-1]])) == all_told


def test_a_return_to_the_middle_of_a_deal_says_how_it_stands():
    table = stopped("3 play 8C")
    told = "\n".join(heard(3, [table]))
    assert "holds the bid, 200" in told and "Trump is hearts" in told and " plays " not in told
    assert "the six of clubs; " in told and "Your hand: diamonds ten, queen, jack;" in told


def test_the_story_is_the_same_told_move_by_move_or_afterwards():
    names, positions = NAMES, stopped("end").match.sheet[0].opened.positions()
    live = [line for n, at in enumerate(positions[1:]) for line in story(names, at.deal, n)]
    assert live == story(names, positions[-1].deal)
    assert sum("takes the trick" in line for line in live) == 9
    assert [line for line in live if "auction" in line] == [f"{names[1]} wins the auction at 150."]


def test_what_a_team_has_taken_is_told_without_zeros():
    first_trick, end = before("1 declare H").deal, stopped("end").match.sheet[0].deal
    assert takings(NAMES, first_trick, 0).endswith(": no tricks.")
    assert takings(NAMES, first_trick, 1).endswith(f": 1 trick, worth {first_trick.points[1]}.")
    assert f"{end.trump_points[1]} in trumps" in takings(NAMES, end, 1)
