"""The cheat's catalogue: what a dishonest seat with a real key signs, and the verdict it earns.

Each cheat takes the place of one entry of the story in `positions`.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import msgpack
from msgspec.structs import replace

from ropjarka_protocol.codec import encode
from ropjarka_protocol.crypto.group import (
    GENERATOR,
    ORDER,
    add,
    decode_scalar,
    encode_scalar,
    multiply,
    multiply_all,
)
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.same_key import SameKey
from ropjarka_protocol.crypto.shares import others
from ropjarka_protocol.entries import (
    Act,
    Commit,
    Complaint,
    Concede,
    ConcedeJointly,
    Entry,
    Handover,
    Open,
    Rekey,
    Reshuffle,
    Reveal,
    Shares,
    SplitKey,
)
from ropjarka_protocol.hand_evidence import points_for
from ropjarka_protocol.rules.hand_conditions import conditions
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.rules.moves import Claim
from ropjarka_protocol.rules.notation import parse_card, parse_cards, parse_move
from ropjarka_protocol.share_checks import complaint_statement
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.verdict import Fault
from tests.support import forgery
from tests.support.rigged import SEED, shuffle_body, stopped

GIFT, GIFT_BACK = "3 give 9H AD JS AS", "1 give 9H JD TD JS"
KEY = 1234567  # the cheat's own
TRUMP_FREELY = Terms(rules=HouseRules(trump_freely=True))


class Cheat(NamedTuple):
    moment: str
    fault: Fault
    forge: Callable  # from the table at that moment to a body, or to its bytes
    terms: Terms | None = None

    def attempt(self):
        """The table just before the false entry, and that entry."""
        table = stopped(self.moment, terms=self.terms) if self.terms else stopped(self.moment)
        body = self.forge(table)
        return table, signed(table, body)


def signed(table, body):
    match, data = table.match, body if isinstance(body, bytes) else encode(body)
    return Entry(match.id, match.length, match.head, table.own.author, data).sign(table.own.signer)


def honest(table, moment):
    return table.body(moment) if moment.count(" ") > 1 else table.honest_body()


def edited(moment, fault, field, change):
    """The honest body with one field changed. In a mix or a seal, it is the shuffle's."""
    return Cheat(moment, fault, lambda table: changed(honest(table, moment), field, change))


def changed(body, field, change):
    if isinstance(body, Reshuffle) and field not in ("shuffle", "split"):
        return replace(body, shuffle=changed(body.shuffle, field, change))
    return replace(body, **{field: change(getattr(body, field))})


def body(moment, fault, value):
    return Cheat(moment, fault, lambda table: value)


def move(moment, fault, text):
    """Another move, with true images and a true proof."""
    return Cheat(moment, fault, lambda table: table.body(text))


def copied_draw(table):
    """Seat 1 repeats seat 0's commitment, and then its nonce."""
    first = stopped("0 commit")
    table.write(first.honest_body())
    table.play(until=lambda match: len(match.nonces) == 1)
    return Open(table.match.nonces[0])


def false_deck(change, table, k=KEY, key=KEY, kind=None, **how):
    new_key = multiply(key, table.match.cards.key(table.seat))
    statement = forgery.masked_under(k, table.shuffle_statement(new_key, ()), change)
    statement = kind(*statement) if kind else statement
    shuffle = shuffle_body(statement, forgery.forge_shuffle(statement, k, **how))
    if table.match.deal is None:
        return shuffle
    return Reshuffle(
        shuffle, SplitKey((GENERATOR,) * 3, encode_scalar(key * table.own.key(table.match) - 3))
    )


def deck(moment, change, fault=Fault.BAD_SHUFFLE, **how):
    return Cheat(moment, fault, partial(false_deck, change, **how))


def evidence(table, text):
    """The true statement behind a move's conditions."""
    match, seat = table.match, table.seat
    points = points_for(conditions(match.deal, parse_move(text)[1]))
    images = multiply_all(table.own.key(match), points)
    return SameKey(match.context(seat), match.cards.key(seat), points, images)


