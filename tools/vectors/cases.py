"""Bad and unusual items. Each expected outcome is stated here, so they hold the log to the spec."""

from msgspec.structs import replace

from ropjarka_protocol.charter import new_charter
from ropjarka_protocol.codec import encode
from ropjarka_protocol.crypto import group
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.shuffle import Shuffled, row
from ropjarka_protocol.entries import (
    Act,
    Concede,
    Entry,
    Handover,
    Open,
    Return,
    Reveal,
    Shares,
    Signed,
)
from ropjarka_protocol.match import Step
from ropjarka_protocol.rules.cards import ALL_CARDS, each
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Answer, Claim, Declare, Play
from tests.support.forgery import with_a_column_too_many
from tests.support.rigged import shuffle_body
from tests.support.staged_logs import twin_of
from tests.support.table import signed_by_people

ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")
NO_POINTS = {
    "identity": group.IDENTITY,
    "order two": ORDER_TWO,
    "mixed order": group.add(card_points()[0], ORDER_TWO),
    "identity, with y above the prime": bytes.fromhex("ee" + "ff" * 30 + "7f"),
    "off the curve": bytes([2]) + bytes(31),
    "31 bytes": card_points()[0][:31],
}


def _false_matrices(context, honest):
    deck, key = card_points(), group.multiply(2, group.GENERATOR)
    doubled = Shuffled(context, group.GENERATOR, key, deck, group.multiply_all(2, deck))
    proof = with_a_column_too_many(doubled, 2, range(len(deck)))
    yield "a column too many", "bad-shuffle", shuffle_body(doubled, proof)
    *first, _ = honest.matrix
    rows = group.total(map(row, range(len(deck))))
    matrix = *first, group.add(rows, group.multiply(-1, group.total(first)))
    yield "a last column that is the identity", "bad-shuffle", replace(honest, matrix=matrix)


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
        if not match.cards.layers and not match.sheet:
            yield from _false_matrices(match.context(seat), honest)
        yield "a proof of zeros", "bad-shuffle", replace(honest, proof=(bytes(32),) * 40)
        for name, spelling in NO_POINTS.items():
            yield (
                f"no point: {name}",
                "bad-encoding",
                replace(honest, points=(spelling, second, *rest)),
            )
    if step in (Step.MIX, Step.SEAL):
        wrong = replace(honest, shuffle=replace(honest.shuffle, key=card_points()[0]))
        yield f"a {step.value} under another key", "bad-shuffle", wrong
        yield f"a {step.value} whose key is not split", "wrong-step", honest.shuffle
    if step is Step.SPLIT:
        yield "shares that do not add up", "wrong-share", replace(honest, rest=bytes(32))
    if step is Step.UNMASK:
        yield (
            "a false complaint",
            "false-complaint",
            table.at(seat).complaint_of(match, seat + 1 & 3),
        )
        yield "shares that no successor calls for", "wrong-step", Shares(())
    if step in (Step.UNMASK, Step.TAKE, Step.RELEASE):
        wrong = replace(honest, points=honest.points[::-1])
        yield f"a wrong {step.value}", "bad-rekey", wrong
        challenge, response = honest.proof
        large = (int.from_bytes(response, "little") + group.ORDER).to_bytes(32, "little")
        yield "a scalar above the order", "bad-encoding", replace(honest, proof=(challenge, large))
    if step is Step.REVEAL:
        yield "a return of one who is here", "false-consent", Return(seat, bytes(64))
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
    yield "a concession", None, table.concession()
    yield "a concession without the partner", "false-consent", Concede()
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
        if not deal.trick.cards and not view.allows(Claim(view.hand)):
            yield "a false claim", "illegal-move", proven(Claim(view.hand))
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


def wrong_share(table, honest):
    """The shares add up, so only their receivers can tell. The first of them to write complains."""
    table = twin_of(table)
    start = len(table.items)
    table.write(replace(honest, points=honest.points[::-1]))
    yield "a wrong share, and the complaint", "wrong-share", table.play().items[start:]


def changes(table, honest):
    """Successors and endorsements. Seat 1 is on turn."""
    match, stand_in = table.match, table.successor(away=[1])
    yield "a stand-in", None, [stand_in]
    yield "a successor by half of the laptops", "dropped", [table.successor(away=[0, 1])]
    unasked = table.successor(newcomers={1: "Newcomer"}, unsigned=[1])
    yield "a newcomer who has not signed", "dropped", [unasked]
    charter = stand_in.open()
    richer = replace(charter.carry, position=replace(match.position(), score=(500, 0)))
    forged = signed_by_people(new_charter(charter.players, charter.terms, False, richer), [1])
    yield "a successor with another score", "dropped", [forged]
    yield "a lower round", "dropped", [table.successor(away=[0], round=2), stand_in]
    without_the_bidder = table.successor(away=[3])
    yield "two successors of one round", "signed-twice", [stand_in, without_the_bidder]

    start, twin = len(table.items), table.at(1).sign(match, honest)
    yield "a successor that cuts the leaver's entry", None, [twin, stand_in]
    yield "a successor that a voter has written past", "dropped", [twin, without_the_bidder]
    table.write(table.concession())
    yield (
        "an ending that one laptop holds, outvoted",
        None,
        [*table.endorse(1).items[start:], stand_in],
    )
    yield (
        "a successor after a result that counts",
        "dropped",
        [*table.endorse(0).items[start:], stand_in],
    )
    yield "a fork after a final result", None, [*table.endorse(2).items[start:], twin]
