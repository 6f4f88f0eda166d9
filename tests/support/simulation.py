"""One seed, one short match, and everything going wrong on the way.

Lobby, sync, storage and proofs are the real ones, and the players use only the engine's status and
methods. No two laptops may ever count different results for one record, nobody may be blamed, and
once all is mended everyone must reach the ending of the match that they shared.

    python -m tests.support.simulation FIRST_SEED RUNS [--real-curve]
"""

import itertools
import random
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path

from ropjarka_net.state_machines import Stage
from ropjarka_net.status import ProposalKind
from ropjarka_net.storage import match_copies, record_file
from ropjarka_protocol.charter import with_signatures
from ropjarka_protocol.codec import Malformed
from ropjarka_protocol.errors import Explained
from ropjarka_protocol.gossip import Note
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import BadRecord
from ropjarka_protocol.succession import Change, successor
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.wire import Items, Request, Started
from tests.support.memo import shared_checks
from tests.support.mishaps import FrailNetwork
from tests.support.table import NAMES
from tests.support.toy_group import toy_group

PLOTS = ("troubles", "leaver", "split", "leaver", "impatience")
ENTRIES = 97  # a deal has fewer; a prime, so that plots and entries meet in every way
SENDING = ("before sending", "after sending")
TRAPS = [
    *itertools.product((step.value for step in Step), ("while storing", *SENDING)),
    *itertools.product(("offer", "signature", "start", "endorsement"), SENDING),
]
VOTING_TRAPS = list(itertools.product(("vote", "successor"), SENDING))
MISHAPS = ("kill", "lose_power", "sleep", "kill_all", "partition", "fill_disk", "early_share")


