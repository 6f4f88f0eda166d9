"""Laptops that can die in the middle of a call, lose power, sleep, and run out of disk."""

import itertools
import os
import shutil
from contextlib import contextmanager, suppress

import pytest

from ropjarka_net.status import ProposalKind
from ropjarka_net.storage import match_copies
from ropjarka_protocol.charter import SignedCharter
from ropjarka_protocol.codec import decode
from ropjarka_protocol.consent import Endorsement
from ropjarka_protocol.entries import Entry, Signed
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import Note
from ropjarka_protocol.verdict import Ending
from ropjarka_protocol.wire import Items, Offer, Request, Started
from tests.support.network import Laptop, Network


class Killed(BaseException):
    pass


class _Held(Exception):
    pass


@contextmanager
def files_stop_at(size):
    """The system itself then cuts a longer write short and refuses the rest, like a full disk."""
    resource = pytest.importorskip("resource", reason="only Unix can limit a file's size")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


class FrailLaptop(Laptop):
    def __init__(self, network, name, folder):
        super().__init__(network, name, folder)
        self.room = None  # the size at which its files stop growing
        self._copy = folder.with_suffix(".copy")
        self._synced = {}  # sizes, by inode
        self.sent = []  # (to which key, message)
        self.sending = self._sleeping = None
        self._stored = {}  # the step of each entry of its own, by the head that it follows

    def do(self, action, *arguments):
        fsync, os.fsync = os.fsync, self._fsync
        try:
            if self.room is None:
                return action(*arguments)
            with files_stop_at(self.room):
                return action(*arguments)
        except Explained as setback:
            self.engine.notice = setback
        except Killed:
            self.network.strike(self)
        finally:
            os.fsync = fsync

    def send(self, key, message):
        kind = self.network.traps and (self._own_step(message) or _part_in_signing(message))
        self.sending = message
        self._reach(kind, "before sending")
        super().send(key, message)
        self.sent.append((key, message))
        self._reach(kind, "after sending")

    def _own_step(self, message):
        if isinstance(message, Items) and isinstance(message.items[-1], Signed):
            return self._stored.get(decode(message.items[-1].data, Entry).previous)
        return None

    def _fsync(self, descriptor):
        file, table = os.fstat(descriptor), self.table
        if table and table.writer.turn and file.st_ino == table.replica.file._inode:
            step = self._stored[table.match.head] = table.match.turn.step.value
            self._reach(step, "while storing")
        self._synced[file.st_ino] = file.st_size

    def _reach(self, kind, moment):
        if (kind, moment) in self.network.traps:
            self.network.traps.remove((kind, moment))
            raise Killed

    @property
    def record(self):
        return match_copies.records(self.home)[0]

    def notes(self, kind):
        """The signed notes of that kind that it has written and sent."""
        notes = [message for _, message in self.sent if isinstance(message, Note)]
        return [n for n in notes if n.read().kind == kind and n.read().author == self.key]

    def move(self, choice=0):
        self.table.play(self.table.to_move.legal_moves()[choice], self.table.to_move.seat)

    def lose_power(self):
        """What was not synced is kept, lost, torn or left as zeros."""
        self.kill()
        rng = self.network.rng
        for record in match_copies.records(self.home):
            file = record.stat()
            os.truncate(record, rng.randint(self._synced.get(file.st_ino, 0), file.st_size))
            if rng.random() < 0.3:
                os.truncate(record, file.st_size)
        shutil.rmtree(self._copy, ignore_errors=True)  # it is no longer an older state

    def sleep(self):
        self._sleeping, links = self.engine, list(self.linked)
        self.kill()
        for key in links:
            self._sleeping.link_down(key)

    def switch_on(self):
        """Wake it, or start it and go back to its newest match."""
        self.engine, self._sleeping = self._sleeping, None
        if self.engine:
            self.network.relink()
            return
        self.room = None
        self.start(resume=False)
        for record in match_copies.records(self.home):
            self._synced.setdefault(record.stat().st_ino, record.stat().st_size)
        if records := match_copies.records(self.home):
            self.do(self.engine.resume, records[0])

    def back_up(self):
        shutil.rmtree(self._copy, ignore_errors=True)
        shutil.copytree(self.home.path, self._copy)

    def restore(self):
        """Go back to the last copy of the data folder, if there is one."""
        self.kill()
        if self._copy.exists():
            shutil.rmtree(self.home.path)
            self._copy.rename(self.home.path)
            self._synced.clear()


