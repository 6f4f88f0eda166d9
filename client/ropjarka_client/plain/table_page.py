"""At the table: asking for moves, and doing what is typed."""

from collections.abc import Iterator
from functools import partial

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Play

from ..i18n import _
from ..session.actions.conceding import Concede, PlayOn
from ..session.actions.leaving import Leave, PutAway
from ..session.actions.proposals import (
    AnswerProposal,
    HandOverSeat,
    LeaveBranch,
    NextMatch,
    ReplaceAbsent,
    Withdraw,
)
from ..session.actions.review import OpenReview
from ..session.actions.table import AskHint, MakeMove, Say, TakeBreak, TakeSeatBack
from ..session.actions.tempo import Preselect, SkipPause
from ..session.actions.watching import AnswerSeatOffer, LetWatch, SendOut
from ..session.session import Session
from ..session.state import Pairing, Person, ProposalKind, State, TableState
from ..words import steps
from ..words.cards import card_name
from ..words.moves import advise, forced_sentence
from ..words.players import PAUSED, own_address
from ..words.proposals import outcome, proposal_lines, proposal_progress
from ..words.score import needed_lines
from ..words.table_news import concession_sentence, troubles
from . import practice
from .admission import ANSWERS, called, invitation
from .console import say
from .narrator import Narrator, hand_sentence
from .page import Command, Page, Typed, not_understood
from .queries import QUERIES
from .review_page import ON_A_DEAL
from .typed_cards import looks_like_cards
from .typed_moves import how_to_type, read_card, read_move
from .vocabulary import MOVE_WORDS, Word, split

# In a pipe, these wait until the table asks for something.
_ANSWERING = {
    *MOVE_WORDS,
    None,
    Word.HINT,
    Word.REMATCH,
    Word.HAND_OVER,
    Word.REPLACE,
    Word.ADMIT,
    Word.REFUSE,
}
_HAND_MATTERS = Phase.GIVE, Phase.GIVE_BACK, Phase.PLAY


def _replacement(typed: Typed) -> ReplaceAbsent:
    who = split(typed.rest)[0]
    if who not in (Word.BOT, Word.BOTS, Word.NEWCOMER):
        raise Explained(N_("Type replace bot or replace newcomer."))
    return ReplaceAbsent(ProposalKind.NEWCOMER if who is Word.NEWCOMER else ProposalKind.BOT)


def _answer(yes: bool, typed: Typed) -> AnswerProposal:
    assert typed.state.proposal
    if typed.rest:
        raise Explained(N_("Type yes or no."))
    return AnswerProposal(yes, typed.state.proposal.id)


def _next_match(typed: Typed) -> NextMatch:
    pairings = {
        (None, ""): Pairing.SAME,
        (Word.DRAW, ""): Pairing.DRAW,
        (Word.NEXT, ""): Pairing.NEXT,
    }
    if (which := split(typed.rest)) not in pairings:
        raise Explained(N_("For other partners, type rematch draw or rematch next."))
    return NextMatch(pairings[which])


def _hand_over(typed: Typed) -> HandOverSeat:
    if split(typed.rest) == (Word.BOT, ""):
        return HandOverSeat(None)
    if person := called(typed.state.at_table.watchers, typed.rest):
        return HandOverSeat(person)
    raise Explained(N_("Type hand over and a watcher's name, or hand over bot."))


def _one_of(people: tuple[Person, ...], typed: Typed) -> Person:
    person = called(people, typed.rest) if typed.rest else next(iter(people), None)
    if person is None:
        raise Explained(N_("Nobody like that is watching, or asking to."))
    return person


