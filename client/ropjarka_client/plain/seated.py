"""At the table: asking for moves, and doing what is typed."""

from collections.abc import Iterator

from ropjarka_net.status import Proposal, ProposalKind, TableStatus
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Step
from ropjarka_protocol.rules.deal import Phase

from ..i18n import _
from ..session.session import Session
from ..words import company, steps
from ..words.company import own_address
from ..words.moves import advise
from .console import say
from .door import ANSWERS, Door
from .narrator import Narrator, hand_sentence
from .queries import QUERIES
from .stage import Stage, not_understood
from .typed_cards import looks_like_cards
from .typed_moves import how_to_type, read_move
from .vocabulary import MOVE_WORDS, Word, split

_AT_ANY_TIME = {
    *QUERIES,
    *(Word.SAY, Word.REST, Word.BACK, Word.CONCEDE, Word.PUT_AWAY, Word.CANCEL),
    *(Word.HELP, Word.RULES, Word.LANGUAGE, Word.LEVEL, Word.LEAVE, Word.QUIT),
}
_HAND_MATTERS = Phase.GIVE, Phase.GIVE_BACK, Phase.PLAY


class Seated(Stage):
    def __init__(self, session: Session) -> None:
        self._session, self._door = session, Door(session)
        self.narrator = Narrator(self._status)
        self._prompted: bytes | None = None  # at which head; empty to ask again
        self._advised: list[str] = []
        self._confirming = False  # a concession

    @property
    def asking(self) -> bool:
        status, proposal = self._status, self._proposal
        if self._session.choices.autoplay:
            return False
        if proposal:
            return not proposal.accepted or bool(self._door.knocking)
        return self._confirming or self._to_move(status) or self._is_over(status)

    def ready_for(self, word: Word | None, rest: str) -> bool:
        """A move waits for its turn. Other lines wait only while our own computer is at work, so
        that a script against bots always sees the same moment."""
        status, turn = self._status, self._status.match.turn
        if self.asking or (word is Word.REPLACE and status.away):
            return True
        held_up = company.troubles(status) or status.seat in status.resting or self._proposal
        theirs = turn is not None and turn.step is Step.MOVE and turn.seat in self._remote_seats
        # Leaving now would drop a concession that is waiting for our turn.
        theirs = theirs and not (status.conceding and word in (Word.QUIT, Word.LEAVE))
        return word in _AT_ANY_TIME and bool(held_up or theirs)

    def news(self) -> Iterator[str]:
        status, proposal = self._status, self._proposal
        yield from self.narrator.news(status)
        told, self._advised = self._advised, list(self._advice(status, proposal))
        yield from (line for line in self._advised if line not in told)
        yield from self._door.news()
        if self._session.choices.autoplay:
            self._session.agree_unattended()
        elif self._confirming:
            return  # a second question now would make one yes answer both
        elif self._to_move(status) and self._prompted != status.match.head:
            if self._prompted is None:
                yield _("At any time, type ? to have the step explained, or help for the words.")
            self._prompted = status.match.head
            yield from self._prompt(status)

    def help(self) -> list[str]:
        return [
            _("A card: 10h, H10, ♥10 or ten of hearts. A bid: 120 or pass."),
            _("Before you lead: raise 150, declare hearts, or ask."),
            _("?: explain this step. hint: suggest a move, when you play against bots."),
            _("hand: your cards. table: trump, bid and trick. last: the last trick."),
            _("score: the score sheet. review: the last deal, with all hands open."),
            _("who: who is here or away. say TEXT: talk to the table."),
            _("rest: let a bot play for you. back: take over again."),
            _("replace bot, replace newcomer: go on without someone who is away."),
            _("concede: give up the match. rematch: play again. cancel: take either back."),
            _("leave: go to the lobby. put away: leave, and stop offering this match."),
        ]

    async def obey(self, line: str) -> None:
        session, status = self._session, self._status
        if self._confirming:
            self._confirm(split(line) == (Word.YES, ""))
            return
        match split(line):
            case word, "" if word in QUERIES:
                say(*QUERIES[word](status))
            case word, name if word in ANSWERS and self._door.knocking:
                self._door.answer(word, name)
            case Word.YES | Word.NO as word, "" if self._proposal and not self._proposal.accepted:
                session.answer(word is Word.YES)
            case Word.SAY, text:
                session.table.say(text)
            case Word.HINT, "":
                hint = await session.hint()
                say(f"{advise(status.match.names, status.seat, hint.move)} {_(hint.reason)}")
            case Word.REST | Word.BACK as word, "":
                session.table.rest(word is Word.REST)
                self._prompted = b""
            case Word.CONCEDE, "":
                if status.match.result:
                    raise Explained(N_("The match is over."))
                self._confirming = True
                say(_("Your team would lose the match. Concede? Type yes or no."))
            case Word.CANCEL, "":
                self._cancel(status)
            case Word.REPLACE, who:
                self._replace(split(who)[0])
            case Word.REMATCH, "":
                self._rematch(status)
            case Word.LEAVE | Word.PUT_AWAY as word, "":
                await self._leave(status, put_away=word is Word.PUT_AWAY)
            case _:
                self._move(line, status)

    @property
    def _status(self) -> TableStatus:
        return self._session.table.status()

    @property
    def _proposal(self) -> Proposal | None:
        proposals = self._session.engine.proposals
        return proposals.proposal() if proposals else None

    @property
    def _remote_seats(self) -> frozenset[int]:
        table = self._session.table
        return table.seats_run_by(set(table.others))

    def _to_move(self, status: TableStatus) -> bool:
        return status.my_turn and status.seat not in status.resting and not status.conceding

    def _is_over(self, status: TableStatus) -> bool:
        """The hands are opened too, unless someone has left."""
        match = status.match
        return match.result is not None and (match.turn is None or bool(status.away))

    def _prompt(self, status: TableStatus) -> Iterator[str]:
        if view := status.view:
            names = status.match.names
            if view.deal.phase in _HAND_MATTERS:
                yield hand_sentence(view)
            question = steps.wanted(names, view), *steps.offers(names, view), how_to_type(view)
            yield _("Your turn. {question}").format(question=" ".join(question))

    def _advice(self, status: TableStatus, proposal: Proposal | None) -> Iterator[str]:
        """What can be typed about the state of the table. Each line is said when it first holds."""
        names = status.match.names
        if proposal:
            yield company.proposal_sentence(names, proposal)
        if self._session.choices.autoplay or status.stopped:
            return
        if proposal and not proposal.accepted:
            yield f"{company.proposal_progress(names, proposal)} {_('Type yes or no.')}"
        elif proposal:
            if proposal.waiting_for or proposal.kind is ProposalKind.NEWCOMER:
                yield company.proposal_progress(names, proposal)
            if proposal.kind is ProposalKind.NEWCOMER and proposal.by == status.seat:
                yield from () if proposal.waiting_for else self._door.invitation()
        elif self._is_over(status):
            yield (
                _("Type review, score or quit.")
                if status.away
                else _("Type rematch, review, score or quit.")
            )
        elif status.away:
            yield from own_address(self._session.status().endpoints)
            yield _("If they are gone for good, type replace bot or replace newcomer.")

    def _move(self, line: str, status: TableStatus) -> None:
        view = status.view
        if not (view and status.my_turn):
            if not (split(line)[0] in MOVE_WORDS or looks_like_cards(line) or line.isdecimal()):
                raise not_understood(line)
            raise Explained(N_("It is not your turn. {now}"), now=steps.now(status))
        move = read_move(line, status.match.names, view)
        if move is None:
            raise Explained(
                N_("“{text}” means nothing here. {how}"), text=line[:30], how=how_to_type(view)
            )
        self._session.table.play(move)

    def _confirm(self, conceding: bool) -> None:
        self._confirming, self._prompted = False, b""
        self._session.table.concede(conceding)
        say(company.conceding_sentence() if conceding else _("You play on."))

    def _cancel(self, status: TableStatus) -> None:
        if status.conceding:
            self._confirm(False)
        elif self._proposal:
            self._session.answer(False)
            say(_("You have withdrawn."))
        else:
            raise Explained(N_("There is nothing to cancel."))

    def _replace(self, who: Word | None) -> None:
        if who not in (Word.BOT, Word.BOTS, Word.NEWCOMER):
            raise Explained(N_("Type replace bot or replace newcomer."))
        self._session.propose(ProposalKind.NEWCOMER if who is Word.NEWCOMER else ProposalKind.BOT)

    def _rematch(self, status: TableStatus) -> None:
        if status.match.result is None:
            raise Explained(N_("The match is not finished."))
        if self._proposal:
            self._session.answer(True)
        else:
            self._session.propose(ProposalKind.REMATCH)

    async def _leave(self, status: TableStatus, put_away: bool) -> None:
        if status.conceding:
            say(company.not_conceded_sentence())
        if status.match.result:
            await self._session.part()
        elif put_away:
            self._session.table.put_away()
            say(_("The match is put away. Its record stays."))
        self._session.leave()
