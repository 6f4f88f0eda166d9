"""How a charter's log is kept. The referee reads this, and never a version number."""

from msgspec import Struct

from .crypto.shuffle import Shuffled
from .crypto.shuffle_version_1 import ShuffledInVersion1
from .entries import Act, Body, Commit, Concede, Handover, Open, Rekey, Reveal, Shuffle


class Procedure(Struct, frozen=True):
    bodies: object  # the union of those that an entry can carry
    shuffled: type[Shuffled]  # what a shuffle claims, with the check of its proof
    key_shares: bool  # each card key is split, so that a stand-in can take a hand over
    bots_by_rule: bool  # `players.runner` says which laptop runs a bot, and signs for it
    agreement: bool  # votes for a successor, endorsements of a result, a partner's consent


CURRENT = Procedure(Body, Shuffled, key_shares=True, bots_by_rule=True, agreement=True)
VERSION_1 = Procedure(
    Commit | Open | Shuffle | Rekey | Handover | Act | Reveal | Concede,
    ShuffledInVersion1,
    key_shares=False,
    bots_by_rule=False,
    agreement=False,
)
