"""What a player chooses once: `settings.json` in the data folder. Reading it needs no lock."""

import getpass
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import force_setattr

from ropjarka_net.storage.home import Home, Stored, load, save
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.rules.house import named_rules
from ropjarka_protocol.text import NAME_LENGTH, clean

from ..bots import DEFAULT_LEVEL
from ..i18n import _
from ..typed_values import read_language, read_level, read_speed
from ..words.errors import explain

FILE = "settings.json"


class Settings(Stored, frozen=True, forbid_unknown_fields=True):  # type: ignore[misc]
    name: str | None = None  # None until the player has given one
    language: str | None = None  # None follows the system
    four_colours: bool = False
    level: str = DEFAULT_LEVEL
    rules: Mapping[str, object] = {}  # the house rules that are chosen, by name
    speed: str = "normal"
    one_key: bool = False  # on the full screen, a move's key makes it without Enter

    def __post_init__(self) -> None:
        """People edit the file, so it takes what the command line takes."""
        try:
            level = read_level("level", self.level)
            language = read_language("language", self.language) if self.language else None
            speed = read_speed("speed", self.speed)
            rules = named_rules(self.rules).chosen()
        except Explained as refusal:  # `load` names the file only for a `ValueError`
            raise ValueError(explain(refusal).removesuffix(".")) from None
        name = clean(self.name or "")
        if len(name) > NAME_LENGTH:
            line = _("name holds at most {longest} characters")
            raise ValueError(line.format(longest=NAME_LENGTH))
        tidied = {"level": level, "language": language, "name": name or None, "rules": rules}
        for field, value in (tidied | {"speed": speed}).items():
            force_setattr(self, field, value)


def load_settings(home: Home) -> Settings:
    """Raises `Explained` if the file is there but cannot be read."""
    return load(home.path / FILE, Settings) or Settings()


def save_settings(home: Home, settings: Settings) -> None:
    save(home.path / FILE, settings)


def suggested_name() -> str:
    """For a player who has given none: the account's."""
    with suppress(OSError, KeyError, ImportError):
        if account := clean(getpass.getuser()).capitalize()[:NAME_LENGTH]:
            return account
    return _("Player")
