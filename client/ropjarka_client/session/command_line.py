"""What the command line asked for. It holds for this run only."""

from pathlib import Path

from msgspec import Struct

from ropjarka_protocol.rules.house import HouseRules


class CommandLine(Struct, frozen=True):
    """Each option is a field of its name."""

    command: str = "lobby"
    argument: str | None = None
    table: str | None = None
    bots: int = 0
    admit_all: bool = False
    choose_partners: bool = False
    deals: int | None = None
    rule: HouseRules | None = None  # all that were given
    name: str | None = None
    level: str | None = None
    autoplay: str | None = None
    pace: float | None = None
    port: int | None = None
    json: bool = False
    plain: bool = False
    lang: str | None = None
    version: bool = False
    help: bool = False
    record: Path | None = None  # the match that `resume` was found to mean
