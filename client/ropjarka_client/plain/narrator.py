"""Tells what has happened at the table since it last looked, each thing once."""

from collections.abc import Iterator

from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.deal import Deal
from ropjarka_protocol.rules.seats import partner_of
from ropjarka_protocol.rules.view import View

from ..i18n import _
from ..session.state import Person, TableState
from ..words import players, table_news
from ..words.cards import card_name, hand_names, in_order
from ..words.endings import ending
from ..words.history import new_key_sentence, unconfirmed_sentence
from ..words.moves import story, trick_cards
from ..words.phrases import Names, all_of, named
from ..words.score import deal_explained, deal_so_far, standing_sentence
from ..words.terms import terms_explained


def hand_sentence(view: View) -> str:
    return _("Your hand: {cards}.").format(cards=hand_names(view.hand))


def position_lines(names: Names, deal: Deal) -> list[str]:
    lines = deal_so_far(names, deal)
    if deal.trick.cards:
        lines.append(_("On the table: {cards}.").format(cards=trick_cards(names, deal.trick)))
    return lines


class Narrator:
    """It follows one match, through any successors."""

    def __init__(self, status: TableState) -> None:
        self.told = status
        self._introduced = ""  # the safety code of the last draw that was told
        self._watchers: tuple[Person, ...] = ()
        self._scored = len(status.match.sheet)
        self._moves: int | None = None  # told of the present deal; None before its heading
        self._gifts = 0, 0  # given and received, as far as told
        self._ending: list[str] = []
        self._troubles: list[str] = []
        self._chat = status.chat[-1].number if status.chat else 0

    def news(self, status: TableState) -> list[str]:
        if self._introduced and status == self.told:
            return []
        lines = [*self._table(status), *self._deals(status), *self._people(status)]
        self.told = status
        return lines

    def _table(self, status: TableState) -> Iterator[str]:
        match = status.match
        yield from table_news.seat_changes(self.told, status)
        if table_news.dealt_again(self.told, status):
            self._moves = None
        if match.draw and self._introduced != match.draw.code:
            self._introduced = match.draw.code
            under_way = bool(match.sheet or (match.deal and match.deal.history))
            yield from players.draw_lines(match)[-1 if under_way else 0 :]
            you = _("You are {name}, and your partner is {partner}.").format(
                name=match.names[status.seat], partner=match.names[partner_of(status.seat)]
            )
            yield _("You are watching.") if status.watching else you
            if match.is_branch:
                yield _("This is a branch, which does not count.")
            if status.others:
                yield players.safety_sentence(match.draw)
            yield from map(new_key_sentence, status.new_keys)
            yield from terms_explained(match.charter.terms)

    def _deals(self, status: TableState) -> Iterator[str]:
        match, view = status.match, status.view
        for scored in match.sheet[self._scored :]:
            yield from story(scored.names, scored.deal, self._moves or 0)
            yield from deal_explained(scored)
            self._moves = None
        self._scored = len(match.sheet)
        if view and view.deal.outcome is None:
            yield from self._deal(match, view)
        told, self._ending = self._ending, ending(match)
        yield from (line for line in self._ending if line not in told)

    def _deal(self, match: Match, view: View) -> Iterator[str]:
        names, deal = match.names, view.deal
        if self._moves is None:
            self._moves, self._gifts = 0, (0, 0)
            heading = _("Deal {number}. {name} deals.")
            yield ""
            yield heading.format(number=len(match.sheet) + 1, name=names[deal.dealer])
            if match.sheet:
                yield standing_sentence(names, match.standing)
            if deal.played:  # we are back in the middle of it, and need not hear every card again
                yield from position_lines(names, deal)[1:]
                self._moves, self._gifts = len(deal.history), (view.gave, view.received)
            if view.hand:
                yield hand_sentence(view)
        if len(deal.history) > self._moves:
            yield from story(names, deal, self._moves)
        self._moves = len(deal.history)
        gifts = [(view.gave, _("You gave {cards}.")), (view.received, _("You receive {cards}."))]
        for place, (cards, line) in enumerate(gifts):
            if cards != self._gifts[place]:
                yield line.format(cards=all_of(map(card_name, in_order(cards))))
        self._gifts = view.gave, view.received

    def _people(self, status: TableState) -> Iterator[str]:
        names, before = status.match.names, self.told
        for line in status.chat:
            if line.number > self._chat:
                self._chat = line.number
                yield _("{name} says: {text}").format(name=line.name, text=line.text)
        if status.stopped:
            return
        same_seats = status.match.players == before.match.players
        if (
            same_seats
            and (back := table_news.people_away(before) - status.away)
            and not status.match.result
        ):
            yield table_news.back_sentence(names, back)
        if same_seats and not status.alone and status.resting - before.resting:
            yield table_news.resting_sentence(names, status.resting - before.resting)
        awake = before.resting - status.resting - status.away
        if same_seats and not status.alone and awake:
            yield _("No bot is playing for {names} any more.").format(names=named(names, awake))
        if status.watchers != self._watchers:
            self._watchers = status.watchers
            yield table_news.watchers_sentence(status)
        told, self._troubles = self._troubles, table_news.troubles(status)
        yield from (line for line in self._troubles if line not in told)
        if status.match.counts and unconfirmed_sentence() in told:
            yield _("The result is confirmed, and counts.")
