"""Dealing and playing."""

import resource
import time
from itertools import accumulate
from math import sqrt
from statistics import median, quantiles, stdev

from ropjarka_client.words.cards import card_face
from ropjarka_net.storage import record_file
from ropjarka_protocol.match import Step
from ropjarka_protocol.record import HEADER, pack
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Play
from tests.support.clients import Programs, wait_for
from tests.support.lan import Lan
from tests.support.terminal import ENTER, LEFT, RIGHT

from .clock import NAMES, four_screens, listen, record_in, unit


def four_bots(start, laptops, tag, *options):
    opener = start.bot(laptops[0], f"{NAMES[0]}{tag}", "host", "--admit-all", *options)
    guests = zip(laptops[1:], NAMES[1:], strict=True)
    return [opener, *(start.bot(host, f"{name}{tag}", "join") for host, name in guests)]


def dealings(client):
    """(seconds, bytes) for each deal, from the entry before its shuffles to its last unmask."""
    wait_for(lambda: record_in(client.home), lambda: client.output)
    record, sizes = client.record, {}
    while client.process.poll() is None:
        sizes.setdefault(record.stat().st_size, time.monotonic())
        time.sleep(0.001)
    chain = record_file.read(record, own=True).chains[0]
    ends = [len(HEADER) + end for end in accumulate(len(pack(item)) for item in chain.items)]
    when = [min((t for size, t in sizes.items() if size >= end), default=None) for end in ends]
    firsts = [n for n in range(1, len(ends)) if chain.replay(n).turn == (Step.SHUFFLE, 0)]
    last = 11  # four shuffles, four splits and four unmasks
    return [(when[n + last] - when[n - 1], ends[n + last] - ends[n - 1]) for n in firsts[1:]]


def deal(folder):
    """In solo play each proof is made once and checked once. At a full table, four check it."""
    with Lan() as lan, Programs(folder) as start:
        laptops, one = lan.laptops(4), unit()
        solo = [
            d for n in range(4) for d in dealings(start.bot(None, f"S{n}", "solo", "--deals", 8))
        ]
        table = [
            d for n in range(2) for d in dealings(four_bots(start, laptops, n, "--deals", 8)[0])
        ]
    print(f"a multiplication: {one * 1e6:.1f} µs")
    for what, found in ("a deal, solo", solo), ("a deal, four clients on this machine", table):
        middle = median(seconds for seconds, _ in found)
        print(
            f"{what}: {middle:.3f} s, {middle / one:.0f} multiplications (median of {len(found)})"
        )
    print(f"its bytes: {max(size for _, size in solo)}", flush=True)


def cpu(folder, matches=20):
    """Whole matches less one-deal matches, which takes start-up out."""

    def spent(tag, *options):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        clients = four_bots(start, laptops, tag, *options)
        for client in clients:
            client.end()
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        return seconds, len(record_file.read(clients[0].record, own=True).match.sheet)

    with Lan() as lan, Programs(folder) as start:
        laptops, pairs, units = lan.laptops(4), [], []
        for n in range(matches):
            short, whole = spent(2 * n, "--deals", 1), spent(2 * n + 1)
            pairs.append((whole[0] - short[0], whole[1] - short[1]))
            units.append(unit())
    seconds, deals = map(sum, zip(*pairs, strict=True))
    each, one = seconds / deals, median(units)
    reach = 1.96 * stdev(s - each * d for s, d in pairs) * sqrt(matches) / deals
    print(
        f"CPU for a whole deal, four clients: {each:.3f} s,"
        f" {each / one:.0f} ± {reach / one:.0f} multiplications ({deals} deals)"
    )


def keys(folder, cards=216):
    """From Enter until the slowest of the other three screens has drawn the card."""
    with Lan() as lan:
        terminals, waits = four_screens(folder, lan, "--pace", 0), []
        try:
            for terminal in terminals:
                terminal.see("The draw").press(ENTER)
            while len(waits) < cards:
                waits += one_move(folder / NAMES[0], terminals)
        finally:
            for terminal in terminals:
                terminal.process.close(force=True)
    middle, p99 = median(waits), quantiles(waits, n=100, method="inclusive")[98]
    print(f"key to three screens: median {middle * 1e3:.0f} ms, p99 {p99 * 1e3:.0f} ms of {cards}")


def one_move(home, terminals):
    def settle(seconds=0.06):
        for _, terminal, data in listen(terminals, seconds):
            terminal.feed(data)

    match = record_file.read(record_in(home), own=True).match
    if match.turn.step is not Step.MOVE:
        settle(0.5)
        return []
    mover = terminals[NAMES.index(match.names[match.turn.seat])]
    for terminal in terminals:
        if "In all" in terminal.text:
            terminal.press(ENTER)
    settle()
    giving = match.deal.phase in (Phase.GIVE, Phase.GIVE_BACK)
    mover.press((RIGHT + " ") * 4 if giving else LEFT)  # the last choice: a card, or a pass
    settle()
    before, began = {terminal: terminal.text for terminal in terminals}, time.monotonic()
    mover.press(ENTER)
    heard = listen(terminals, 0.2)
    after = record_file.read(record_in(home), own=True).match
    deal = after.sheet[-1].deal if len(after.sheet) > len(match.sheet) else after.deal
    move = deal.history[-1][1] if after.length > match.length else None
    face, shown = card_face(move.card) if isinstance(move, Play) else None, {}
    for when, terminal, data in heard:
        terminal.feed(data)
        if (
            face
            and terminal is not mover
            and terminal.text.count(face) > before[terminal].count(face)
        ):
            shown.setdefault(terminal, when - began)
    if face and len(shown) < 3:
        raise SystemExit(f"{face} did not reach all three screens in 200 ms")
    return [max(shown.values())] if face else []