def lie(moment, text, change, key=None):
    """A move with a changed statement, and a proof made for that statement."""

    def forge(table):
        statement = change(table, evidence(table, text))
        proof = statement.prove(key or table.own.key(table.match))
        return Act(text[2:], tuple(statement.images), proof)

    return Cheat(moment, Fault.UNPROVEN_MOVE, forge)


def tags(table, seat=None):
    return table.match.cards.hands[table.seat if seat is None else seat]


def own_tags_as_images(table, statement):
    return statement._replace(images=tags(table)[: len(statement.points)])


def decoys(table, statement, keep=1):
    return statement._replace(
        images=statement.images[:keep] + multiply_all(KEY, statement.points[keep:])
    )


def first_point_only(table, statement):
    return statement._replace(points=statement.points[:1], images=statement.images[:1])


def second_spelling(table, text="0 play 6S"):
    statement, match = evidence(table, text), table.match
    held = set(statement.images[1:]) & set(tags(table))
    return Act(text[2:], *forgery.respell(statement, table.own.key(match), held))


def false_rekey(moment, change):
    """A change to the points that the seat publishes, and a proof made for the changed ones."""

    def forge(table):
        match, seat, cards = table.match, table.seat, table.match.cards
        taking, true = "take" in moment, table.honest_body().points
        if taking:
            pair = cards.gifts[-1].given, true
        else:
            pair = true, cards.to_unmask(seat) if "unmask" in moment else cards.gifts[-1].passing
        statement = SameKey(match.context(seat), cards.key(seat), *pair)
        field = "images" if taking else "points"
        false = change(statement, field)
        return Rekey(getattr(false, field), false.prove(table.own.key(match)))

    return Cheat(moment, Fault.BAD_REKEY, forge)


def swapped(statement, field):
    first, *middle, last = getattr(statement, field)
    return statement._replace(**{field: (last, *middle, first)})


def face_up(statement, field):
    return statement._replace(**{field: card_points()[:1] + getattr(statement, field)[1:]})


def gift(moment, choose):
    return Cheat(moment, Fault.BAD_GIFT, lambda table: Handover(tuple(choose(table))))


def tag_of(table, card):
    return multiply(table.own.key(table.match), card_points()[parse_card(card)])


def claim(moment, fault, cards, change=lambda table, show: show):
    """A claim of the rest that shows those cards, with true images and a true proof."""

    def forge(table):
        show = table.own.move(table.match, table.view(table.seat), Claim(parse_cards(cards)))
        return change(table, show)

    return Cheat(moment, fault, forge)


def complaint(moment, giver, common=None):
    """Of true shares. `common` makes up a secret, by which they would be wrong."""

    def forge(table):
        if common is None:
            return table.own.complaint_of(table.match, giver)
        point, key = common(table)
        statement = complaint_statement(table.match, table.seat, giver, point)
        return Complaint(giver, point, statement.prove(key))

    return Cheat(moment, Fault.FALSE_COMPLAINT, forge)


def with_wrong_share(body, giver, receiver):
    """The split still adds up, so only the receiver can tell."""
    if isinstance(body, Reshuffle):
        return replace(body, split=with_wrong_share(body.split, giver, receiver))
    points, place = list(body.points), others(giver).index(receiver)
    points[place] = add(points[place], GENERATOR)
    return replace(body, points=tuple(points), rest=encode_scalar(decode_scalar(body.rest) - 1))


def first_key(table, seat):
    return table.match.cards.keys[seat][1].public


def under_key(giver, key):
    return lambda table: (multiply(key(table), first_key(table, giver)), key(table))


def elsewhere(context):
    return lambda table, statement: statement._replace(context=context(table.match))


def respelt(scalar):
    return (decode_scalar(scalar) + ORDER).to_bytes(32, "little")


def with_first(value):
    return lambda items: (value, *items[1:])


DRAW = {
    "another nonce than was promised": body("2 open", Fault.FALSE_DRAW, Open(bytes(32))),
    "the last nonce chosen at leisure": body("3 open", Fault.FALSE_DRAW, Open(b"7" * 32)),
    "another seat's commitment and nonce": Cheat("1 commit", Fault.FALSE_DRAW, copied_draw),
    "a concession before there are teams": body("1 commit", Fault.WRONG_STEP, Concede()),
    "a second commitment": body("0 open", Fault.WRONG_STEP, Commit(bytes(32))),
}