class Simulation(FrailNetwork):
    def __init__(self, folder, seed):
        rng = random.Random(f"plan {seed}")
        super().__init__(folder, seed, NAMES[: rng.choice((2, 3, 3, 4, 4, 4))])
        self.loss, self.duplicates = rng.choice((0, 0.05, 0.2)), rng.choice((0, 0.2))
        self.delay = rng.choice((0.01, 0.1, 0.5))
        # Consecutive seeds go through all the plots, entries and traps.
        self.plot, self.strikes_at = PLOTS[seed % len(PLOTS)], 1 + seed % ENTRIES
        self.traps += TRAPS[seed % len(TRAPS)], rng.choice(TRAPS), rng.choice(VOTING_TRAPS)
        self.planned = list(self.traps)
        # An old copy of the data folder forgets its votes, and no agreement survives that.
        self.mishaps = (*MISHAPS, "restore") if self.plot == "troubles" else MISHAPS
        self.mishaps_left = rng.randrange(2, 10)
        self.people, self.bots = list(self.laptops), 4 - len(self.laptops)
        self.deals = 1 if self.plot == "troubles" or rng.random() < 0.6 else 2
        self.watcher = self.add("Watcher") if rng.random() < 0.3 else None
        self.only_watches = True  # until it asks for a seat
        self.newcomer = self.watcher or (self.add("Newcomer") if rng.random() < 0.3 else None)
        self.concedes_at = rng.randrange(9, ENTRIES) if rng.random() < 0.25 else None
        self.struck = self.plot in ("troubles", "impatience")
        self.impatient_until = 60 if self.plot == "impatience" else 0
        self.absent, self.sides = None, None
        self.repairs = []  # (when, what)
        self.shared = None  # the record's id
        self.counted = {}  # by record id
        self.seen = Counter()

    def play(self):
        glance = 0.0
        for _ in range(400_000):  # a busy loop would never reach the time limit
            assert self.now < 600, f"the match never ended: {self.described()}"
            self.step()
            self.tempt_fate()
            if self.now >= glance:
                glance = self.now + 0.3
                self.repair()
                for laptop in self.laptops:
                    if laptop.engine:
                        laptop.do(self.look_at_screen, laptop)
                if self.finished():
                    return self.check()
        raise AssertionError(f"the laptops never fell quiet: {self.described()}")

    def described(self):
        return [
            (lap.name, lap.engine.stage.name, lap.table and described(lap.table), lap.engine.notice)
            for lap in self.running
        ]

    # What must hold

    def step(self):
        super().step()
        for laptop in self.running:
            if laptop.table and laptop.match.result:
                self.note(laptop.match)

    def note(self, match):
        assert not (blame := match.verdict or match.late_fault), blame
        if match.counts:
            outcome = match.result, match.standing
            assert self.counted.setdefault(match.record_id, outcome) == outcome, "two results"

    def post(self, sender, key, data):
        super().post(sender, key, data)
        if sender is self.watcher and isinstance(sender.sending, Request):
            self.only_watches = False
        elif self.watcher and key == self.watcher.key and self.only_watches:
            assert not isinstance(sender.sending, Note | Items | Started)

    def finished(self):
        if self.repairs or self.absent or self.sides or self.shared not in self.counted:
            return False
        ended = [lap for lap in self.running if self.has_ending(lap)]
        seated = set(ended[0].match.laptops) if ended else None
        return bool(ended) and all(
            self.has_ending(lap) if lap.key in seated else self.knows_it_has_no_seat(lap, ended[0])
            for lap in self.laptops
        )

    def has_ending(self, laptop):
        return laptop.table and laptop.match.record_id == self.shared and laptop.match.counts

    def knows_it_has_no_seat(self, laptop, player):
        if laptop in self.people:
            return laptop.engine and laptop.engine.stage is Stage.REPLACED
        if laptop.engine and laptop.engine.stage is Stage.WATCHING:
            match = laptop.status.match
            return match.record_id != self.shared or match.result == player.match.result
        return True

    def check(self):
        for laptop in self.laptops:
            for record in match_copies.records(laptop.home):
                try:
                    self.note(record_file.read(record).match)
                except BadRecord as torn:  # by a power cut, and not opened since
                    assert not (laptop.table and laptop.table.replica.file.path == record)
                    self.note(torn.log.match)
        log = next(lap for lap in self.running if self.has_ending(lap)).table.replica.log
        self.seen += Counter(self.planned) - Counter(self.traps)
        self.seen[f"plot: {self.plot}, {len(self.people)} people"] += 1
        self.seen[f"ending: {log.match.result.ending.value}"] += 1
        self.seen["a branch with a result of its own"] += len(self.counted) - 1
        for before, chain in itertools.pairwise(log.chains):
            self.seen[f"successor: {kind_of(before.start, chain.start)}"] += 1
        returns = (e for chain in log.chains for e in chain.entries if b"return" in e.body[:8])
        self.seen["a return at the next deal"] += len(list(returns))
        if self.watcher and self.watcher.engine.stage is Stage.WATCHING:
            self.seen["watched to the end"] += 1
        return self.seen

    # The players

    def look_at_screen(self, laptop):
        engine, status = laptop.engine, laptop.engine.status()
        assert status.stage is not Stage.STOPPED, status.table.stopped
        with suppress(Explained):
            if status.gathering and status.gathering.opened_by_me:
                engine.opener.admit_all = True
            if status.stage is Stage.PLAYING:
                self.at_table(laptop, status)
            elif status.stage is Stage.WATCHING and status.table.seat_offered:
                engine.answer(True)
            elif status.stage is Stage.REPLACED and laptop not in self.people:
                engine.leave()
            elif status.stage in (Stage.LOBBY, Stage.OPENING, Stage.JOINING, Stage.WATCHING):
                self.find_table(laptop, status)

    def find_table(self, laptop, status):
        engine, person = laptop.engine, laptop in self.people
        listings = sorted(engine.lobby.listings(), key=lambda listing: not listing.ours)
        seats = [each for each in listings if each.has_seat and each.under_way != person]
        shown = [each for each in listings if each.watchable]
        if listings and listings[0].ours:
            engine.join(listings[0].laptops[0], laptop.name)
        elif status.stage is not Stage.LOBBY:
            return
        elif seats:
            engine.join(seats[0].laptops[0], laptop.name)
        elif shown and laptop is self.watcher:
            engine.watch(shown[0].laptops[0], laptop.name)
        elif laptop is self.people[0] and not self.shared:
            opener = engine.open_table(laptop.name, "Table", Terms(self.deals))
            for _ in range(self.bots):
                opener.add_bot("easy")

    def at_table(self, laptop, status):
        engine, table, rng = laptop.engine, status.table, self.rng
        self.shared = self.shared or laptop.table.replica.log.shared_id
        for watcher in table.knocking:
            engine.let_in(watcher.key)
        if table.shared_with and rng.random() < 0.2:
            self.seen["went back from a branch"] += 1
            engine.go_back()
        elif table.partner_concedes:
            engine.concede(rng.random() < 0.8)
        elif self.concedes_at and self.entries(laptop) >= self.concedes_at:
            self.concedes_at = None
            engine.concede()
        elif status.proposal:
            if not status.proposal.accepted or rng.random() < 0.01:
                engine.answer(not status.proposal.accepted and rng.random() < 0.95)
        elif self.absent or self.sides or self.now < self.impatient_until:
            kinds = status.possible - {ProposalKind.REMATCH}
            kinds -= set() if self.newcomer else {ProposalKind.NEWCOMER}
            if kinds and rng.random() < 0.3:
                engine.propose(rng.choice(sorted(kinds, key=str)), "easy")

    def entries(self, laptop):
        return sum(len(chain.items) for chain in laptop.table.replica.log.chains)

    # What goes wrong

    def tempt_fate(self):
        rng, awake = self.rng, self.running
        if not awake:
            return
        laptop = rng.choice(awake)
        if not self.struck and all(person.table for person in self.people):
            self.follow_plot(rng.choice(self.people))
        if self.plot == "troubles" and rng.random() < 0.01:
            laptop.back_up()
        elif self.mishaps_left and rng.random() < (0.02 if self.signing() else 0.002):
            self.mishaps_left -= 1
            self.befall(laptop, rng.choice(self.mishaps), awake)

    def signing(self):
        return any(lap.engine.lobby.guest or (lap.table and lap.table.yes) for lap in self.running)

    def follow_plot(self, laptop):
        if self.entries(laptop) < self.strikes_at and not laptop.match.result:
            return
        self.struck, self.mishaps_left = True, self.mishaps_left + 2
        self.seen[f"{self.plot} at {laptop.match.turn and laptop.match.turn.step.value}"] += 1
        if self.plot == "leaver":
            laptop.kill()
            self.absent = laptop
        else:
            self.sides = {*self.rng.sample(self.laptops, len(self.laptops) // 2), laptop}
            self.sides -= {next(each for each in self.people if each is not laptop)}
            self.mend()
        self.repairs.append((self.now + self.rng.choice((6, 12, 25, 50)), self.end_plot))

    def end_plot(self):
        absent, self.absent, self.sides = self.absent, None, None
        self.mend()
        if absent:
            absent.switch_on()

    def mend(self):
        others = set(self.laptops) - (self.sides or set())
        self.cuts = set(map(frozenset, itertools.product(self.sides or (), others)))
        self.relink()

    def befall(self, laptop, mishap, awake):
        self.seen[mishap] += 1
        if mishap == "kill_all":
            for victim in awake:
                self.strike(victim)
        elif mishap == "partition":
            for pair in itertools.combinations(self.laptops, 2):
                if self.rng.random() < 0.5:
                    self.cut(*pair)
            self.later(self.mend)
        elif mishap == "fill_disk":
            size = laptop.table.replica.file.path.stat().st_size if laptop.table else 0
            laptop.room = size + self.rng.randrange(300)
            self.later(lambda: setattr(laptop, "room", None))
        elif mishap == "early_share":
            self.ask_for_shares(laptop)
        elif laptop.engine:
            getattr(laptop, mishap)()
            self.later(laptop.switch_on)

    def ask_for_shares(self, asker):
        """It shows everyone a stand-in for another player, which only it has signed."""
        if not (asker.table and asker.table.others):
            return
        match = asker.match
        seat = match.seat_of(self.rng.choice(asker.table.others))
        with suppress(Malformed):
            charter = successor(match, Change(match.away | {seat}, level="easy"), 1000)
            signed = with_signatures(charter, {asker.key: charter.signature(asker.signer)})
            for laptop in self.running:
                for message in Items((signed,), False), Started(match.record_id, signed):
                    if laptop is not asker and laptop.table:
                        laptop.do(laptop.engine.receive, asker.key, message)
                assert not (laptop.table and laptop.table.replica.log.chain(charter.id))

    def strike(self, laptop):
        if laptop.engine:
            self.rng.choice((laptop.kill, laptop.lose_power))()
            self.later(laptop.switch_on)

    def later(self, repair):
        seconds = self.rng.choice((0.3, 2, 6, 12 if self.plot == "impatience" else 6))
        self.repairs.append((self.now + seconds * self.rng.random(), repair))

    def repair(self):
        for due in [due for due in self.repairs if due[0] <= self.now]:
            self.repairs.remove(due)
            due[1]()


def kind_of(before, after):
    if set(after.laptops) != set(before.laptops):
        return "newcomer"
    if not after.away or after.away == before.away:
        return "no change, or someone back"
    return "stand-in, same hand" if after.turn.step is Step.SHARE else "stand-in, new deal"


def described(table):
    match, log = table.match, table.replica.log
    voted = log.voted(table._env.key)
    return log.id.hex()[:4], log.rank, voted, match.length, match.turn, match.away, match.result


def simulate(seed):
    """Returns how often each mishap struck, and what came of them."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            return Simulation(Path(folder), seed).play()
        except Exception as error:
            error.add_note(f"Seed {seed}. Again: python -m tests.support.simulation {seed} 1")
            raise


def main(first, runs, *options):
    seen, failures = Counter(), 0
    for seed in range(int(first), int(first) + int(runs)):
        try:
            with nullcontext() if "--real-curve" in options else toy_group(), shared_checks():
                seen += simulate(seed)
        except Exception:
            failures += 1
            traceback.print_exc(limit=-3)
    for mishap, times in sorted(seen.items(), key=str):
        print(f"{times:6} {mishap if isinstance(mishap, str) else 'kill: ' + ', '.join(mishap)}")
    print(f"{int(runs) - failures} passed, {failures} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
