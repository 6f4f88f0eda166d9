"""The rules in prose: the one source of `ropjarka rules`, docs/rules.md and docs/regler.md."""

import shutil
import textwrap
from typing import NamedTuple

from ropjarka_protocol.rules.house import NAMES

from ..i18n import _
from .house_rules import rule_explanation, rule_name

_WIDEST = 88


class Section(NamedTuple):
    title: str
    paragraphs: list[str]


def title() -> str:
    return _("The rules of Ropjärka")


def sections() -> list[Section]:
    return [
        Section(_("The idea"), _idea()),
        Section(_("The cards"), _cards()),
        Section(_("Partners and the deal"), _seats()),
        Section(_("The auction"), _auction()),
        Section(_("The exchange"), _exchange()),
        Section(_("The tricks"), _tricks()),
        Section(_("Calling trump"), _trumps()),
        Section(_("Claiming the rest"), _claiming()),
        Section(_("The score"), _score()),
        Section(_("Winning"), _winning()),
        Section(_("House rules"), _house_rules()),
    ]


def show_rules(wrapped: bool) -> None:
    """Unwrapped, a paragraph is one line, which suits a screen reader."""
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    print(title())
    for section in sections():
        print(f"\n{section.title}")
        for paragraph in section.paragraphs:
            print(_bullet(paragraph, max(width, 20)) if wrapped else paragraph)


def markdown() -> str:
    parts = [f"# {title()}"]
    for section in sections():
        bullets = "\n".join(_bullet(paragraph, 96) for paragraph in section.paragraphs)
        parts += (
            f"## {section.title}",
            bullets.replace(f"- {_('Ruling:')}", f"- **{_('Ruling:')}**"),
        )
    return "\n\n".join(parts) + "\n"


def _bullet(paragraph: str, width: int) -> str:
    return textwrap.fill(paragraph, width, initial_indent="- ", subsequent_indent="  ")


def _ruling(text: str) -> str:
    return f"{_('Ruling:')} {text}"


def _idea() -> list[str]:
    return [
        _(
            "Four play, two against two. In each deal the teams bid for the right to lead, and"
            " then take tricks for points. A king and queen of one suit score extra and make that"
            " suit trump."
        ),
        _("The first team to reach 1000 points, or to take every trick in three deals, wins."),
        _(
            "Where the traditional rules are silent or can be read in two ways, this program has"
            " had to choose. Each such choice is marked as a ruling."
        ),
    ]


def _cards() -> list[str]:
    return [
        _(
            "There are 36 cards. From high to low: ace, ten, king, queen, jack, 9, 8, 7, 6. Note"
            " the ten."
        ),
        _(
            "An ace is worth 15 points and a ten 10. King, queen and jack are worth 5 each, and"
            " the rest nothing. That makes 160 in all."
        ),
        _(
            "The king and queen of one suit in one hand are a marriage. It is worth 100 in"
            " hearts, 80 in diamonds, 60 in clubs and 40 in spades."
        ),
    ]


def _seats() -> list[str]:
    return [
        _(
            "Everyone draws a card. The highest and the lowest are partners and sit opposite each"
            " other. Between equal ranks, the order is hearts, diamonds, clubs, spades. The"
            " highest deals first."
        ),
        _ruling(
            _(
                "The draw uses the game's own order of ranks, and the second highest sits on the"
                " dealer's left. Everyone gets nine cards. Play and the deal pass clockwise."
            )
        ),
        _ruling(
            _("A table may choose partners instead. The draw then picks only the first dealer.")
        ),
    ]


def _auction() -> list[str]:
    return [
        _("One player bids for each team. The partner keeps silent."),
        _ruling(
            _(
                "The teams choose after seeing their cards. Going clockwise from the dealer's"
                " left, the first of each team says whether they want to bid, and the second"
                " decides."
            )
        ),
        _ruling(
            _(
                "Chat always reaches the whole table. A silent partner cannot write until the"
                " auction ends, unless someone is away."
            )
        ),
        _(
            "A bid is the number of points that the team promises to take, in steps of 5. The"
            " team that did not deal opens. Then the two take turns to bid higher or pass."
        ),
        _ruling(
            _(
                "The opener must bid, but may bid 0. The auction ends at the first pass, or when"
                " the next bidder has no legal bid."
            )
        ),
        _("A team may bid at most its score plus 300: at −180 that is 120, and at 100 it is 400."),
        _ruling(_("No bid goes above 440, which is all that a deal holds.")),
        _("When the scores are equal, the team that did not deal has first right to the limit."),
        _ruling(
            _(
                "So if the dealer's team bids the limit, the other may take it over at the same"
                " amount."
            )
        ),
    ]


def _exchange() -> list[str]:
    return [
        _(
            "The highest bidder gets any four cards from their partner, and then gives any four"
            " of the thirteen back. The other team does not see them."
        ),
        _("The team may then raise its bid, before the first lead."),
        _ruling(_("It is the bidder who raises, only once, and no higher than the team's limit.")),
    ]


