"""The files of protocol/vectors/, made from fixed seeds."""

import json
from pathlib import Path

from ropjarka_protocol.codec import encode
from ropjarka_protocol.crypto import group, hashing
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.log import Dropped
from ropjarka_protocol.match import Step
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Ask, Bid, Declare, Pass, Raise
from ropjarka_protocol.rules.notation import card_text, cards_text, move_text
from tests.support.staged_logs import twin_of
from tests.support.table import NAMES, Table
from tools.vectors.cases import NO_POINTS, bad_bodies, bad_entries, changes, wrong_share
from tools.vectors.messages import messages
from tools.vectors.records import RECORDS

FOLDER = Path(__file__).parents[2] / "protocol" / "vectors"
SEED = 2


def lively_table(deals):
    """Low bids, and every call that can be made, so that a short match has each kind of move."""

    def choose(view):
        moves = view.legal_moves()
        if view.deal.phase is Phase.AUCTION:
            return Pass() if view.deal.bid >= 10 else Bid(view.deal.bids[0])
        keen = [move for move in moves if isinstance(move, Declare | Ask | Raise)]
        return keen[0] if keen else table.rng.choice(moves)

    table = Table(SEED, deals, choose)
    return table


def primitives():
    signer, seed = Signer(bytes(32)), bytes(range(32))
    return {
        "L('example', 'ab', '')": hashing.labelled("example", b"ab", b"").hex(),
        "H('example', 'ab', '')": hashing.digest("example", b"ab", b"").hex(),
        "seed": seed.hex(),
        "W('example', seed, 0..2)": [
            group.encode_scalar(weight).hex() for weight in group.weights("example", seed, 3)
        ],
        "order('example', seed, 9)": hashing.permutation("example", seed, 9),
        "key of the all-zero identity seed": signer.key.hex(),
        "its signature of 'ab' under 'entry'": signer.sign("entry", b"ab").hex(),
        "M": [point.hex() for point in card_points()],
        "R": [group.hash_to_point("row", row).hex() for row in range(36)],
        "Z": group.hash_to_point("chain", 0).hex(),
        "no points": {name: spelling.hex() for name, spelling in NO_POINTS.items()},
    }


def standing(match):
    verdict = match.verdict
    return {
        "head": match.head.hex(),
        "score": match.standing.score,
        "borgos": match.standing.borgos,
        "ending": match.result and match.result.ending.value,
        "winner": match.result and match.result.winner,
        "verdict": verdict
        and {"fault": verdict.fault.value, "author": verdict.author, "index": verdict.index},
    }


def outcome(match):
    late = match.late_fault and match.late_fault.fault.value
    return standing(match) | {"counts": match.counts, "final": match.final, "late fault": late}


def described(match):
    return {
        "match id": match.id.hex(),
        "places by seat": match.seating,
        "drawn by seat": [card_text(card) for card in match.draw.cards],
        "safety code": match.draw.code,
        **standing(match),
        "deals": [
            {
                "dealer": scored.deal.dealer,
                "hands": [cards_text(hand) for hand in scored.opened.hands],
                "moves": [move_text(*move) for move in scored.opened.moves],
                "score after": scored.outcome.after.score,
            }
            for scored in match.sheet
            if scored.opened
        ],
    }


def case(table, name, expected, items):
    """`expected` is "dropped", a fault, or None where nobody is convicted."""
    log = table.log.copy()
    *first, last = items
    for item in first:
        log.add(item)
    try:
        log.add(last)
    except Dropped:
        found, result = "dropped", {"dropped": True}
    else:
        found, result = log.match.verdict and log.match.verdict.fault.value, outcome(log.match)
    if found != expected:
        raise AssertionError(f"{name}: expected {expected}, got {found}")
    hexes = [encode(item).hex() for item in items]
    return {"name": name, "after": len(table.items), "items": hexes, **result}


def files():
    table, entries, cases = lively_table(2), [], {}
    while turn := table.match.turn:
        honest = table.honest_body()
        tries = [
            (name, fault, [table.at(turn.seat).sign(table.match, body)])
            for name, fault, body in bad_bodies(table, honest)
        ]
        if turn == (Step.SPLIT, 0):
            tries += wrong_share(table, honest)
        if table.match.deal and not (table.match.sheet or table.match.deal.history):
            tries += *bad_entries(table, honest), *changes(twin_of(table), honest)
        for name, expected, items in tries:
            if name not in cases:
                cases[name] = case(table, name, expected, items)
        table.write(honest, proven=True)
        head, fingerprint = table.match.head.hex(), table.match.fingerprint().hex()
        entries.append(
            {"step": turn.step.value, "seat": turn.seat, "hash": head, "state": fingerprint}
        )
    table.endorse()
    others = {name: make() for name, make in RECORDS.items()}
    seeds = [name.encode().hex() for name in NAMES]
    documents = {
        "primitives.json": primitives(),
        "match.json": {"seeds by place": seeds, **described(table.match), "entries": entries},
        "records.json": {n: described(t.match) | outcome(t.match) for n, t in others.items()},
        "messages.json": messages(table),
        "cases.json": list(cases.values()),
    }
    made = {name: (json.dumps(data, indent=1) + "\n").encode() for name, data in documents.items()}
    return made | {f"{n}.ropjarka": t.record() for n, t in {"match": table, **others}.items()}