def _part_in_signing(message):
    match message:
        case Offer() if message.charter:
            return "offer"
        case Request() if message.signature:
            return "signature"
        case Started():
            return "start"
        case Items() if isinstance(message.items[-1], SignedCharter):
            return "successor"
        case Items() if isinstance(message.items[-1], Endorsement):
            return "endorsement"
        case Note() if message.read().kind == "head" and message.read().body.stance.ballot:
            return "vote"
    return None


class FrailNetwork(Network):
    laptop = FrailLaptop

    def __init__(self, *arguments, **options):
        self.traps = []  # (a step or a part in signing, a moment): the next to get there dies
        super().__init__(*arguments, **options)

    def strike(self, laptop):
        laptop.kill()

    def hold(self, when=lambda match: match.deal):
        """Play until that holds, leave all further moves to the test, and let everyone catch up."""

        def move_or_hold(view):
            if any(when(laptop.match) for laptop in self.players):
                raise _Held
            return choose(view)

        choose = self.choose
        self.choose = move_or_hold
        with suppress(_Held):
            self.run(lambda: False)
        self.choose = choose
        self.let_play(False)
        self.wait(1)

    def let_play(self, plays=True):
        for laptop in self.laptops:
            laptop.plays = laptop.woken = plays

    def lose(self, *leavers):
        for leaver in leavers:
            leaver.kill()
        self.wait(5)

    def split(self, *side):
        for pair in itertools.product(side, [each for each in self.laptops if each not in side]):
            self.cut(*pair)
        self.wait(5)

    def agree(self, proposer, *others, kind=ProposalKind.BOT, **options):
        proposer.engine.propose(kind, "easy", **options)
        self.wait(1)
        for laptop in others:
            laptop.engine.answer(True)
        self.wait(1)

    def partner_of(self, laptop):
        key = laptop.match.holders[(laptop.table.seat + 2) % 4].key
        return next((each for each in self.laptops if each.key == key), None)

    def laptop_with_one_seat(self):
        return next(lap for lap in self.players if len(lap.table.seats_run_by({lap.key})) == 1)

    def concede(self):
        """The quickest way to a result."""
        self.let_play(False)
        self.run(lambda: all(laptop.match.has_teams for laptop in self.players))
        match = self.players[0].match
        for laptop in self.players:
            if laptop.table.seat % 2 == match.seat_of(match.present[0]) % 2:
                laptop.engine.concede()
        self.let_play()
        self.run(lambda: all(laptop.table.settled for laptop in self.players))
        self.let_play(False)
        return self.common_match()

    def watcher(self, name):
        """One that the first player has let in."""
        watcher, player = self.add(name), self.players[0]
        self.run(lambda: watcher.engine.lobby.showing(player.key))
        watcher.engine.watch(player.key, name)
        self.run(lambda: player.status.knocking)
        player.engine.let_in(player.status.knocking[0].key)
        self.run(lambda: watcher.status)
        self.wait(0.1)
        return watcher

    @property
    def players(self):
        return [laptop for laptop in self.running if laptop.table]

    def by_turn(self):
        """The laptops, beginning with the one that must write next."""
        match = self.players[0].match
        writer = match.players[match.turn.seat].run_by
        return sorted(self.laptops, key=lambda laptop: laptop.key != writer)

    def common_match(self):
        (_,) = {laptop.match.head for laptop in self.players}
        return self.players[0].match

    def finish_blamelessly(self):
        self.let_play()
        self.finish()
        match = self.common_match()
        assert (match.result.ending, match.verdict, match.late_fault) == (Ending.DEALS, None, None)
        return match