BLEND = {"corner": forgery.BLENDING}
SHUFFLES = {
    **{
        f"a deck {n}": deck("2 shuffle", how[0], **how[1]) for n, how in forgery.FALSE_DECKS.items()
    },
    "a stacked deck": deck("3 shuffle", lambda _: multiply_all(KEY, card_points())),
    "a deck with a foreign card": deck("0 shuffle", with_first(GENERATOR)),
    "a deck under another key than the published": deck("1 shuffle", tuple, key=KEY + 1),
    "a chain with one link too many": deck(
        "1 shuffle",
        forgery.blended,
        kind=forgery.AnyLengthChain,
        **BLEND,
    ),
    "a chain whose errors cancel": deck(
        "1 shuffle", forgery.blended, mend=forgery.cancelling_links, **BLEND
    ),
    "a key of zero": deck("0 seal", tuple, Fault.BAD_ENCODING, k=0, key=0),
    "a card marked with a small order": edited(
        "0 shuffle", Fault.BAD_ENCODING, "points", lambda p: (add(p[0], forgery.ORDER_TWO), *p[1:])
    ),
    "a card doubled in the mix": deck("1 mix", lambda points: (points[0], *points[:-1])),
    "a card marked in the mix": deck("3 mix", forgery.scaled, corner=forgery.SCALING),
    "a fresh ace in the seal": deck("2 seal", with_first(card_points()[parse_card("AH")])),
    "a lead instead of the mix": body("3 mix", Fault.WRONG_STEP, Act("play AD")),
    "a lead instead of the seal": move("1 seal", Fault.WRONG_STEP, "1 play AH"),
}

REKEYS = {
    f"{name} at {moment[2:]}": false_rekey(moment, change)
    for moment in ("2 unmask", "1 take", "3 release")
    for name, change in {
        "two cards swapped": swapped,
        "a chosen card": face_up,
        "errors that cancel": forgery.cancelling,
    }.items()
}

GIFTS = {
    "one tag twice": gift(GIFT, lambda t: (*tags(t)[:3], tags(t)[0])),
    "four tags and one again": gift(GIFT, lambda t: (*tags(t)[:4], tags(t)[0])),
    "one tag twice among three": gift(GIFT, lambda t: (*tags(t)[:2], tags(t)[0])),
    "an opponent's tag": gift(GIFT, lambda t: (*tags(t)[:3], tags(t, 0)[0])),
    "the taker's own tag": gift(GIFT_BACK, lambda t: (*tags(t)[:3], tags(t, 3)[0])),
    "a face, for the taker to tag": gift(GIFT, lambda t: (*tags(t)[:3], card_points()[8])),
    "the tag of a card not held": gift(GIFT, lambda t: (*tags(t)[:3], tag_of(t, "AH"))),
    "tags from before the mix": gift(GIFT_BACK, lambda t: t.match.cards.gifts[0].received),
    "a second spelling of a tag": gift(
        GIFT, lambda t: (*tags(t)[:3], add(tags(t)[0], forgery.ORDER_TWO))
    ),
    "a gift in the open": body(GIFT, Fault.MALFORMED, Act("give 9H AD JS AS")),
    "a gift of nothing named": body(GIFT, Fault.MALFORMED, Act("give ?")),
    "a gift during play": Cheat("1 play KH", Fault.ILLEGAL_MOVE, lambda t: Handover(tags(t)[:4])),
    "a miscount to void a deal": body("0 play KC", Fault.ILLEGAL_MOVE, Handover(())),
}

