"""One seed, one short match, and everything going wrong on the way.

Lobby, sync, storage and cryptography are the real ones. The players do what people would: start
the game again, take the match that waits for them, and replace the one who left for good.

    python -m tests.support.simulation FIRST_SEED RUNS
"""

import itertools
import random
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from ropjarka_net.status import ProposalKind
from ropjarka_net.storage import record_file
from ropjarka_protocol.match import Step
from ropjarka_protocol.verdict import Ending
from tests.support.memo import shared_checks
from tests.support.mishaps import FrailNetwork
from tests.support.table import NAMES

SENDING = ("before sending", "after sending")
SIGNING = ("offer", "signature", "start", "successor's offer", "successor's start")
TRAPS = [
    *itertools.product((step.value for step in Step), ("while storing", *SENDING)),
    *itertools.product(SIGNING, SENDING),
]
MISHAPS = ("kill", "lose_power", "restore", "sleep", "kill_all", "partition", "fill_disk")


class Simulation(FrailNetwork):
    def __init__(self, folder, seed):
        rng = random.Random(f"plan {seed}")
        super().__init__(folder, seed, NAMES[: rng.choice((2, 3, 4, 4))])
        self.loss, self.duplicates = rng.choice((0, 0.05, 0.2)), rng.choice((0, 0.2))
        self.delay = rng.choice((0.01, 0.1, 0.5))
        # Consecutive seeds go through all the traps.
        self.traps += TRAPS[seed % len(TRAPS)], *rng.sample(TRAPS, 2)
        self.planned = list(self.traps)
        leaves = "successor" in self.traps[0][0] or rng.random() < 0.25
        self.kind = rng.choice((ProposalKind.BOT, ProposalKind.NEWCOMER)) if leaves else None
        self.leaves_at, self.leaver = rng.randrange(1, 50), None
        self.players, self.bots = list(self.laptops), 4 - len(self.laptops)
        self.mishaps_left = rng.randrange(4, 12)
        self.repairs = []  # (when, what)
        self.seen = Counter()

    def play(self):
        glance = 0.0
        for _ in range(200_000):  # a busy loop would never reach the time limit
            if self.finished():
                return self.check()
            assert self.now < 600, f"the match never ended; verdicts: {self.verdicts()}"
            self.step()
            if self.now >= glance:
                glance = self.now + 0.3
                self.repair()
                for laptop in self.players:
                    if laptop.engine:
                        laptop.do(self.look_at_screen, laptop)
            self.tempt_fate()
        raise AssertionError("the laptops never fell quiet")

    def finished(self):
        return not self.repairs and all(lap.table and lap.table.settled for lap in self.players)

    def verdicts(self):
        return [laptop.match.verdict for laptop in self.running if laptop.table]

    def check(self):
        head = self.players[0].match.head
        for laptop in self.players:
            for match in (laptop.match, record_file.read(laptop.table.replica.file.path).match):
                assert not (blame := match.verdict or match.late_fault), blame
                assert (match.head, match.result.ending) == (head, Ending.DEALS)
            assert laptop.table.stopped is None
        self.seen += Counter(self.planned) - Counter(self.traps)
        if self.leaver:
            self.loss, self.traps = 0, []
            self.leaver.switch_on()
            self.run(lambda: self.leaver.table.stopped)
            assert "went on without you" in str(self.leaver.table.stopped)
            self.seen[f"successor with a {self.kind.name.lower()}"] += 1
        return self.seen

    # The players

    def look_at_screen(self, laptop):
        engine = laptop.engine
        if engine.lobby.opener:
            engine.lobby.opener.admit_all = True
        if laptop.table:
            self.go_on_without_leaver(laptop)
        elif not engine.record_fetch:
            self.find_table(laptop)

    def find_table(self, laptop):
        engine = laptop.engine
        listings = sorted(engine.lobby.listings(), key=lambda listing: not listing.ours)
        idle = engine.lobby.gathering() is None
        if listings and (idle or listings[0].ours):
            engine.join(listings[0].laptops[0], laptop.name)
        elif idle and laptop is self.laptops[0] and not self.leaver:
            opener = engine.open_table(laptop.name, "Table", deals=1)
            for _ in range(self.bots):
                opener.add_bot("easy")

    def go_on_without_leaver(self, laptop):
        proposals, minded = laptop.engine.proposals, self.rng.random() < 0.3
        if proposal := proposals.proposal():
            if not proposal.accepted:
                proposals.answer(True)
        elif minded and self.leaver and laptop.table.heartbeats.away == {self.leaver.key}:
            proposals.propose(self.kind, "easy")

    # What goes wrong

    def tempt_fate(self):
        rng, awake = self.rng, [laptop for laptop in self.players if laptop.engine]
        if not awake:
            return
        laptop = rng.choice(awake)
        seated = all(player.table for player in self.players)
        if self.kind and not self.leaver and seated and laptop.match.length >= self.leaves_at:
            self.leave_for_good(laptop)
        elif rng.random() < 0.01 and (laptop.table or not self.kind):
            laptop.back_up()
        elif self.mishaps_left and rng.random() < (0.03 if self.signing() else 0.006):
            self.mishaps_left -= 1
            self.befall(laptop, rng.choice(MISHAPS), awake)

    def signing(self):
        return any(laptop.engine.lobby.guest for laptop in self.running)

    def leave_for_good(self, laptop):
        laptop.kill()
        self.leaver, self.mishaps_left = laptop, self.mishaps_left + 3
        self.players.remove(laptop)
        self.traps.append(("signature", self.rng.choice(SENDING)))
        self.planned.append(self.traps[-1])
        if self.kind is ProposalKind.NEWCOMER:
            lost = sum(player.run_by == laptop.key for player in self.players[0].match.players)
            self.players += [self.add(f"Newcomer {n}") for n in range(lost)]

    def befall(self, laptop, mishap, awake):
        self.seen[mishap] += 1
        if mishap == "kill_all":
            for victim in awake:
                self.strike(victim)
        elif mishap == "partition":
            for pair in itertools.combinations(self.players, 2):
                if self.rng.random() < 0.5:
                    self.cut(*pair)
            self.later(self.mend)
        elif mishap == "fill_disk":
            size = laptop.table.replica.file.path.stat().st_size if laptop.table else 0
            laptop.room = size + self.rng.randrange(300)
            self.later(lambda: setattr(laptop, "room", None))
        else:
            getattr(laptop, mishap)()
            self.later(laptop.switch_on)

    def strike(self, laptop):
        self.rng.choice((laptop.kill, laptop.lose_power))()
        self.later(laptop.switch_on)

    def later(self, repair):
        self.repairs.append((self.now + self.rng.choice((0.3, 2, 6)) * self.rng.random(), repair))

    def repair(self):
        for due in [due for due in self.repairs if due[0] <= self.now]:
            self.repairs.remove(due)
            due[1]()


def simulate(seed):
    """Returns how often each mishap struck."""
    with tempfile.TemporaryDirectory() as folder, shared_checks():
        try:
            return Simulation(Path(folder), seed).play()
        except Exception as error:
            error.add_note(f"Seed {seed}. Again: python -m tests.support.simulation {seed} 1")
            raise


def main(first, runs):
    seen, failures = Counter(), 0
    for seed in range(first, first + runs):
        try:
            seen += simulate(seed)
        except Exception:
            failures += 1
            traceback.print_exc(limit=-3)
    for mishap, times in sorted(seen.items(), key=str):
        print(f"{times:6} {mishap if isinstance(mishap, str) else 'kill: ' + ', '.join(mishap)}")
    print(f"{runs - failures} passed, {failures} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
