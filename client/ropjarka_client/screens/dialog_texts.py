"""What the table's papers say: the draw, a deal's score, the sheet, a trick, help, the result."""

from ropjarka_protocol.match import Match, Scored
from ropjarka_protocol.rules.seats import SEATS, Seat, partner_of, team_of
from ropjarka_protocol.rules.tricks import Trick

from ..i18n import _
from ..words.cards import in_order
from ..words.endings import ending
from ..words.history import new_key_sentence
from ..words.house_rules import why_claim_wins
from ..words.moves import trick_won
from ..words.phrases import Names
from ..words.players import draw_lines, safety_sentence
from ..words.score import sheet_rows
from ..words.steps import explanation
from ..words.terms import terms_in_brief, terms_sentence
from .drawing import canvas
from .drawing.canvas import Span, Text, clip
from .drawing.cards import chip, named_trick
from .drawing.dialog_box import TEXT_WIDTH, Paper
from .drawing.scene import ours_first
from .drawing.score_sheet import sheet_lines, sum_lines

_SHEET_HEADINGS = 3


def centred(text: str, style: str = "") -> list[Text]:
    return canvas.centred(text, TEXT_WIDTH, style)


def spaced(*paragraphs: str) -> tuple[Text, ...]:
    return tuple(line for paragraph in paragraphs for line in ("", paragraph))[1:]


def draw_paper(match: Match, seat: Seat, among_people: bool, new_keys: Names = ()) -> Paper:
    assert match.draw
    *drawn, teams = draw_lines(match)
    lines = centred(teams, "strong")
    if drawn:
        rule = (
            _("The highest card deals first.")
            if match.charter.partners_chosen
            else _("Highest and lowest are partners, and the highest deals first.")
        )
        lines += centred(rule, "quiet")
    else:
        lines += centred(_("The score is kept."))
    if terms_in_brief(match.charter.terms):
        lines += centred(terms_sentence(match.charter.terms))
    if among_people:
        lines += ["", *centred(safety_sentence(match.draw), "accent")]
    lines += [row for name in new_keys for row in centred(new_key_sentence(name), "bad")]
    ours = seat, partner_of(seat)
    cards = tuple((match.draw.cards[s], match.names[s], s in ours) for s in SEATS if drawn)
    return Paper(_("The draw") if drawn else _("The match goes on"), tuple(lines), cards)


def score_paper(scored: Scored, number: int, seat: Seat, watching: bool = False) -> Paper:
    lines = sum_lines(scored, ours_first(seat), TEXT_WIDTH, watching)
    if (claimer := scored.deal.claimer) is not None:
        cards = [span for card in in_order(scored.deal.shown) for span in (Span(" "), chip(card))]
        claims = _("{name} claims the rest:").format(name=clip(scored.names[claimer], 14))
        why = centred(why_claim_wins(scored.deal), "quiet")
        lines[:0] = [Span(claims, "strong"), *cards], *why
    elif scored.deal.tricks:
        trick = scored.deal.tricks[-1]
        cards = [span for card in trick.cards for span in (Span(" "), chip(card))]
        winner = Span(f"  * {clip(scored.names[trick.winner], 20)}", "quiet")
        lines += ["", [Span(f"{_('Ninth trick')} ", "quiet"), *cards, winner]]
    return Paper(_("Deal {number}").format(number=number), tuple(lines))


def sheet_paper(match: Match, seat: Seat) -> Paper:
    lines = sheet_lines(
        match.names, ours_first(seat), sheet_rows(match.sheet), TEXT_WIDTH, blanks=6
    )
    return Paper(_("Score sheet"), tuple(lines), pinned=_SHEET_HEADINGS, from_end=True)


def trick_paper(names: Names, trick: Trick) -> Paper:
    won = tuple(centred(trick_won(names, trick)))
    return Paper(_("Last trick"), won, named_trick(names, trick))


def help_paper(match: Match) -> Paper:
    keys = _(
        "Choose with the key on a card or button, or the arrows, and confirm with Enter. With a"
        " mouse, click twice. The menu, m, has everything else."
    )
    return Paper(_("What happens now"), spaced(*explanation(match), keys))


def result_paper(match: Match, seat: Seat, watching: bool = False) -> Paper:
    winner = match.result.winner if match.result and not watching else None
    won = winner == team_of(seat)
    title = _("The match is over") if winner is None else _("You win!") if won else _("You lose")
    lines = [line for text in ending(match) for line in centred(text, "good" if won else "strong")]
    if won:
        lines[:0] = *centred("*  *  *", "gilt"), ""
    if rows := sheet_rows(match.sheet):
        lines += ["", *sheet_lines(match.names, ours_first(seat), rows[-5:], TEXT_WIDTH)]
    return Paper(title, tuple(lines))