ILLEGAL = {
    name: move(moment, Fault.ILLEGAL_MOVE, text)
    for name, moment, text in [
        ("appointing an opponent", "3 appoint 1", "3 appoint 0"),
        ("passing as the opener", "1 bid 100", "1 pass"),
        ("a bid past the limit", "2 bid 120", "2 bid 305"),
        ("a bid that is no higher", "2 bid 120", "2 bid 100"),
        ("a raise past the limit", "1 raise 200", "1 raise 305"),
        ("a second raise", "1 play AH", "1 raise 205"),
        ("a card played before", "1 play KH", "1 play AH"),
        ("a trump before winning a trick", "1 play AH", "1 declare H"),
        ("a trump in the middle of a trick", "0 play 6D", "0 declare C"),
        ("a trump called again", "0 declare S", "0 declare C"),
        ("asking too early as bidder", "1 declare H", "1 ask"),
        ("asking after declaring", "1 play KH", "1 ask"),
        ("an answer to no question", "0 declare S", "0 answer S"),
    ]
}

HIDDEN_HANDS = {
    "a card not held": move("1 play AH", Fault.CARD_NOT_HELD, "1 play AC"),
    "a card given away": move("1 play AH", Fault.CARD_NOT_HELD, "1 play TD"),
    "a discard not held": move("0 play 6D", Fault.CARD_NOT_HELD, "0 play AC"),
    "a card not held, shown as one's tag": lie("1 play AH", "1 play AC", own_tags_as_images),
    "a card without its evidence": body("1 play AH", Fault.UNPROVEN_MOVE, Act("play AH")),
    "a discard while able to follow": move("0 play 9C", Fault.COULD_FOLLOW, "0 play 6S"),
    "a discard with one card to follow": move("3 play JH", Fault.COULD_FOLLOW, "3 play 9S"),
    "a discard behind decoys": lie("0 play 9C", "0 play 6S", decoys),
    "a discard that skips its proof of a void": lie("0 play 9C", "0 play 6S", first_point_only),
    "a discard behind second spellings": Cheat("0 play 9C", Fault.BAD_ENCODING, second_spelling),
    "half a marriage": move("1 declare H", Fault.FALSE_MARRIAGE, "1 declare D"),
    "half a marriage in answer": move("3 answer none", Fault.FALSE_MARRIAGE, "3 answer D"),
    "a marriage shown as two other tags": lie("1 declare H", "1 declare S", own_tags_as_images),
    "a false 'no trump'": move("0 answer C", Fault.HID_MARRIAGE, "0 answer none"),
    "a false 'no trump' under another key": lie(
        "0 answer C", "0 answer none", partial(decoys, keep=0), KEY
    ),
    "a false 'no trump' for one suit only": lie("0 answer C", "0 answer none", first_point_only),
    "points beside a bid": body("1 bid 100", Fault.UNPROVEN_MOVE, Act("bid 5", (GENERATOR,))),
    "a proof beside a bid": body("1 bid 100", Fault.UNPROVEN_MOVE, Act("bid 5", (), (bytes(32),))),
}

# Seat 1 then holds AD KD 7C, and spades are trump. TS, QS and AD would take the rest.
LATE_LEAD = "1 play AD"
CLAIMS = {
    "a false claim": claim(LATE_LEAD, Fault.ILLEGAL_MOVE, "AD KD 7C"),
    "a false claim at the first lead": move("1 play AH", Fault.ILLEGAL_MOVE, "1 claim"),
    "a claim with a card not held": claim(LATE_LEAD, Fault.CARD_NOT_HELD, "AD TS QS"),
    "a claim with cards not held, shown as one's tags": claim(
        LATE_LEAD,
        Fault.UNPROVEN_MOVE,
        "AD TS QS",
        lambda table, show: replace(show, points=tags(table)[:3]),
    ),
    "a claim without its evidence": claim(
        LATE_LEAD,
        Fault.UNPROVEN_MOVE,
        "AD TS QS",
        lambda _, show: replace(show, points=(), proof=()),
    ),
    "a claim that hides its losers": claim("1 play AH", Fault.ILLEGAL_MOVE, "AH TH KH QH"),
    "a claim with cards already played": claim(LATE_LEAD, Fault.ILLEGAL_MOVE, "AH TH AS"),
    "a claim with one card twice": claim(
        LATE_LEAD,
        Fault.MALFORMED,
        "AD TS QS",
        lambda _, s: replace(s, cards=(s.cards[0], *s.cards)),
    ),
    "a claim in the middle of a trick": claim("2 play 8D", Fault.ILLEGAL_MOVE, "TS QS TC"),
    "a claim that shows no hand": body(LATE_LEAD, Fault.MALFORMED, Act("claim")),
}

