"""Practice: playing on from a review, the same cards again, taking a move back, and the guide."""

from msgspec.structs import replace

from ropjarka_net.forming.people import BOT_NAMES
from ropjarka_net.storage.notes import mark_taken_back
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.match import Match, Step
from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.seats import SEATS, Seat
from ropjarka_protocol.terms import Terms

from ...bots import LEVELS
from ...i18n import _
from .. import guided_deal
from ..backend import Backend
from ..practice import Practice, Setting
from ..state import PracticeKind, Stage, State
from ..taking_back import before_last_choice, opened_by
from . import Action, Reply, require
from .review import OnDealInView, in_view

_NOTHING_TO_TAKE_BACK = N_("You have no move to take back.")


class PlayOnFrom(OnDealInView):
    """Against bots, to the end of the deal."""

    move: int | None = None  # the first that is played anew; by default, where the review stands
    seat: Seat | None = None  # by default, the one that the review is seen from

    def run(self, backend: Backend) -> None:
        review = in_view(backend.state())
        opened, move = review.scored.opened, review.place if self.move is None else self.move
        if opened is None:
            raise Explained(review.unopened)
        require(move < len(opened.moves), N_("The deal is over here. Step back first."))
        seat, now = review.seat if self.seat is None else self.seat, backend.practice
        setting = Setting(
            PracticeKind.DEAL,
            seat,
            review.scored.names,
            _levels(backend, review.match),
            review.match.charter.terms,
            review.scored,
            return_to=(now, backend.review and replace(review, coached=False)),
        )
        if now and now.setting.kind is PracticeKind.DEAL:  # one try after another is one practice
            same_cards = review.deal == len(now.match.sheet) - now.over
            original = now.setting.original if same_cards else review.scored
            setting = replace(setting, original=original, return_to=now.setting.return_to)
        so_far = replace(opened, moves=opened.moves[:move])
        backend.practice = Practice(setting, review.match.sheet[: review.deal], so_far)
        backend.review = backend.preselected = None


class TakeBack(Action):
    """Our last choice, and all that followed it. A signed match goes on in an unsigned copy."""

    @staticmethod
    def check(state: State) -> None:
        table = state.at_table
        match, kind = table.match, table.practice and table.practice.kind
        alone = len(match.laptops) == 1 and not (match.is_branch or table.watching)
        require(alone, N_("A move can be taken back only when you play alone with bots."))
        require(not (kind is PracticeKind.GUIDE or table.autoplay), N_("That is not possible now."))
        require(kind or table.playing, N_("The match is over."))
        moved = match.deal and any(seat == table.seat for seat, _move in match.deal.history)
        earlier = match.sheet and not (kind is PracticeKind.DEAL and table.playing)
        require(moved or earlier, _NOTHING_TO_TAKE_BACK)

    def warning(self, state: State) -> str:
        if state.at_table.practice:
            return ""
        return _(
            "The match then goes on as practice: it no longer counts, and what you play from here"
            " is not saved."
        )

    def run(self, backend: Backend) -> Reply:
        table, practice = backend.shown_table, backend.practice
        match, so_far = table.match, _deal_in_play(backend)
        sheet, earlier = match.sheet, so_far and before_last_choice(so_far, table.seat)
        one_deal = practice and practice.setting.kind is PracticeKind.DEAL and not practice.over
        if not earlier and not one_deal and sheet and (finished := sheet[-1].opened):
            sheet, earlier = sheet[:-1], before_last_choice(finished, table.seat)
        if not earlier:
            raise Explained(_NOTHING_TO_TAKE_BACK)
        setting = practice.setting if practice else _give_up_record(backend)
        backend.practice, backend.review = Practice(setting, sheet, earlier), None
        backend.preselected = None  # or the card that was regretted would be chosen again
        return [_("The move is taken back.")]


class StartGuide(Action):
    @staticmethod
    def check(state: State) -> None:
        table = state.table
        alone = table and table.alone and not (table.practice or table.autoplay)
        require(state.stage is Stage.LOBBY or alone, N_("That is not possible now."))

    def run(self, backend: Backend) -> None:
        backend.stop_searching()
        names = [name for name in BOT_NAMES if name != backend.name][:3]
        names.insert(guided_deal.SEAT, backend.name)
        setting = Setting(
            PracticeKind.GUIDE, guided_deal.SEAT, tuple(names), ("easy",) * 4, Terms()
        )
        backend.practice, backend.first_start = Practice(setting, (), guided_deal.CARDS), False


class EndPractice(Action):
    """Back to where it began."""

    @staticmethod
    def check(state: State) -> None:
        require(state.at_table.practice, N_("That is not possible now."))

    def warning(self, state: State) -> str:
        practice = state.at_table.practice
        under_way = practice and practice.kind is PracticeKind.MATCH and not practice.over
        return _("Practice is not saved.") if under_way else ""

    def run(self, backend: Backend) -> Reply:
        assert backend.practice
        backend.practice, backend.review = backend.practice.setting.return_to
        replaying = backend.command_line.command == "replay"
        if backend.engine.stage is Stage.LOBBY and not (backend.practice or replaying):
            backend.on_command = False
            backend.look_around()
        return [_("The practice is over.")]


def _levels(backend: Backend, match: Match) -> tuple[str, ...]:
    """A bot keeps its level, and a person's seat gets the level of new bots."""
    return tuple(p.level if p.level in LEVELS else backend.settings.level for p in match.players)


def _deal_in_play(backend: Backend) -> Opened | None:
    if practice := backend.practice:
        return None if practice.over else practice.so_far
    match = backend.table.match
    if match.deal is None or match.deal.outcome:
        return None
    views = [view for seat in SEATS if (view := backend.table.view_of(seat))]
    choosing = match.turn is not None and match.turn.step is Step.MOVE  # no gift is on its way
    require(choosing and len(views) == len(SEATS), N_("That is not possible now."))
    return opened_by(views)


def _give_up_record(backend: Backend) -> Setting:
    """The record stays as it is, with a note that keeps it out of the results."""
    table = backend.table
    match, record = table.match, table.replica.file.path
    setting = Setting(
        PracticeKind.MATCH, table.seat, match.names, _levels(backend, match), match.charter.terms
    )
    backend.engine.leave()
    backend.on_command = False
    mark_taken_back(record)
    return setting
