"""What the command line asked for, and how every interface begins it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .session import Session


@dataclass(frozen=True, slots=True)
class Start:
    command: Literal["lobby", "solo", "host", "join", "resume"] = "lobby"
    target: str | None = None  # join: a table's name or an address; None is the only one nearby
    record: Path | None = None  # resume: an unfinished match
    table: str | None = None  # host: the table's name
    bots: int = 0
    deals: int | None = None
    admit_all: bool = False
    choose_partners: bool = False


def begin(session: Session, start: Start) -> None:
    """Raises `Explained`. `join` only goes online here: `finding` has the rest, which waits."""
    if start.record:
        session.resume(start.record)
    elif start.command == "solo":
        session.solo(start.deals)
    elif start.command == "host":
        opener = session.host(start.table, start.bots, start.deals)
        opener.admit_all = start.admit_all
        opener.choose_partners(start.choose_partners)
        if session.choices.autoplay:  # nobody is there to say when
            opener.start()
    else:
        session.look_around()