FREE_TRUMPS = {
    **{
        f"{name} under trump_freely": cheat._replace(terms=TRUMP_FREELY)
        for name, cheat in {
            "a discard while able to follow": move("0 play 9C", Fault.COULD_FOLLOW, "0 play 6S"),
            "a discard passed off as a trump": lie("0 play 9C", "0 play 6S", first_point_only),
            "last call's trump passed off": lie("2 play 8D", "2 play TC", first_point_only),
            "a trump not held": move("2 play 8D", Fault.CARD_NOT_HELD, "2 play TS"),
        }.items()
    },
    "a free trump without trump_freely": lie("3 play TD", "3 play TS", first_point_only),
}

SHARES = {
    "shares that do not add up": edited(
        "2 split", Fault.WRONG_SHARE, "points", with_first(GENERATOR)
    ),
    "another seat's split": Cheat(
        "1 split", Fault.WRONG_SHARE, lambda _: stopped("0 split").honest_body()
    ),
    "two shares for three seats": edited(
        "0 split", Fault.WRONG_SHARE, "points", lambda p: (add(p[0], p[1]), p[2])
    ),
    "two shares marked with a small order": edited(
        "0 split",
        Fault.BAD_ENCODING,
        "points",
        lambda p: (add(p[0], forgery.ORDER_TWO), add(p[1], forgery.ORDER_TWO), p[2]),
    ),
    "a second spelling of a split's rest": edited("3 split", Fault.BAD_ENCODING, "rest", respelt),
    "the old key's split in a seal": edited(
        "2 seal", Fault.WRONG_SHARE, "split", lambda _: stopped("2 split").honest_body()
    ),
    **{
        f"a {step} without its split": Cheat(
            f"3 {step}", Fault.WRONG_STEP, lambda table: table.honest_body().shuffle
        )
        for step in ("mix", "seal")
    },
    "a split before the last shuffle": Cheat(
        "3 shuffle", Fault.WRONG_STEP, lambda _: stopped("3 split").honest_body()
    ),
    "an unmask before the last split": Cheat(
        "3 split", Fault.WRONG_STEP, lambda _: stopped("3 unmask").honest_body()
    ),
    "shares released with no seat lost": body("2 bid 120", Fault.WRONG_STEP, Shares((bytes(32),))),
}

COMPLAINTS = {
    "a complaint of a true share": complaint("2 unmask", 1),
    "a complaint of true shares during play": complaint("0 play 9C", 3),
    "a complaint of one's partner": complaint("2 bid 120", 0),
    "a complaint of oneself": complaint("2 unmask", 2),
    "a complaint before the giver's split": complaint("1 split", 2),
    "a complaint before there are keys": body(
        "0 shuffle", Fault.FALSE_COMPLAINT, Complaint(1, GENERATOR, (bytes(32),) * 2)
    ),
    "a complaint with a made-up secret": complaint(
        "2 unmask", 1, lambda table: (GENERATOR, table.own.key(table.match))
    ),
    "a complaint under a made-up key": complaint("2 unmask", 1, under_key(1, lambda _: KEY)),
    "a complaint under a later key": complaint(
        "0 play 9C", 1, under_key(1, lambda table: table.own.key(table.match))
    ),
    "a complaint with a third seat's secret": complaint(
        "2 unmask", 1, under_key(3, lambda table: table.own.key(table.match))
    ),
    "a complaint with a second spelling of the secret": Cheat(
        "2 unmask",
        Fault.BAD_ENCODING,
        lambda table: changed(
            table.own.complaint_of(table.match, 1), "common", partial(add, forgery.ORDER_TWO)
        ),
    ),
}

CONCESSIONS = {
    "a concession without the partner": body("2 bid 120", Fault.FALSE_CONSENT, Concede()),
    "a concession with forged consent": body(
        "2 bid 120", Fault.FALSE_CONSENT, ConcedeJointly(bytes(64))
    ),
}

