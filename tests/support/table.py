"""Four seats with real keys and proofs around one log, with no network."""

import random

from ropjarka_protocol.charter import Options, Player, new_charter, with_signatures
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.log import Log
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import HEADER, pack
from ropjarka_protocol.seat import Secrets

NAMES = ("North", "East", "South", "West")


def signers(names=NAMES):
    return [Signer(name.encode()) for name in names]


def signed_charter(rng, options=None, names=NAMES, carry=None):
    keys = signers(names)
    players = [
        Player(signer.key, name, rng.randbytes(16), signer.key)
        for signer, name in zip(keys, names, strict=True)
    ]
    charter = new_charter(players, options or Options(), carry)
    return with_signatures(charter, [charter.signature(signer) for signer in keys])


class Table:
    """`choose(view)` picks the moves; by default at random."""

    def __init__(self, seed=0, deals=None, choose=None, names=NAMES):
        self.rng = random.Random(seed)
        self.choose = choose or (lambda view: self.rng.choice(view.legal_moves()))
        self.items = [signed_charter(self.rng, Options(deals), names)]
        self.log = Log(self.items[0])
        self.secrets = [Secrets(s, self.match, self.rng.randbytes) for s in signers(names)]

    @property
    def match(self):
        return self.log.match

    def at(self, seat):
        return self.secrets[self.match.seating[seat]]

    def view(self, seat):
        return self.at(seat).view(self.match)

    def honest_body(self):
        step, seat = self.match.turn
        if step is not Step.MOVE:
            return self.at(seat).chore(self.match, step)
        return self.at(seat).move(self.match, self.view(seat), self.choose(self.view(seat)))

    def write(self, body, proven=False):
        """The seat on turn signs this body, whatever it is."""
        signed = self.at(self.match.turn.seat).sign(self.match, body)
        self.log.add(signed, proven)
        self.items.append(signed)
        return signed

    def play(self, until=lambda match: False, proven=False):
        """`proven` skips checking the honest proofs, where they are not what is being tested."""
        while self.match.turn and not until(self.match):
            self.write(self.honest_body(), proven)
        return self

    def record(self):
        return HEADER + b"".join(map(pack, self.items))
