"""Before the first card: the lobby, and a table that is being filled."""

from collections.abc import Sequence

from ropjarka_protocol.rules.cards import ACE, HEARTS, JACK, KING, QUEEN, SUITS, TEN, card_of

from ...i18n import _
from ...session.state import Gathering, Person
from ...words.phrases import level_name
from .canvas import Area, Span, wrap
from .cards import LARGE, SMALL, backs, face
from .felt import plate
from .widgets import Button, button_list

_LOGO = (
    "                ▄  ▄ ▄     ▄        ",
    "█▀▀▄            ▄  ▄▄      █     ▄▄ ",
    "█▄▄▀ ▄▀▀▄ █▀▀▄  █  ▄▄█ █▄▀ █▄▀   ▄▄█",
    "█  █ ▀▄▄▀ █▄▄▀  █ ▀▄▄█ █   █ ▀▄ ▀▄▄█",
    "          █    ▄▀",
)
_FAN = tuple(
    card_of(suit, rank)
    for suit, rank in zip(
        (*SUITS[:0:-1], HEARTS, HEARTS), (ACE, TEN, JACK, KING, QUEEN), strict=True
    )
)
_WIDTH = 76


def lobby(screen: Area, buttons: Sequence[Button], remarks: Sequence[str]) -> None:
    size = LARGE if screen.width >= 110 and screen.height >= 36 else SMALL
    band = screen.part(0, 0, height=size.height + (3 if size == SMALL else 8)).filled("felt")
    step = size.width - 1
    art = band.middle(len(_LOGO[0]) + 4 + len(_FAN) * step + 1, size.height + 1)
    words = art.part(0, (art.height - len(_LOGO) - 1) // 2, len(_LOGO[0]))
    for y, row in enumerate(_LOGO):
        words.put(0, y, row, "accent")
    words.centre(len(_LOGO), _("Four laptops and no server"), "quiet")
    for place, card in enumerate(_FAN):
        face(
            art.part(words.width + 4 + place * step, int(place < 3)),
            card,
            size,
            whole=card == _FAN[-1],
        )
    below = screen.part(0, band.height + 1, height=screen.height - band.height - 3)
    _choices(below.middle(_WIDTH, below.height), buttons, remarks)


def gathering_table(
    screen: Area, gathering: Gathering, buttons: Sequence[Button], remarks: Sequence[str]
) -> None:
    height = 9 if screen.height < 36 else 17
    band = screen.part(0, 1, height=height).filled("felt")
    ring = band.middle(_WIDTH, min(height, 13))
    ring.middle(24, ring.height - 4).frame(style="rule")
    backs(ring.middle(20, 3), 4)
    middle, last = ring.height // 2, ring.height - 2
    spots = ring.part(0, last), ring.part(0, middle, 25), ring.part(0, 0), ring.part(51, middle)
    mine = next((n for n, person in enumerate(gathering.seats) if person and person.is_me), 0)
    for place, spot in enumerate(spots):
        _chair(spot, gathering.seats[(mine + place) % 4], gathering.partners_chosen and place == 2)
    below = screen.part(0, height + 2, height=screen.height - height - 4)
    _choices(below.middle(_WIDTH, below.height), buttons, remarks)


def _chair(spot: Area, person: Person | None, partner: bool) -> None:
    tags = [_("partner")] if partner else []
    if person and person.level is not None:
        tags += _("bot"), level_name(person.level)
    elif person and person.is_me:
        tags.append(_("you"))
    free = [Span(f"( {_('free seat')} )", "quiet")]
    spot.centre(0, plate(person.name, False, spot.width) if person else free)
    spot.centre(1, ", ".join(tags), "quiet")


def _choices(area: Area, buttons: Sequence[Button], remarks: Sequence[str]) -> None:
    lines = [line for remark in remarks for line in wrap(remark, area.width)]
    button_list(area.part(0, 0, height=area.height - len(lines)), buttons)
    for y, line in enumerate(lines, area.height - len(lines)):
        area.centre(y, line, "quiet")
