"""Signed notes among a match's laptops: who is here, what they hold, and when we may write.

Our files may be an old copy, or we may have slept while another copy played. So after a start, and
after losing touch with everyone, we write nothing until each of the others has signed its head
over a fresh challenge of ours, and our log holds all those heads.
"""

import math
from collections import deque
from dataclasses import dataclass, field

from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.gossip import (
    MOST_ADDRESSES,
    MOST_REFUSALS,
    Chat,
    Gossip,
    Head,
    Note,
    Stance,
)

from ..environment import SILENCE, Environment
from .missing_items import have_of
from .replica import Replica

_SESSIONS_REMEMBERED = 8


@dataclass(slots=True)
class _Other:
    met: float  # when it, or we, came to this table
    challenge: bytes | None = None
    head: Head | None = None  # the latest that answered our challenge
    session: bytes = b""  # of that head
    heard: float = -math.inf
    bye: float = -math.inf  # when it last said that our key had called from another program
    counts: dict[bytes, dict[str, int]] = field(default_factory=dict)  # by session, then by kind


class Heartbeats:
    def __init__(self, env: Environment, replica: Replica) -> None:
        self._env, self._replica = env, replica
        self._laptops: tuple[bytes, ...] = ()
        self._known: dict[bytes, _Other] = {}
        self._session, self._count = env.entropy(16), 0
        self._challenge = env.entropy(16)
        self._answered: set[bytes] = set()  # whose answer our log has caught up with
        self._fingerprint: tuple[object, bytes] = None, b""  # of which state
        self.refused: deque[bytes] = deque(maxlen=MOST_REFUSALS)  # the ids that we said no to
        self.due = True  # our head has news that should not wait for the next heartbeat

    @property
    def _others(self) -> dict[bytes, _Other]:
        laptops = self._replica.match.laptops
        if laptops != self._laptops:
            self._laptops, known, now = laptops, self._known, self._env.clock()
            self._known = {k: known.get(k) or _Other(now) for k in laptops if k != self._env.key}
        return self._known

    @property
    def heads(self) -> dict[bytes, Head]:
        """The latest of each, however old."""
        return {key: other.head for key, other in self._others.items() if other.head}

    @property
    def stances(self) -> dict[bytes, Stance]:
        """Of those whom we hear."""
        now = self._env.clock()
        return {
            key: other.head.stance
            for key, other in self._others.items()
            if other.head and abs(now - other.heard) <= SILENCE
        }

    @property
    def unheard(self) -> set[bytes]:
        return self._others.keys() - self.stances.keys()

    @property
    def away(self) -> set[bytes]:
        """As `unheard`, but everyone gets a moment to turn up."""
        now = self._env.clock()
        return {
            key
            for key, other in self._others.items()
            if abs(now - other.heard) > SILENCE and abs(now - other.met) > SILENCE
        }

    @property
    def disagreeing(self) -> set[bytes]:
        """Those who play, hold our very log, and make something else of it."""
        match = self._replica.match
        level = {k: h.state for k, h in self.heads.items() if h.have.head == match.head and h.state}
        if not level:
            return set()
        state = self._state()
        return {k for k, theirs in level.items() if state and theirs != state} & {*match.present}

    def level(self, key: bytes) -> bool:
        head, ours = self.heads.get(key), self._replica.match.head
        return head is not None and head.have.head == ours and head.state == self._state()

    def caught_up(self) -> bool:
        self._challenge_if_alone()
        if self.said_bye(within=3 * SILENCE):
            return False  # two copies that both wrote would sign twice
        if self._others.keys() <= self._answered:
            return True
        log = self._replica.log
        for key, head in self.heads.items():
            held = log.chains[-1].holds(head.have.length, head.have.head)
            behind = head.rank[2] < log.match.charter.round  # it holds nothing of this round
            if self._challenge in head.echoes and (held or behind):
                self._answered.add(key)
        # Play must go on without a laptop that is stood in for, whatever it says.
        return {*log.match.present} - {self._env.key} <= self._answered

    def said_bye(self, within: float = SILENCE) -> set[bytes]:
        now = self._env.clock()
        return {key for key, other in self._others.items() if abs(now - other.bye) < within}

    def hear_bye(self, sender: bytes) -> bool:
        """Whether everyone here has now said it. One alone could be lying, to be rid of us."""
        if sender not in self._others or sender not in self._replica.match.present:
            return False
        self._others[sender].bye = self._env.clock()
        return self._others.keys() <= self.said_bye() | self.away

    def beat(self, stance: Stance) -> None:
        self.due = False
        if near := tuple(self._replica.neighbours):
            log, links = self._replica.log, self._env.links
            echoes = tuple(other.challenge for other in self._others.values() if other.challenge)
            where = links.addresses[:MOST_ADDRESSES], links.port
            state = have_of(log), log.rank, self._state()
            self.say(Head(*state, self._challenge, echoes[:3], near, *where, stance))

    def say(self, body: Head | Chat) -> None:
        self._count += 1
        gossip = Gossip(self._replica.log.id, self._env.key, self._session, self._count, body)
        note = gossip.sign(self._env.signer)
        for key in self._replica.neighbours:
            self._env.links.send(key, note)

    def hear(self, sender: bytes, note: Note) -> Gossip | None:
        """The gossip in a note, if it is genuine and new. It is passed on to those who need it."""
        try:
            gossip = note.read()
        except Malformed:
            return None
        other = self._others.get(gossip.author)
        if gossip.record != self._replica.log.id or other is None:
            return None
        counts = other.counts.get(gossip.session, {})
        if gossip.count <= counts.get(gossip.kind, 0) or not note.is_genuine(gossip):
            return None
        if isinstance(gossip.body, Head):
            self._note_head(other, gossip, gossip.body)
        elif gossip.session != other.session:
            return None  # it could be a recording from before our start
        other.counts.setdefault(gossip.session, {})[gossip.kind] = gossip.count
        for key in self.relays(gossip.author):
            if key != sender:
                self._env.links.send(key, note)
        return gossip

    def relays(self, origin: bytes) -> list[bytes]:
        """Our neighbours that, for all we know, have no link of their own to `origin`."""
        others = self._others

        def reports(key: bytes, link: bytes) -> bool:
            head = others[key].head if key in others else None
            return head is not None and link in head.links

        return [
            key
            for key in self._replica.neighbours
            if key != origin and not (reports(key, origin) and reports(origin, key))
        ]

    def _challenge_if_alone(self) -> None:
        if self._answered and not self.stances:
            self._challenge, self._answered, self.due = self._env.entropy(16), set(), True

    def _note_head(self, other: _Other, gossip: Gossip, head: Head) -> None:
        self._challenge_if_alone()  # this head may have lain in a buffer while we slept
        other.counts.setdefault(gossip.session, {"chat": gossip.count})
        if len(other.counts) > _SESSIONS_REMEMBERED:
            del other.counts[next(iter(other.counts))]
        if head.challenge != other.challenge:
            other.challenge, self.due = head.challenge, True
        if self._challenge in head.echoes:
            other.head, other.session, other.heard = head, gossip.session, self._env.clock()

    def _state(self) -> bytes | None:
        log = self._replica.log
        if self._fingerprint[0] is not log.match:
            self._fingerprint = log.match, log.match.fingerprint()
        return None if log.chains[-1].evidence else self._fingerprint[1]
