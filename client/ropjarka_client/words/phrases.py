"""The small parts that sentences are made of."""

from collections.abc import Iterable, Sequence

from ropjarka_protocol.rules.seats import Seat, Team, partner_of

from ..i18n import _, ngettext

Names = Sequence[str]


def number(points: int) -> str:
    """With a real minus sign."""
    return str(points).replace("-", "−")


def all_of(words: Iterable[str]) -> str:
    *first, last = words
    return _("{some} and {last}").format(some=", ".join(first), last=last) if first else last


def one_of(words: Iterable[str]) -> str:
    *first, last = words
    return _("{some} or {last}").format(some=", ".join(first), last=last) if first else last


def named(names: Names, seats: Iterable[Seat]) -> str:
    return all_of(names[seat] for seat in sorted(seats))


def team_name(names: Names, team: Team) -> str:
    return named(names, (team, partner_of(team)))


def deal_count(count: int) -> str:
    return ngettext("{count} deal", "{count} deals", count).format(count=count)


def trick_count(count: int) -> str:
    return ngettext("{count} trick", "{count} tricks", count).format(count=count)


def borgo_count(count: int) -> str:
    return ngettext("{count} Borgo", "{count} Borgos", count).format(count=count)


def speed_name(speed: str) -> str:
    """One text for all three, since Swedish bends a speed's "normal" and not a level's."""
    slow, normal, fast = _("slow normal fast").split()
    return {"slow": slow, "fast": fast}.get(speed, normal)


def level_name(level: str) -> str:
    """Another program's bot may have a level that we do not know."""
    return {"easy": _("easy"), "normal": _("normal"), "strong": _("strong")}.get(level, level)
