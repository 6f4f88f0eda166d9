"""Writes protocol/vectors/ from fixed randomness: `python -m tools.vectors`.

Each case's expected fault is stated here by hand, so the vectors hold the referee to the spec.
"""

import copy
import json
from pathlib import Path

from msgspec.structs import replace

from ropjarka_protocol.codec import encode
from ropjarka_protocol.crypto import group, hashing
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.entries import Act, Concede, Entry, Handover, Open, Reveal, Signed
from ropjarka_protocol.log import Dropped, Log
from ropjarka_protocol.match import Step
from ropjarka_protocol.rules.cards import ALL_CARDS, each
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Ask, Bid, Declare, Pass, Play, Raise
from ropjarka_protocol.rules.notation import card_text, cards_text, move_text
from ropjarka_protocol.seat import Secrets
from tests.support.table import NAMES, Table, signed_charter, signers

FOLDER = Path(__file__).parent.parent / "protocol" / "vectors"
SEED = 3
ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")
NO_POINTS = {
    "identity": group.IDENTITY,
    "order two": ORDER_TWO,
    "mixed order": group.add(card_points()[0], ORDER_TWO),
    "identity, with y above the prime": bytes.fromhex("ee" + "ff" * 30 + "7f"),
    "off the curve": bytes([2]) + bytes(31),
    "31 bytes": card_points()[0][:31],
}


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
        ],
    }


def successor():
    table = lively_table(1).play(lambda match: match.length == 24, proven=True)
    names = [*table.match.names[:3], "Newcomer"]
    table.items.append(
        signed_charter(table.rng, table.match.charter.options, names, table.match.carry())
    )
    table.log.add(table.items[-1])
    table.secrets = [Secrets(key, table.match, table.rng.randbytes) for key in signers(names)]
    return table.play(proven=True)


def bad_bodies(table, honest):
    """(name, fault or None, body) for all that the seat on turn could try here."""
    match, (step, seat) = table.match, table.match.turn
    if step is Step.COMMIT:
        yield "conceding before there are teams", "wrong-step", Concede()
    if step is Step.OPEN:
        yield "another nonce than the one promised", "false-draw", Open(bytes(32))
    if step is Step.SHUFFLE:
        first, second, *rest = honest.points
        yield "two cards swapped", "bad-shuffle", replace(honest, points=(second, first, *rest))
        yield "a card twice", "bad-shuffle", replace(honest, points=(first, first, *rest))
        yield "a card missing", "bad-shuffle", replace(honest, points=(first, *rest))
        yield "a link too many", "bad-shuffle", replace(honest, chain=(*honest.chain, first))
        yield "a proof of zeros", "bad-shuffle", replace(honest, proof=(bytes(32),) * 42)
        for name, spelling in NO_POINTS.items():
            yield (
                f"no point: {name}",
                "bad-encoding",
                replace(honest, points=(spelling, second, *rest)),
            )
    if step in (Step.MIX, Step.SEAL):
        yield (
            f"a {step.value} under another key",
            "bad-shuffle",
            replace(honest, key=card_points()[0]),
        )
    if step in (Step.UNMASK, Step.TAKE, Step.RELEASE):
        wrong = replace(honest, points=honest.points[::-1])
        yield f"a wrong {step.value}", "bad-rekey", wrong
        challenge, response = honest.proof
        large = (int.from_bytes(response, "little") + group.ORDER).to_bytes(32, "little")
        yield "a scalar above the order", "bad-encoding", replace(honest, proof=(challenge, large))
    if step is Step.REVEAL:
        when = "after the result" if match.result else "before the result"
        yield (
            f"a false reveal {when}",
            None if match.result else "false-reveal",
            Reveal(honest.keys[::-1]),
        )
    if step is Step.MOVE:
        yield from bad_moves(table, table.view(seat), honest)