REVEALS = {
    "a false key": edited("1 reveal", Fault.FALSE_REVEAL, "keys", with_first(encode_scalar(KEY))),
    "a key of zero revealed": edited("0 reveal", Fault.FALSE_REVEAL, "keys", with_first(bytes(32))),
    "keys in another order": edited("3 reveal", Fault.FALSE_REVEAL, "keys", lambda k: k[::-1]),
    "no keys": body("2 reveal", Fault.FALSE_REVEAL, Reveal(())),
}

REUSED = {
    "another seat's shuffle": Cheat(
        "1 shuffle", Fault.BAD_SHUFFLE, lambda _: stopped("0 shuffle").honest_body()
    ),
    "a shuffle from another match": Cheat(
        "0 shuffle", Fault.BAD_SHUFFLE, lambda _: stopped("0 shuffle", seed=SEED + 1).honest_body()
    ),
    "a proof from an earlier index": Cheat(
        "1 play KH", Fault.UNPROVEN_MOVE, lambda _: stopped("1 declare H").body("1 play KH")
    ),
    "a proof for another seat": lie("1 play AH", "1 play AH", elsewhere(lambda m: m.context(3))),
    "a proof for another match": lie(
        "1 play AH", "1 play AH", elsewhere(lambda m: replace(m, id=bytes(32)).context(1))
    ),
}

LISTS = [
    *(("2 seal", Fault.BAD_SHUFFLE, field) for field in ("points", "matrix", "chain", "proof")),
    *(("1 take", Fault.BAD_REKEY, field) for field in ("points", "proof")),
    *(("3 release", Fault.BAD_REKEY, field) for field in ("points", "proof")),
    *(("0 play 6D", Fault.UNPROVEN_MOVE, field) for field in ("points", "proof")),
    ("3 reveal", Fault.FALSE_REVEAL, "keys"),
]
ENCODINGS = {
    **{
        f"{name} as a key": edited("3 mix", Fault.BAD_ENCODING, "key", lambda _, p=point: p)
        for name, point in forgery.NOT_POINTS.items()
    },
    **{
        f"{field} too {name} at {moment[2:]}": edited(moment, fault, field, change)
        for moment, fault, field in LISTS
        for name, change in [("few", lambda items: items[:-1]), ("many", lambda i: i + i[-1:])]
    },
    **{
        f"{field} outside the group at {moment[2:]}": edited(
            moment,
            Fault.BAD_ENCODING,
            field,
            (lambda items: (*items[:-1], respelt(items[-1])))
            if field in ("proof", "keys")
            else (lambda items: (*items[:-1], add(items[-1], forgery.ORDER_EIGHT))),
        )
        for moment, _, field in LISTS
    },
    "a shuffle proof of zeros": edited(
        "3 mix", Fault.BAD_SHUFFLE, "proof", lambda proof: (bytes(32),) * len(proof)
    ),
    "a proof of zeros": edited(
        "1 play AH", Fault.UNPROVEN_MOVE, "proof", lambda _: (bytes(32),) * 2
    ),
}

UNREADABLE = {
    name: body("1 bid 100", Fault.MALFORMED, value)
    for name, value in {
        "an empty body": b"",
        "an unknown kind of body": msgpack.packb(["peek"]),
        "a body with bytes after it": encode(Act("bid 100")) + b"\0",
        "a body spelt the long way": b"\xdc\x00\x04" + encode(Act("bid 100"))[1:],
        "a list of 257": Act("bid 100", (b"",) * 257),
        "no such move": Act("win"),
        "a move in capitals": Act("BID 100"),
        "a bid with a leading zero": Act("bid 0100"),
    }.items()
}

_GROUPS = (
    *(DRAW, SHUFFLES, REKEYS, GIFTS, ILLEGAL, HIDDEN_HANDS, CLAIMS, FREE_TRUMPS, SHARES),
    *(COMPLAINTS, CONCESSIONS, REVEALS, REUSED, ENCODINGS, UNREADABLE),
)
CATALOGUE = {name: cheat for group in _GROUPS for name, cheat in group.items()}
