"""At the table: asking for moves, and doing what is typed."""

from collections.abc import Iterator

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.deal import Phase

from ..i18n import _
from ..session.actions.leaving import Leave, PutAway
from ..session.actions.proposals import AnswerProposal, Rematch, ReplaceAbsent, Withdraw
from ..session.actions.review import CloseReview, OpenReview
from ..session.actions.table import AskHint, Concede, MakeMove, PlayOn, Say, TakeBreak
from ..session.session import Session
from ..session.state import ProposalKind, State, TableState
from ..words import players, steps
from ..words.moves import advise
from .admission import ANSWERS, invitation
from .console import say
from .narrator import Narrator, hand_sentence
from .page import Command, Page, Typed, not_understood
from .queries import QUERIES
from .replay import rest_of
from .typed_cards import looks_like_cards
from .typed_moves import how_to_type, read_move
from .vocabulary import MOVE_WORDS, Word, split

# In a pipe, these wait until the table asks for something.
_ANSWERING = {*MOVE_WORDS, None, Word.HINT, Word.REMATCH, Word.REPLACE, Word.ADMIT, Word.REFUSE}
_HAND_MATTERS = Phase.GIVE, Phase.GIVE_BACK, Phase.PLAY


def _replacement(typed: Typed) -> ReplaceAbsent:
    who = split(typed.rest)[0]
    if who not in (Word.BOT, Word.BOTS, Word.NEWCOMER):
        raise Explained(N_("Type replace bot or replace newcomer."))
    return ReplaceAbsent(ProposalKind.NEWCOMER if who is Word.NEWCOMER else ProposalKind.BOT)


class TablePage(Page):
    commands = (
        *ANSWERS,
        Command(Word.YES, AnswerProposal(True)),
        Command(Word.NO, AnswerProposal(False)),
        Command(Word.HINT, AskHint(), N_("hint: suggest a move.")),
        Command(Word.REVIEW, OpenReview(), N_("review: the last deal, with all hands open.")),
        Command(Word.SAY, Say, N_("say TEXT: talk to the table."), lambda typed: Say(typed.rest)),
        Command(
            Word.REST, TakeBreak(True), N_("rest: let a bot play for you. back: take over again.")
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
        Command(Word.REMATCH, Rematch(), N_("rematch: play again.")),
        Command(Word.CANCEL, PlayOn(), N_("cancel: do not concede after all.")),
        Command(Word.CANCEL, Withdraw(), N_("cancel: withdraw from the proposal.")),
        Command(Word.LEAVE, Leave(), N_("leave: go to the lobby.")),
        Command(Word.PUT_AWAY, PutAway(), N_("put away: leave, and stop offering this match.")),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.narrator = Narrator(session.state().at_table)
        self._prompted: bytes | None = None  # at which head; empty to ask again
        self._advised: list[str] = []
        self._hint: object = None  # the last that was told

    def asking(self, state: State) -> bool:
        table = state.at_table
        if table.autoplay:
            return False
        if state.proposal:
            return not state.proposal.accepted or bool(state.knocking)
        return bool(self.confirming) or table.move_wanted or table.finished

    def ready_for(self, state: State, word: Word | None, rest: str) -> bool:
        """A move waits for its turn. Other lines wait only while our own computer is at work, so
        that a script against bots always sees the same moment."""
        table = state.at_table
        if self.asking(state) or (word is Word.REPLACE and table.away):
            return True
        held_up = players.troubles(table) or table.on_break or state.proposal
        # Leaving now would drop a concession that is waiting for our turn.
        drops = table.conceding and word in (Word.QUIT, Word.LEAVE, Word.PUT_AWAY)
        return word not in _ANSWERING and bool(held_up or (table.waits_for_others and not drops))

    def news(self, state: State) -> Iterator[str]:
        table = state.at_table
        yield from self.narrator.news(table)
        told, self._advised = self._advised, list(_advice(state, table))
        yield from (line for line in self._advised if line not in told)
        yield from self.knock_news(state)
        if table.hint and table.hint is not self._hint:
            yield f"{advise(table.match.names, table.seat, table.hint.move)} {_(table.hint.reason)}"
        self._hint = table.hint
        if self.confirming or not table.move_wanted:  # or one yes would answer two questions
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
        elif review := self.session.state().review:  # here it is read out whole
            say(*rest_of(review))
            self.session.do(CloseReview())

    def _move(self, state: State, line: str) -> None:
        table = state.at_table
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
            yield hand_sentence(view)
        question = steps.wanted(names, view), *steps.offers(names, view), how_to_type(view)
        yield _("Your turn. {question}").format(question=" ".join(question))


def _advice(state: State, table: TableState) -> Iterator[str]:
    """What can be typed about the state of the table. Each line is said when it first holds."""
    names, proposal = table.match.names, state.proposal
    if proposal:
        yield players.proposal_sentence(names, proposal)
    if table.autoplay or table.stopped:
        return
    if proposal and not proposal.accepted:
        yield f"{players.proposal_progress(names, proposal)} {_('Type yes or no.')}"
    elif proposal:
        if proposal.waiting_for or proposal.kind is ProposalKind.NEWCOMER:
            yield players.proposal_progress(names, proposal)
        if state.invites_others and not proposal.waiting_for:
            yield from invitation(state)
    elif table.finished and state.allows(Rematch):
        yield _("Type rematch, review, score or quit.")
    elif table.finished:
        yield _("Type review, score or quit.")
    elif state.allows(ReplaceAbsent):
        yield from players.own_address(state.endpoints)
        yield _("If they are gone for good, type replace bot or replace newcomer.")