def bad_moves(table, view, honest):
    match, deal = table.match, view.deal

    def proven(move):
        return table.at(view.seat).move(match, view, move)

    yield "no body of any kind", "malformed", ["shrug"]
    yield "a reveal in a move's place", "wrong-step", Reveal(())
    yield "a concession", None, Concede()
    if deal.phase is Phase.AUCTION:
        yield "a bid past the limit", "illegal-move", Act(f"bid {deal.bids[-1] + 5}")
        yield "a bid with a leading zero", "malformed", Act("bid 050")
    if deal.phase is Phase.GIVE:
        tags, others = match.cards.hands[view.seat], match.cards.hands[view.seat - 1]
        yield "a gift of three", None, Handover(tags[:3])
        yield "a gift of five", None, Handover(tags[:5])
        yield "a gift of one tag twice", "bad-gift", Handover((*tags[:3], tags[0]))
        yield "a gift of another's tag", "bad-gift", Handover((*tags[:3], others[0]))
    if deal.phase is Phase.PLAY:
        lacking = next(each(ALL_CARDS & ~view.hand & ~deal.played), None)
        if lacking is not None:
            yield "a card not held", "card-not-held", proven(Play(lacking))
        if deal.played:
            yield "a card played before", "illegal-move", proven(Play(next(each(deal.played))))
        else:
            yield "a marriage before any trick", "illegal-move", proven(Declare(0))
        if honest.points:
            yield "a move without its proof", "unproven-move", replace(honest, proof=())
        for card in each(view.hand & ~view.playable):
            yield "a discard while able to follow", "could-follow", proven(Play(card))
        for suit in deal.open_suits if deal.may_call else ():
            if not view.allows(Declare(suit)):
                yield "a marriage not held", "false-marriage", proven(Declare(suit))
    if deal.phase is Phase.ANSWER and not view.allows(Answer(None)):
        yield "a marriage denied", "hid-marriage", proven(Answer(None))


def bad_entries(table, honest):
    """(name, expected, items) for faults around the body."""
    match = table.match
    writer, bystander = table.at(match.turn.seat), table.at(match.turn.seat - 1)
    good, twin = writer.sign(match, honest), writer.sign(match, Concede())
    fields = Entry(match.id, match.length, match.head, writer.author, encode(honest))
    yield "a wrong signature", "dropped", [Signed(good.data, twin.signature)]
    yield "signed as chat", "dropped", [Signed(good.data, writer.signer.sign("chat", good.data))]
    yield "out of turn", "dropped", [bystander.sign(match, honest)]
    yield "another match", "dropped", [replace(fields, match=bytes(32)).sign(writer.signer)]
    yield "another predecessor", "dropped", [replace(fields, previous=match.id).sign(writer.signer)]
    yield "a gap", "dropped", [replace(fields, index=match.length + 1).sign(writer.signer)]
    yield "the same entry again", "dropped", [good, good]
    yield "a fork", "signed-twice", [good, twin]


def case(table, name, expected, items):
    log = Log(table.items[0])
    log.match, log.chains = table.match, [copy.copy(chain) for chain in table.log.chains]
    chain = log.chains[0]
    chain.items, chain.hashes, chain.entries = chain.items[:], chain.hashes[:], chain.entries[:]
    try:
        for item in items:
            log.add(item)
    except Dropped:
        found, outcome = "dropped", {"dropped": True}
    else:
        found, outcome = log.match.verdict and log.match.verdict.fault.value, standing(log.match)
    if found != expected:
        raise AssertionError(f"{name}: expected {expected}, got {found}")
    hexes = [encode(item).hex() for item in items]
    return {"name": name, "after": len(table.items), "items": hexes, **outcome}


def files():
    table, entries, cases = lively_table(2), [], {}
    while turn := table.match.turn:
        honest, state = table.honest_body(), table.rng.getstate()
        for name, fault, body in bad_bodies(table, honest):
            if name not in cases:
                signed = table.at(turn.seat).sign(table.match, body)
                cases[name] = case(table, name, fault, [signed])
        for name, expected, items in bad_entries(table, honest) if len(entries) == 17 else ():
            cases[name] = case(table, name, expected, items)
        table.rng.setstate(state)  # so that a new case does not change the match
        table.write(honest, proven=True)
        head, fingerprint = table.match.head.hex(), table.match.fingerprint().hex()
        entries.append(
            {"step": turn.step.value, "seat": turn.seat, "hash": head, "state": fingerprint}
        )
    seeds = [name.encode().hex() for name in NAMES]
    replaced = successor()
    documents = {
        "primitives.json": primitives(),
        "match.json": {"seeds by place": seeds, **described(table.match), "entries": entries},
        "successor.json": described(replaced.match),
        "cases.json": list(cases.values()),
    }
    made = {name: (json.dumps(data, indent=1) + "\n").encode() for name, data in documents.items()}
    return made | {"match.ropjarka": table.record(), "successor.ropjarka": replaced.record()}


if __name__ == "__main__":
    for file_name, content in files().items():
        (FOLDER / file_name).write_bytes(content)
