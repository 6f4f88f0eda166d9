"""Four seats with real keys and proofs around one log, with no network."""

import random

from ropjarka_protocol.charter import new_charter, with_signatures
from ropjarka_protocol.consent import concession_consent, endorsement, must_consent
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.entries import Concede, ConcedeJointly
from ropjarka_protocol.log import Log
from ropjarka_protocol.match import Step
from ropjarka_protocol.players import Player, new_bot
from ropjarka_protocol.record import HEADER, pack
from ropjarka_protocol.seat import Secrets
from ropjarka_protocol.succession import Change, successor
from ropjarka_protocol.terms import Terms

NAMES = ("North", "East", "South", "West")


def signers(names=NAMES):
    return [Signer(name.encode()) for name in names]


def player(name, rng):
    """A name that ends in "bot" is a bot's. A person's seed is the name."""
    if name.endswith("bot"):
        return new_bot(name, "easy", rng.randbytes(16))
    key = Signer(name.encode()).key
    return Player(key, name, rng.randbytes(16), key)


def signed_by_people(charter, without=()):
    """`without` holds the places of those who do not sign."""
    people = [p for n, p in enumerate(charter.players) if not (p.is_bot or n in without)]
    signatures = {p.key: charter.signature(Signer(p.name.encode())) for p in people}
    return with_signatures(charter, signatures)


def signed_charter(rng, terms=None, names=NAMES, partners_chosen=False):
    players = [player(name, rng) for name in names]
    return signed_by_people(new_charter(players, terms or Terms(), partners_chosen))


class Table:
    """`choose(view)` picks the moves; by default at random."""

    def __init__(
        self, seed=0, deals=None, choose=None, names=NAMES, terms=None, partners_chosen=False
    ):
        self.rng = random.Random(seed)
        self.choose = choose or (lambda view: self.rng.choice(view.legal_moves()))
        self.log = Log(signed_charter(self.rng, terms or Terms(deals), names, partners_chosen))
        self._secrets = {}

    @property
    def match(self):
        return self.log.match

    @property
    def items(self):
        return self.log.items

    def laptop(self, seat):
        """The signer of the laptop that runs this seat."""
        key = self.match.players[seat].run_by
        return Signer(self.match.holders[self.match.seat_of(key)].name.encode())

    def at(self, seat):
        match = self.match
        which = match.players[seat].run_by, match.seating[seat]
        if which not in self._secrets:
            self._secrets[which] = Secrets(self.laptop(seat), which[1])
        return self._secrets[which]

    def view(self, seat):
        return self.at(seat).view(self.match)

    def honest_body(self):
        step, seat = self.match.turn
        if step is not Step.MOVE:
            return self.at(seat).chore(self.match, step)
        return self.at(seat).move(self.match, self.view(seat), self.choose(self.view(seat)))

    def concession(self):
        """The body with which the seat on turn concedes, with its partner's consent if needed."""
        match = self.match
        partner = must_consent(match, match.players[match.turn.seat].run_by)
        if partner is None:
            return Concede()
        return ConcedeJointly(concession_consent(self.laptop(partner), match, partner))

    def write(self, body, proven=False):
        """The seat on turn signs this body, whatever it is."""
        signed = self.at(self.match.turn.seat).sign(self.match, body)
        self.log.add(signed, proven)
        return signed

    def play(self, until=lambda match: False, proven=False):
        """`proven` skips checking the honest proofs, where they are not what is being tested."""
        while self.match.turn and not until(self.match):
            self.write(self.honest_body(), proven)
        return self

    def endorse(self, *seats):
        """By default, every laptop that runs a seat."""
        match = self.match
        for seat in seats or map(match.seat_of, match.present):
            self.log.add(endorsement(Signer(match.holders[seat].name.encode()), match))
        return self

    def successor(self, away=(), newcomers=None, branch=False, round=None, unsigned=()):
        """Signed by all who are neither away nor `unsigned`. `newcomers` are names by seat."""
        new = tuple((seat, player(name, self.rng)) for seat, name in (newcomers or {}).items())
        change = Change(frozenset(away), new, "easy" if away or new else "", branch)
        round = 0 if branch else round or self.match.charter.round + 1
        return signed_by_people(successor(self.match, change, round), {*away, *unsigned})

    def go_on(self, **change):
        self.log.add(self.successor(**change), branching=True)
        return self

    def record(self):
        return HEADER + b"".join(map(pack, self.items))