class TablePage(Page):
    commands = (
        *ANSWERS,
        Command(Word.YES, AnswerProposal, read=partial(_answer, True)),
        Command(Word.NO, AnswerProposal, read=partial(_answer, False)),
        Command(Word.YES, AnswerSeatOffer(True)),
        Command(Word.NO, AnswerSeatOffer(False)),
        Command(
            Word.ADMIT,
            LetWatch,
            N_("admit, refuse: answer someone who asks to watch."),
            lambda typed: LetWatch(_one_of(typed.state.at_table.knocking, typed)),
        ),
        Command(
            Word.REFUSE, SendOut, read=lambda t: SendOut(_one_of(t.state.at_table.knocking, t))
        ),
        Command(
            Word.REMOVE,
            SendOut,
            N_("send out NAME: stop someone watching."),
            lambda typed: SendOut(_one_of(typed.state.at_table.watchers, typed)),
        ),
        Command(Word.BACK, TakeSeatBack()),
        Command(Word.HINT, AskHint(), N_("hint: suggest a move.")),
        Command(Word.REVIEW, OpenReview(), N_("review: the last deal, with all hands open.")),
        *ON_A_DEAL,
        *practice.COMMANDS,
        Command(Word.SAY, Say, N_("say TEXT: talk to the table."), lambda typed: Say(typed.rest)),
        Command(
            Word.REST,
            TakeBreak(True),
            N_("rest: take a break; among people a bot plays for you. back: go on."),
        ),
        Command(Word.BACK, TakeBreak(False)),
        Command(
            Word.REPLACE,
            ReplaceAbsent,
            N_("replace bot, replace newcomer: go on without someone who is away."),
            _replacement,
        ),
        Command(
            Word.CONCEDE,
            Concede(),
            N_("concede: give up the match."),
            question=N_("Your team would lose the match. Concede? Type yes or no."),
        ),
        Command(
            Word.REMATCH,
            NextMatch,
            N_("rematch: play again. rematch draw, rematch next: with other partners."),
            _next_match,
        ),
        Command(
            Word.HAND_OVER,
            HandOverSeat,
            N_("hand over NAME, hand over bot: leave the next match to a watcher or a bot."),
            _hand_over,
        ),
        Command(
            Word.GO_BACK,
            LeaveBranch(),
            N_("go back: leave this branch for the match that you shared."),
        ),
        Command(Word.CANCEL, PlayOn(), N_("cancel: do not concede after all.")),
        Command(Word.CANCEL, Withdraw(), N_("cancel: withdraw from the proposal.")),
        practice.UNDO._replace(word=Word.CANCEL, help=""),  # "ångra" means both
        practice.END,
        Command(Word.LEAVE, Leave(), N_("leave: go to the lobby.")),
        Command(Word.PUT_AWAY, PutAway(), N_("put away: leave, and stop offering this match.")),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.narrator = Narrator(session.state().at_table)
        self._prompted: bytes | None = None  # at which head; empty to ask again
        self._advised: list[str] = []
        self._asked: bytes | None = None  # the proposal that waits for our answer
        self._opening = list(practice.practice_opening(session.state().at_table))
        self._hint: object = None  # the last that was told

    def resumed(self) -> "TablePage":
        """After a practice, whatever is asked is asked again."""
        self._prompted, self._advised = b"", []
        return self

    def asking(self, state: State) -> bool:
        table = state.at_table
        if table.autoplay:
            return False
        if state.proposal:
            return not state.proposal.accepted or bool(state.knocking)
        waits = table.move_wanted or table.finished or table.paused
        return bool(self.confirming or table.seat_offered) or waits

    def question(self, state: State) -> object:
        table = state.at_table
        move = MakeMove if table.move_wanted else None
        return super().question(state) or self._asked or table.seat_offered or move

    def ready_for(self, state: State, word: Word | None, rest: str) -> bool:
        """A move waits for its turn. Other lines wait only while our own computer is at work, so
        that a script against bots always sees the same moment."""
        table = state.at_table
        if self.asking(state) or (word is Word.REPLACE and state.replacements):
            return True
        if word in (Word.ADMIT, Word.REFUSE) and table.knocking:
            return True
        held_up = troubles(table) or table.on_break or table.watching or state.proposal
        # Leaving now would put off a concession that is waiting for our turn.
        too_soon = table.concedes_next and word in (Word.QUIT, Word.LEAVE, Word.PUT_AWAY)
        return word not in _ANSWERING and bool(held_up or (table.waits_for_others and not too_soon))

    def news(self, state: State) -> Iterator[str]:
        table = state.at_table
        opening, self._opening = self._opening, []
        yield from opening
        yield from self.narrator.news(table)
        told, self._advised = self._advised, list(_advice(state, table))
        asked = state.proposal.id if state.proposal and not state.proposal.accepted else None
        told = [] if asked and asked != self._asked else told  # a new question is put in full
        self._asked = asked
        yield from (line for line in self._advised if line not in told)
        yield from self.knock_news(state)
        if table.hint and table.hint is not self._hint:
            yield f"{advise(table.match.names, table.seat, table.hint.move)} {_(table.hint.reason)}"
        self._hint = table.hint
        # One question at a time, or one yes would answer two.
        if self.confirming or asked or not table.move_wanted:
            self._prompted = self._prompted and b""
        elif self._prompted != table.match.head:
            if self._prompted is None:
                yield _("At any time, type ? to have the step explained, or help for the words.")
            self._prompted = table.match.head
            yield from _prompt(table)

    def help(self, state: State) -> list[str]:
        return [
            _("A card: 10h, H10, ♥10 or ten of hearts. A bid: 120 or pass."),
            _("Before you lead: raise 150, declare hearts, ask, or claim to take the rest."),
            _("A card typed before your turn waits for Enter. Against bots, Enter skips a pause."),
            _("hand: your cards. table: trump, bid and trick. last: the last trick."),
            _("?: explain this step. score: the score sheet. who: who is here or away."),
            _("house rules: those of this table."),
            *super().help(state),
        ]

    def obey(self, state: State, line: str) -> None:
        word, rest = split(line)
        if action := self.confirming:
            self.confirming = None
            say(*self.session.do(action) if (word, rest) == (Word.YES, "") else [_("You play on.")])
        elif word in QUERIES and not rest:
            say(*QUERIES[word](state.at_table))
        elif not self.obey_command(state, line):
            self._move(state, line)

    def enter(self, state: State) -> None:
        table = state.at_table
        if table.move_wanted and table.preselected is not None and not self.confirming:
            self.session.do(MakeMove(Play(table.preselected)))
        elif state.allows(SkipPause):
            self.session.do(SkipPause())

    def _move(self, state: State, line: str) -> None:
        table = state.at_table
        early = table.view if state.allows(Preselect) and not table.my_turn else None
        if early and (card := read_card(line, early)) is not None:
            say(*self.session.do(Preselect(card)))
            return
        if not (table.view and state.allows(MakeMove)):
            if split(line)[0] in MOVE_WORDS or looks_like_cards(line) or line.isdecimal():
                MakeMove.check(state)
            raise not_understood(line)
        move = read_move(line, table.match.names, table.view)
        if move is None:
            how = how_to_type(table.view)
            raise Explained(N_("“{text}” means nothing here. {how}"), text=line[:30], how=how)
        self.session.do(MakeMove(move))


def _prompt(table: TableState) -> Iterator[str]:
    if view := table.view:
        names = table.match.names
        if view.deal.phase in _HAND_MATTERS:
            yield from needed_lines(names, view.deal)
            yield hand_sentence(view)
        question = steps.wanted(names, view), *steps.offers(names, view), how_to_type(view)
        if table.preselected is not None and view.playable:
            yield _("Enter alone plays {card}.").format(card=card_name(table.preselected))
        yield _("Your turn. {question}").format(question=" ".join(question))


def _advice(state: State, table: TableState) -> Iterator[str]:
    """What can be typed about the state of the table. Each line is said when it first holds."""
    names, proposal = table.match.names, state.proposal
    if proposal:
        yield " ".join(proposal_lines(names, proposal))
    if concession := concession_sentence(table):
        yield concession
    if table.autoplay or table.stopped:
        return
    if table.partner_concedes:  # not yes, which may be on its way to another question
        yield _("Type concede to agree, or cancel to play on.")
    if table.seat_offered:
        yield _("{name} offers you a seat. Type yes or no.").format(name=table.seat_offered)
    for person in table.knocking[:1] if state.allows(LetWatch) else ():
        yield _("{name} asks to watch. Type admit or refuse.").format(name=person.name)
    if state.allows(TakeSeatBack):
        yield _("Type back to have your seat again.")
    if state.allows(LeaveBranch):
        yield _("Type go back to return to it.")
    if table.forced:
        yield forced_sentence(table.forced)
    if table.practice:
        yield from practice.practice_advice(table)
        return
    if table.paused:
        yield f"{_(PAUSED)} {_('Type back to go on.')}"
    if proposal and not proposal.accepted:
        yield f"{proposal_progress(names, proposal)} {_('Type yes or no.')}"
    elif proposal:
        yield proposal_progress(names, proposal)
        yield from invitation(state) if state.invites_others else ()
    elif table.finished and state.allows(NextMatch):
        yield _("For other partners, type rematch draw or rematch next.")
        yield _("Type rematch, review, score or quit.")
    elif table.finished:
        yield _("Type review, score or quit.")
    elif table.away or table.idle:
        yield from own_address(state.endpoints) if table.away else ()
        for way in state.replacements if state.allows(ReplaceAbsent) else ():
            bot = _("To go on without them, type replace bot. {outcome}")
            newcomer = _("If they are gone for good, type replace newcomer.")
            yield bot.format(outcome=outcome(way)) if way.kind is ProposalKind.BOT else newcomer