def _tricks() -> list[str]:
    return [
        _("The bidder leads to the first trick, and the winner of a trick leads to the next."),
        _(
            "Follow suit if you can. If you cannot, play any card. You never have to trump, or to"
            " beat a card."
        ),
        _ruling(_("You may trump another suit only when you cannot follow it.")),
        _(
            "The highest trump takes the trick. With no trump in it, the highest card of the suit"
            " led does."
        ),
    ]


def _trumps() -> list[str]:
    return [
        _(
            "A deal begins with no trump. Whoever has just won a trick may, before leading,"
            " declare a marriage in their own hand or ask their partner for one."
        ),
        _ruling(
            _("Each trick won allows one of the two, once. The king or queen need not be led.")
        ),
        _(
            "The team scores the marriage, and its suit is trump until another is called. Each"
            " suit can be called once in a deal."
        ),
        _(
            "The bidder may ask only after declaring a marriage of their own. The other three"
            " need not."
        ),
        _ruling(
            _(
                "Once in the deal is enough, but naming a marriage when the partner asks does not"
                " count."
            )
        ),
        _ruling(
            _(
                "The question is for a whole marriage and names no suit. A partner who has one"
                " must name one, and chooses which. You may ask only while your partner has two"
                " cards or more, and some uncalled suit still has both its king and its queen"
                " unplayed."
            )
        ),
    ]


def _claiming() -> list[str]:
    return [
        _(
            "When you are on lead with two cards or more, and are sure of every trick that is"
            " left, you may show your hand and claim the rest. That goes for the first lead too,"
            " and after a call. Nobody has to agree."
        ),
        _(
            "A card is out if it is unplayed and not in your hand. In each suit, your highest"
            " cards must beat every card that is out: as many of yours as there are out, or all of"
            " them if you have fewer. With one heart out, the ace and the 6 will do."
        ),
        _(
            "If a suit is trump, you must also have at least as many trumps as are out, or nothing"
            " but trumps."
        ),
        _(
            "Your team takes the remaining tricks and their points, and they count towards a"
            " Borgo. No more trumps are called, so the game offers the claim only when it cannot"
            " cost your team one."
        ),
    ]


def _score() -> list[str]:
    return [
        _("Each team adds the cards in its tricks and the marriages it called to its score."),
        _(
            "A bidding team that takes less than its bid gets nothing, and loses the bid: from"
            " 590, a missed bid of 180 leaves 410."
        ),
        _(
            "Taking all nine tricks is a Borgo, also called a Roger. Either team can take one,"
            " whether or not the bid is made. The other team loses any score above 0, and then the"
            " bid as well: with a bid of 200, it goes from 200 to −200, or from −100 to −300."
        ),
        _ruling(
            _(
                "A team that suffers a Borgo does not also pay for a missed bid. The team that"
                " took it scores as usual. The score sheet marks the Borgo in the column of the"
                " team that suffered it."
            )
        ),
        _("No score goes below −300."),
        _(
            "Giving the wrong number of cards ends the deal. The team that did it goes to −300,"
            " and the other is credited with a Borgo."
        ),
        _ruling(
            _(
                "A gift counts as picked up once it is sent. The other team's score stays, and"
                " the deal passes on. This program never lets you give the wrong number."
            )
        ),
    ]


def _winning() -> list[str]:
    return [
        _("The first team to 1000 points or three Borgos wins the match."),
        _ruling(
            _(
                "That is judged when a deal ends. If both teams reach 1000 in one deal, the"
                " higher score wins, or the bidding team if they are level."
            )
        ),
        _ruling(
            _(
                "A short match also ends after an agreed number of deals. The higher score then"
                " wins, and level scores are a tie."
            )
        ),
        _ruling(_("Proven cheating forfeits the match, unless it is a gift of the wrong size.")),
        _ruling(_("A team may concede the match.")),
    ]


def _house_rules() -> list[str]:
    names = {name: rule_name(name) for name in NAMES} | {"target": _("Another winning score")}
    return [
        _(
            "Families play differently, so a table can agree on these before it starts. With none"
            " chosen, the game is the one above. The word in brackets is the one for --rule."
        ),
        *(
            f"{names[name]} ({name}): {rule_explanation(name)}{_finer_point(name)}"
            for name in NAMES
        ),
    ]


def _finer_point(name: str) -> str:
    point = {
        "trump_freely": _("To play any other suit, you must still be unable to follow."),
        "many_calls": _("An answer, even a no, ends the calls until the next trick is won."),
        "own_trump_each_ask": _("Two declarations in a row earn only one ask."),
        "bidders_by_turn": _(
            "Their partners are silent from seeing their cards until the auction ends."
        ),
    }.get(name)
    return f" {point}" if point else ""
