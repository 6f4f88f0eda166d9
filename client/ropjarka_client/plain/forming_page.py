"""A table that is being filled, for its opener and for those who have asked to join."""

from collections.abc import Iterator

from ropjarka_protocol.errors import N_, Explained

from ..i18n import _, ngettext
from ..session.actions.forming import AddBots, ChoosePartners, FreeSeat, StartMatch
from ..session.actions.leaving import Leave
from ..session.actions.terms import AcceptTerms, SetRules
from ..session.state import Gathering, Person, State
from ..typed_values import read_level
from ..words.phrases import all_of
from ..words.players import person_name
from ..words.terms import terms_explained, terms_sentence, terms_when_asked
from .admission import ANSWERS, called, invitation
from .console import say
from .page import Command, Page, Typed
from .terms import CHOICES, all_house_rules
from .vocabulary import Word, split

_AT_ONCE = {
    *(Word.BOT, Word.BOTS, Word.DRAW, Word.START, Word.LEAVE, Word.QUIT, Word.HELP),
    *(Word.HOUSE_RULES, *(command.word for command in CHOICES)),
}


def _level(typed: Typed) -> str:
    return read_level(typed.word, typed.rest or typed.state.settings.level)


def _other(typed: Typed) -> Person:
    person = called(typed.state.gathering.seats if typed.state.gathering else (), typed.rest)
    if person is None or person.is_me:
        raise Explained(N_("Nobody else at the table is called “{name}”."), name=typed.rest[:30])
    return person


class FormingPage(Page):
    commands = (
        *ANSWERS,
        Command(
            Word.BOT,
            AddBots,
            N_("bot, or bot LEVEL: seat one bot. bots: fill every free seat."),
            lambda typed: AddBots(_level(typed)),
        ),
        Command(Word.BOTS, AddBots, read=lambda typed: AddBots(_level(typed), fill=True)),
        Command(
            Word.REMOVE, FreeSeat, N_("remove NAME: free a seat."), lambda t: FreeSeat(_other(t))
        ),
        Command(
            Word.PARTNER,
            ChoosePartners,
            N_("partner NAME: choose your partner. draw: let the cards choose."),
            lambda typed: ChoosePartners(True, _other(typed) if typed.rest else None),
        ),
        Command(Word.DRAW, ChoosePartners(False)),
        Command(
            Word.START,
            StartMatch(),
            N_("start: begin once the seats are filled, after you have chosen partners."),
        ),
        *CHOICES,
        Command(Word.YES, AcceptTerms()),
        Command(Word.LEAVE, Leave(), N_("who: who is seated. leave: go back to the lobby.")),
    )
    _told: list[str] | None = None

    def asking(self, state: State) -> bool:
        waits = state.gathering and (state.gathering.needs_start or state.gathering.terms_changed)
        return bool(state.knocking or waits)

    def question(self, state: State) -> object:
        gathering = state.gathering
        return gathering.terms if gathering and gathering.terms_changed else state.knocking

    def ready_for(self, state: State, word: Word | None, rest: str) -> bool:
        gathering, asking = state.gathering, self.asking(state)
        if gathering is None or not (None in gathering.seats or asking or gathering.to_watch):
            return False  # the match is starting, and the line is for it
        if asking or not gathering.opened_by_me:
            return asking or word in (Word.LEAVE, Word.QUIT)
        if word in (Word.PARTNER, Word.REMOVE):
            return not rest or called(gathering.seats, rest) is not None
        return word in _AT_ONCE

    def news(self, state: State) -> Iterator[str]:
        gathering = state.gathering
        lines = _seating(gathering) if gathering else [_("Fetching the match so far.")]
        if self._told is None and gathering and state.invites_others and None in gathering.seats:
            yield _("Your table {name} is open.").format(name=gathering.name)
            yield from invitation(state)
            if not state.command_line.autoplay:
                yield _("Type bots to fill the free seats, partner to choose teams, or help.")
        yield from (line for line in lines if line not in (self._told or ()))
        self._told = lines
        yield from self.knock_news(state)

    def obey(self, state: State, line: str) -> None:
        if state.gathering and split(line) in ((Word.WHO, ""), (Word.EXPLAIN, "")):
            say(*_seating(state.gathering), _("The match starts when four seats are filled."))
        elif state.gathering and split(line) in ((Word.HOUSE_RULES, ""), (Word.RULE, "")):
            terms = state.gathering.terms
            say(
                *all_house_rules(terms.rules) if state.allows(SetRules) else terms_when_asked(terms)
            )
        else:
            super().obey(state, line)


def _seating(gathering: Gathering) -> list[str]:
    terms = terms_explained(gathering.terms)
    terms += [_("This is a branch, which does not count.")] * gathering.branch
    if not gathering.admitted or gathering.to_watch:
        return [_("Waiting to be let in at the table {name}.").format(name=gathering.name), *terms]
    names, free = map(person_name, filter(None, gathering.seats)), gathering.seats.count(None)
    seated = _("At the table: {names}.").format(names=all_of(names))
    left = ngettext("{count} seat is free.", "{count} seats are free.", free).format(count=free)
    lines = [f"{seated} {left}" if free else seated, *terms]
    opener, _left, opposite, _right = gathering.seats
    if gathering.partners_chosen and opener and opposite:
        line = _("Partners are chosen: {name} plays with {partner}.")
        lines.append(line.format(name=opener.name, partner=opposite.name))
    elif gathering.partners_chosen:
        lines.append(_("Partners will be chosen, not drawn."))
    if gathering.terms_changed:
        lines += (
            terms_sentence(gathering.terms),
            _("The terms have changed. Type yes to accept them, or leave."),
        )
    if unsure := [person.name for person in gathering.seats if person and not person.agrees]:
        lines.append(_("Waiting for {names} to agree.").format(names=all_of(unsure)))
    if gathering.needs_start:
        lines.append(_("Type start, or partner NAME to choose another."))
    return lines
