"""Who may be seated: a sound person, or a bot with a name of its own."""

from collections.abc import Iterable

from ropjarka_protocol.crypto.group import NotInGroup, decode_points
from ropjarka_protocol.players import Player

BOT_NAMES = ("Räven", "Ugglan", "Älgen", "Björnen", "Lodjuret", "Bävern", "Tranan", "Igelkotten")


def bot_name(taken: Iterable[str]) -> str:
    names = set(map(str.casefold, taken))
    return next(name for name in BOT_NAMES if name.casefold() not in names)


def is_person(player: Player) -> bool:
    try:
        return not (player.is_bot or player.level) and bool(decode_points([player.key]))
    except NotInGroup:
        return False
