"""The score: how it stands, why a deal changed it as it did, and the score sheet."""

from collections.abc import Sequence

from msgspec import Struct

from ropjarka_protocol.match import Scored
from ropjarka_protocol.rules.deal import Deal, Phase
from ropjarka_protocol.rules.scoring import FLOOR, Outcome, Pair, Standing
from ropjarka_protocol.rules.seats import TEAMS, Team, team_of

from ..i18n import _
from .cards import suit_name
from .phrases import Names, all_of, borgo_count, number, team_name, trick_count


class SheetRow(Struct, frozen=True):
    number: int  # from 1
    bidder: str
    bidders: Team
    bid: int
    made: bool
    score: Pair  # after the deal
    suffered_borgo: Team | None  # the sheet marks it in this team's column


def sheet_rows(sheet: Sequence[Scored]) -> list[SheetRow]:
    return [
        SheetRow(
            place,
            line.names[line.deal.bidder or 0],
            line.outcome.bidders,
            line.outcome.bid,
            line.outcome.made,
            line.outcome.after.score,
            None if line.outcome.borgo is None else 1 - line.outcome.borgo,
        )
        for place, line in enumerate(sheet, 1)
    ]


def row_sentence(names: Names, row: SheetRow) -> str:
    line = (
        _("Deal {number}: {name} bid {bid} and made it. {scores}.")
        if row.made
        else _("Deal {number}: {name} bid {bid} and failed. {scores}.")
    )
    scores = "; ".join(f"{team_name(names, team)} {number(row.score[team])}" for team in TEAMS)
    line = line.format(number=row.number, name=row.bidder, bid=row.bid, scores=scores)
    return line if row.suffered_borgo is None else f"{line} {borgo_taken(names, row)}."


def borgo_taken(names: Names, row: SheetRow) -> str:
    assert row.suffered_borgo is not None
    return _("Borgo to {team}").format(team=team_name(names, 1 - row.suffered_borgo))


def points_needed(deal: Deal) -> tuple[Team, int] | None:
    """The bidding team, and what it still lacks for its bid. None until the auction is over."""
    if deal.bidder is None or deal.phase is Phase.AUCTION:
        return None
    team = team_of(deal.bidder)
    return team, max(0, deal.bid - deal.points[team])


def needed_lines(names: Names, deal: Deal) -> list[str]:
    if (needed := points_needed(deal)) is None:
        return []
    team, points = needed
    line = (
        _("{team} need {points} more for the bid of {bid}.")
        if points
        else _("{team} have reached the bid of {bid}.")
    )
    return [line.format(team=team_name(names, team), points=points, bid=deal.bid)]


def standing_sentence(names: Names, standing: Standing) -> str:
    scores = "; ".join(
        f"{team_name(names, team)} {number(standing.score[team])}"
        + (f" ({borgo_count(standing.borgos[team])})" if standing.borgos[team] else "")
        for team in TEAMS
    )
    return _("Score: {scores}.").format(scores=scores)


def deal_so_far(names: Names, deal: Deal) -> list[str]:
    """The dealer, the bid, trump, and what each team has taken."""
    lines = [_("{name} dealt.").format(name=names[deal.dealer])]
    if deal.bidder is not None:
        lines.append(
            _("{name} holds the bid, {bid}.").format(name=names[deal.bidder], bid=deal.bid)
        )
    if deal.trump is None:
        lines.append(_("No suit is trump."))
    else:
        called = all_of(f"{suit_name(call.suit)} ({names[call.seat]})" for call in deal.calls)
        trump = _("Trump is {suit}. Called so far: {called}.")
        lines.append(trump.format(suit=suit_name(deal.trump), called=called))
    taken = [takings(names, deal, team) for team in TEAMS if deal.tricks]
    return lines + taken + needed_lines(names, deal)


def takings(names: Names, deal: Deal, team: Team) -> str:
    if deal.trump_points[team]:
        line = _("{team}: {tricks}, {cards} in cards and {trumps} in trumps, {total} in all.")
    elif deal.tricks_won[team]:
        line = _("{team}: {tricks}, worth {total}.")
    else:
        line = _("{team}: no tricks.")
    return line.format(
        team=team_name(names, team),
        tricks=trick_count(deal.tricks_won[team]),
        cards=deal.card_points[team],
        trumps=deal.trump_points[team],
        total=deal.points[team],
    )


def headlines(names: Names, outcome: Outcome) -> list[str]:
    """Made or failed, and any Borgo."""
    team = team_name(names, outcome.bidders)
    if outcome.miscounted:
        return [_("{team} gave the wrong number of cards, so the deal ends.").format(team=team)]
    line = (
        _("{team} made the bid of {bid}.") if outcome.made else _("{team} missed the bid of {bid}.")
    )
    lines = [line.format(team=team, bid=outcome.bid)]
    if outcome.borgo is not None:
        takers = team_name(names, outcome.borgo)
        lines.append(_("Borgo! {team} took all nine tricks.").format(team=takers))
    return lines


def sum_in_words(outcome: Outcome, team: Team) -> str:
    """`Borgo: from 200 to 0, less the bid of 200: −200`."""
    before, after = outcome.before.score[team], outcome.after.score[team]
    taken = outcome.points[team]
    if outcome.miscounted and team == outcome.bidders:
        line, due = _("Wrong number of cards: from {before} to {after}"), after
    elif outcome.miscounted:
        line, due = _("Credited a Borgo, and the score stays: {after}"), after
    elif outcome.borgo == 1 - team and before > 0:
        line, due = _("Borgo: from {before} to 0, less the bid of {bid}: {after}"), -outcome.bid
    elif outcome.borgo == 1 - team:
        line, due = _("Borgo: {before}, less the bid of {bid}: {after}"), before - outcome.bid
    elif team == outcome.bidders and not outcome.made:
        line, due = _("Missed: {before}, less the bid of {bid}: {after}"), before - outcome.bid
    else:
        line, due = _("{before}, plus {taken} taken: {after}"), after
    words = line.format(before=number(before), after=number(after), bid=outcome.bid, taken=taken)
    return f"{words} ({_('no score goes lower')})" if due < FLOOR else words


def deal_explained(scored: Scored) -> list[str]:
    names, outcome = scored.names, scored.outcome
    return [
        *(takings(names, scored.deal, team) for team in TEAMS if not outcome.miscounted),
        *headlines(names, outcome),
        *(f"{team_name(names, team)}: {sum_in_words(outcome, team)}." for team in TEAMS),
    ]
