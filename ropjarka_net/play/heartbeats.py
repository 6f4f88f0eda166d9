"""Signed notes among a match's laptops: who is here, what they hold, and when we may write.

Our files may be an old copy, or we may have slept while another copy played. So after a start, and
after losing touch with everyone, we write nothing until each of the others has signed its head
over a fresh challenge of ours, and our log holds all those heads.
"""

import math
from dataclasses import dataclass, field

from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.wire import MOST_ADDRESSES, Aside, Chat, Gossip, Head, Note

from ..environment import SILENCE, Environment
from .replica import Replica

_SESSIONS_REMEMBERED = 8


@dataclass(slots=True)
class _Other:
    challenge: bytes | None = None
    head: Head | None = None  # the latest that answered our challenge
    session: bytes = b""  # of that head
    heard: float | None = None
    bye: float = -math.inf  # when it last said that our key had called from another program
    counts: dict[bytes, dict[str, int]] = field(default_factory=dict)  # by session, then by kind


class Heartbeats:
    def __init__(self, env: Environment, replica: Replica) -> None:
        self._env, self._replica = env, replica
        self._match = replica.match.id
        self._keys = [player.key for player in replica.match.charter.players]
        self._others = {key: _Other() for key in replica.match.charter.laptops if key != env.key}
        self._session, self._count = env.entropy(16), 0
        self._began = env.clock()
        self._challenge = env.entropy(16)
        self._answered: set[bytes] = set()  # whose answer our log has caught up with
        self.resting = False
        self.due = True  # our head has news that should not wait for the next heartbeat

    @property
    def heads(self) -> dict[bytes, Head]:
        return {key: other.head for key, other in self._others.items() if other.head}

    @property
    def unheard(self) -> set[bytes]:
        return {
            key
            for key, other in self._others.items()
            if other.heard is None or self._env.silent_since(other.heard)
        }

    @property
    def away(self) -> set[bytes]:
        """As `unheard`, but everyone gets a moment to turn up at the start."""
        return self.unheard if self._env.silent_since(self._began) else set()

    @property
    def disagreeing(self) -> set[bytes]:
        """Those who hold our very log and make something else of it."""
        match = self._replica.match
        level = {key: h.state for key, h in self.heads.items() if h.head == match.head and h.state}
        state = self._state() if level else None
        return {key for key, theirs in level.items() if state and theirs != state}

    def level(self, key: bytes) -> bool:
        head, ours = self.heads.get(key), self._replica.match.head
        return head is not None and head.head == ours and head.state == self._state()

    def caught_up(self) -> bool:
        self._challenge_if_alone()
        if self.said_bye(within=3 * SILENCE):
            return False  # two copies that both wrote would sign twice
        chain = self._replica.log.chains[-1]
        for key, head in self.heads.items():
            if self._challenge in head.echoes and chain.holds(head.length, head.head):
                self._answered.add(key)
        return len(self._answered) == len(self._others)

    def said_bye(self, within: float = SILENCE) -> set[bytes]:
        now = self._env.clock()
        return {key for key, other in self._others.items() if abs(now - other.bye) < within}

    def hear_bye(self, sender: bytes) -> bool:
        """Whether everyone here has now said it. One alone could be lying, to be rid of us."""
        if sender not in self._others:
            return False
        self._others[sender].bye = self._env.clock()
        return self._others.keys() <= self.said_bye() | self.away

    def beat(self) -> None:
        self.due = False
        if not self._replica.neighbours:
            return
        match, links = self._replica.match, self._env.links
        echoes = tuple(other.challenge for other in self._others.values() if other.challenge)
        near = tuple(map(self._keys.index, self._replica.neighbours))
        where = links.addresses[:MOST_ADDRESSES], links.port
        state = self._state()
        self.say(
            Head(
                match.length, match.head, state, self._challenge, echoes, near, *where, self.resting
            )
        )

    def say(self, body: Head | Chat | Aside) -> None:
        self._count += 1
        author = self._keys.index(self._env.key)
        note = Gossip(self._match, author, self._session, self._count, body).sign(self._env.signer)
        for key in self._replica.neighbours:
            self._env.links.send(key, note)

    def hear(self, sender: bytes, note: Note) -> Gossip | None:
        """The gossip in a note, if it is genuine and new. It is passed on to those who need it."""
        try:
            gossip = note.read()
        except Malformed:
            return None
        origin = self._keys[gossip.author]
        other = self._others.get(origin)
        if gossip.match != self._match or other is None:
            return None
        counts = other.counts.get(gossip.session, {})
        if gossip.count <= counts.get(gossip.kind, 0) or not note.signed_by(origin, gossip):
            return None
        if isinstance(gossip.body, Head):
            self._note_head(other, gossip, gossip.body)
        elif gossip.session != other.session:
            return None  # it could be a recording from before our start
        other.counts.setdefault(gossip.session, {})[gossip.kind] = gossip.count
        for key in self.relays(origin):
            if key != sender:
                self._env.links.send(key, note)
        return gossip

    def relays(self, origin: bytes) -> list[bytes]:
        """Our neighbours that, for all we know, have no link of their own to `origin`."""
        heads = self.heads

        def reports(key: bytes, link: bytes) -> bool:
            return key in heads and self._keys.index(link) in heads[key].links

        return [
            key
            for key in self._replica.neighbours
            if key != origin and not (reports(key, origin) and reports(origin, key))
        ]

    def _challenge_if_alone(self) -> None:
        if self._answered and len(self.unheard) == len(self._others):
            self._challenge, self._answered, self.due = self._env.entropy(16), set(), True

    def _note_head(self, other: _Other, gossip: Gossip, head: Head) -> None:
        self._challenge_if_alone()  # this head may have lain in a buffer while we slept
        other.counts.setdefault(gossip.session, {"chat": gossip.count, "aside": gossip.count})
        if len(other.counts) > _SESSIONS_REMEMBERED:
            del other.counts[next(iter(other.counts))]
        if head.challenge != other.challenge:
            other.challenge, self.due = head.challenge, True
        if self._challenge in head.echoes:
            other.head, other.session, other.heard = head, gossip.session, self._env.clock()

    def _state(self) -> bytes | None:
        return None if self._replica.log.chains[-1].fork else self._replica.match.fingerprint()
