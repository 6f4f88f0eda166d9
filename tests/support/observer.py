"""A spy with the whole log and some laptops' identities, who matches points to learn hidden cards.

It derives what keys it can, and puts together any key of which it can work out all three shares.
It takes those keys off every published card, and treats two points as one card when they are equal,
or when a move or an ordered list says so. It also tries every pair of those points against each
king-plus-queen sum from a "no trump".
"""

from functools import lru_cache
from math import prod

from nacl.bindings import crypto_core_ed25519_sub

from ropjarka_protocol.codec import decode
from ropjarka_protocol.crypto.group import GENERATOR, inverse, multiply
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.crypto.shares import others, pad, share
from ropjarka_protocol.entries import Act, Body, Show, SplitKey
from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.cards import MARRIAGES, SUIT_LETTERS, each
from ropjarka_protocol.rules.hand_conditions import NoMarriage, conditions
from ropjarka_protocol.rules.moves import Give
from ropjarka_protocol.rules.notation import card_text
from ropjarka_protocol.rules.seats import SEATS, partner_of
from ropjarka_protocol.seat import Secrets

# Coalitions and moments of one deal repeat most of each other's arithmetic.
_multiply = lru_cache(50_000)(multiply)
_subtract = lru_cache(200_000)(crypto_core_ed25519_sub)


class _Cards:
    """Points, in sets that are known to hide one card."""

    def __init__(self):
        self.parent = {}

    def find(self, point):
        while self.parent.setdefault(point, point) != point:
            point = self.parent[point]
        return point

    def join(self, first, second):
        self.parent[self.find(first)] = self.find(second)


def _shown(log):
    """Each image that a move of this deal has published, with its card or its marriage's suit."""
    bodies = [decode(entry.body, Body) for chain in log.chains for entry in chain.entries]
    dealt = max(n for n, body in enumerate(bodies) if isinstance(body, SplitKey))
    acts = iter(body for body in bodies[dealt:] if isinstance(body, Act | Show))
    deal, singles, sums = log.match.deal.start, [], []
    for seat, move in log.match.deal.history:
        images = iter(() if isinstance(move, Give) else next(acts).points)
        for condition in conditions(deal, move):
            if isinstance(condition, NoMarriage):
                sums += [(next(images), suit) for suit in condition.suits]
            else:
                singles += [(next(images), card) for card in each(condition.cards)]
        deal = apply(deal, seat, move)
    return singles, sums


def keys_found(masked, laptops):
    """The secrets of the deal's keys, by public key: derived from a seed, or put together."""
    keys = [key for seat in masked.keys for key in seat[1:]]
    rings = [Secrets(signer, 0).keyring for signer in laptops]
    tries = [ring.new_key(key.salt) for ring in rings for key in keys]
    found = {_multiply(secret, GENERATOR): secret for secret in tries}
    found = {key.public: found[key.public] for key in keys if key.public in found}
    while True:
        known = shares_found(masked, found)
        whole = {
            key.public: key.split.rest + sum(known[point] for point in key.split.points)
            for key in keys
            if key.split and key.public not in found and known.keys() >= set(key.split.points)
        }
        if not whole:
            return found
        found |= whole


def shares_found(masked, secrets):
    """By their points. Every known key is tried on every public one, and every pad that gives."""
    publics = [key.public for seat in masked.keys for key in seat]
    commons = {*publics, *(_multiply(k, public) for k in secrets.values() for public in publics)}
    found = {}
    for giver, keys in enumerate(masked.keys):
        for index, key in enumerate(keys[1:]):
            tries = [share(c, key, giver, to) for c in commons for to in others(giver)]
            for passed in masked.passed:
                if passed.lost == giver and index < len(passed.padded):
                    pads = [0, *(pad(c, key, passed.sender, passed.runner) for c in commons)]
                    tries += [passed.padded[index] - each for each in pads]
            points = {_multiply(value, GENERATOR): value for value in tries}
            found |= {p: points[p] for p in (key.split.points if key.split else ()) if p in points}
    return found


def learnt(log, laptops):
    """All that the spy can tell of the deal in play, as a set of sentences."""
    match, masked, same = log.match, log.match.cards, _Cards()
    singles, sums = _shown(log)
    keys = keys_found(masked, laptops)
    firsts = prod(keys.get(seat[1].public, 1) for seat in masked.keys)
    undo = set(map(inverse, {*keys.values(), firsts}))
    for layer in masked.layers:
        for before, after in zip(layer.before, layer.after, strict=True):
            same.join(after, before if layer.in_order else after)
    for image, card in singles:
        same.join(image, card_points()[card])
    for point in list(same.parent):
        for key in undo:
            same.join(_multiply(key, point), point)

    names = {
        same.find(point): f"half of {SUIT_LETTERS[suit]}"
        for both, suit in sums
        for point in same.parent
        if _subtract(both, point) in same.parent
    }
    names |= {same.find(point): card_text(card) for card, point in enumerate(card_points())}

    def named(tags):
        return {names[card] for card in map(same.find, tags) if card in names}

    gone = set(map(card_text, each(match.deal.played)))
    facts = {f"{seat} holds {name}" for seat in SEATS for name in named(masked.hands[seat]) - gone}
    facts |= {f"{gift.giver} gave {name}" for gift in masked.gifts for name in named(gift.given)}
    there, back, *_ = *(set(map(same.find, gift.given)) for gift in masked.gifts), set(), set()
    return facts | ({f"{len(there & back)} came back"} if there & back else set())


def at_a_real_table(table, coalition):
    """What the same people would know for certain with real cards, in the spy's words."""
    deal, facts = table.match.deal, set()

    def tell(who, verb, cards):
        facts.update(f"{who} {verb} {card_text(card)}" for card in each(cards))

    for call in deal.calls:
        tell(call.seat, "holds", MARRIAGES[call.suit] & ~deal.played)
    tell(deal.claimer, "holds", deal.shown)
    for view in map(table.view, coalition):
        tell(view.seat, "holds", view.hand)
        tell(view.seat, "gave", view.gave)
        tell(partner_of(view.seat), "gave", view.received)
        if view.gave & view.received:
            facts.add(f"{(view.gave & view.received).bit_count()} came back")
    return facts


def leaks(table, seats, laptops=None):
    """What some laptops, by default those of the seats, learn beyond what the seats may know."""
    laptops = list(map(table.laptop, seats)) if laptops is None else laptops
    known, allowed = learnt(table.log, laptops), at_a_real_table(table, seats)
    assert allowed <= known, "the spy misses what it is meant to see"
    return known - allowed
