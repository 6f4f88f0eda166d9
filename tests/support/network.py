"""Real engines, with their real lobby, sync and storage, on a made-up network and clock."""

import heapq
import itertools
import random

from ropjarka_net.engine import Engine
from ropjarka_net.environment import TICK, Environment
from ropjarka_net.storage import match_copies
from ropjarka_net.storage.home import Home
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.wire import FrameReader, frame
from tests.support.table import NAMES


class Laptop:
    """Its key is the one that `tests.support.table.signers` gives its name."""

    addresses, port = (), 0

    def __init__(self, network, name, folder):
        self.network, self.name = network, name
        self.signer = Signer(name.encode())
        self.key = self.signer.key
        self.home = Home(folder)
        self.home.matches.mkdir(parents=True, exist_ok=True)
        self.linked = []  # in order, so that a seed repeats
        self.engine = None  # None while it is switched off
        self.plays = True  # False leaves its moves to the test
        self.woken = False

    @property
    def table(self):
        return self.engine.table if self.engine else None

    @property
    def match(self):
        return self.table.match

    @property
    def status(self):
        """Of its table."""
        return self.engine.status().table

    def send(self, key, message):
        if key in self.linked:
            self.network.post(self, key, frame(message))

    def wake(self):
        self.woken = True

    def start(self, resume=True):
        network = self.network
        env = Environment(self.signer, self, lambda: network.now, network.rng.randbytes, self.wake)
        self.engine = Engine(env, self.home)
        if resume and (records := match_copies.records(self.home)):
            self.engine.resume(records[0])
        network.relink()

    def kill(self):
        self.engine = None
        self.network.relink()

    def do(self, action, *arguments):
        """All that the network and the clock make an engine do passes through here."""
        action(*arguments)

    def work(self):
        while self.engine and self.woken:
            self.woken = False
            self.woken = self.engine.step() or self.woken
            if self.plays and self.table and (view := self.table.to_move):
                self.table.play(self.network.choose(view), view.seat)


class Network:
    """`loss`, `duplicates` and `delay` may be changed at any time; delays also reorder."""

    laptop = Laptop

    def __init__(self, folder, seed=0, names=NAMES, choose=None):
        self.folder, self.rng, self.now = folder, random.Random(seed), 0.0
        self.choose = choose or (lambda view: self.rng.choice(view.legal_moves()))
        self.loss = self.duplicates = self.delay = 0.0
        self.cuts = set()
        self.laptops = []
        self._post, self._order, self._next_tick = [], itertools.count(), TICK
        for name in names:
            self.add(name)

    def add(self, name):
        laptop = self.laptop(self, name, self.folder / name)
        self.laptops.append(laptop)
        laptop.start()
        return laptop

    @property
    def running(self):
        return [laptop for laptop in self.laptops if laptop.engine]

    def gather(self, deals=None, bots=0, terms=None, opponents=False):
        """The first laptop opens a table, and the others join it."""
        first, *guests = self.laptops
        opener = first.engine.open_table(first.name, "Table", terms or Terms(deals))
        opener.admit_all = True
        for _ in range(bots):
            opener.add_bot("easy")
        if opponents:
            opener.partner_with(opener.seats[1].key)
            opener.start()
        self.run(lambda: all(guest.engine.lobby.listings() for guest in guests))
        for guest in guests:
            guest.engine.join(first.key, guest.name)
        self.run(lambda: all(laptop.table for laptop in self.laptops))
        return self

    def cut(self, one, other):
        self.cuts.add(frozenset((one, other)))
        self.relink()

    def mend(self):
        self.cuts.clear()
        self.relink()

    def relink(self):
        changes = []
        for one, other in itertools.permutations(self.laptops, 2):
            up = bool(one.engine and other.engine) and frozenset((one, other)) not in self.cuts
            if up != (other.key in one.linked):
                (one.linked.append if up else one.linked.remove)(other.key)
                changes.append((one, other.key, up))
        # What was on its way goes down with its link.
        broken = {(laptop.key, key) for laptop, key, up in changes if not up}
        self._post = sorted(letter for letter in self._post if letter[2:4] not in broken)
        for laptop, key, up in changes:
            if laptop.engine:
                laptop.do(laptop.engine.link_up if up else laptop.engine.link_down, key)

    def post(self, sender, key, data):
        copies = (self.rng.random() >= self.loss) + (self.rng.random() < self.duplicates)
        for _ in range(copies):
            due = self.now + 0.001 + self.rng.random() * self.delay
            heapq.heappush(self._post, (due, next(self._order), sender.key, key, data))

    def step(self):
        """One laptop's work, one delivery, or one tick for all."""
        if busy := next((each for each in self.laptops if each.woken and each.engine), None):
            busy.do(busy.work)
        elif self._post and self._post[0][0] <= self._next_tick:
            self.now, _, sender, key, data = heapq.heappop(self._post)
            for laptop in self.running:
                if laptop.key == key and sender in laptop.linked:
                    reader = FrameReader()
                    reader.feed(data)
                    laptop.do(laptop.engine.receive, sender, reader.next())
        else:
            self.now, self._next_tick = self._next_tick, self._next_tick + TICK
            for laptop in self.laptops:
                if laptop.engine:
                    laptop.do(laptop.engine.tick)

    def run(self, until, seconds=60):
        deadline = self.now + seconds
        while not until():
            assert self.now < deadline, "the network never got there"
            self.step()

    def wait(self, seconds):
        end = self.now + seconds
        self.run(lambda: self.now >= end, seconds + 2 * TICK)

    def finish(self, seconds=60):
        self.run(lambda: all(lap.table and lap.table.settled for lap in self.running), seconds)
