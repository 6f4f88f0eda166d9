"""A spy with the whole log and some seats' secrets, who matches points to learn hidden cards.

It takes the keys that it knows off every published card, and treats two points as one card when
they are equal, or when a claim or an ordered list says so. It also tries every pair of those
points against each king-plus-queen sum from a "no trump".
"""

from functools import lru_cache
from math import prod

from nacl.bindings import crypto_core_ed25519_sub

from ropjarka_protocol.codec import decode
from ropjarka_protocol.crypto.group import inverse, multiply
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.entries import Act, Body
from ropjarka_protocol.rules.apply import apply
from ropjarka_protocol.rules.cards import MARRIAGES, SUIT_LETTERS, each
from ropjarka_protocol.rules.conditions import NoMarriage, conditions
from ropjarka_protocol.rules.deal import new_deal
from ropjarka_protocol.rules.moves import Give
from ropjarka_protocol.rules.notation import card_text
from ropjarka_protocol.rules.seats import SEATS, partner_of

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


def _shown(table):
    """Each image that a claim of this deal has published, with its card or its marriage's suit."""
    played = table.match.deal
    bodies = [decode(entry.body, Body) for entry in table.log.chains[-1].entries]
    acts = iter(body for body in bodies if isinstance(body, Act))
    deal, singles, sums = new_deal(played.standing, played.dealer), [], []
    for seat, move in played.history:
        images = iter(() if isinstance(move, Give) else next(acts).points)
        for claim in conditions(deal, move):
            if isinstance(claim, NoMarriage):
                sums += [(next(images), suit) for suit in claim.suits]
            else:
                singles += [(next(images), card) for card in each(claim.cards)]
        deal = apply(deal, seat, move)
    return singles, sums


def learnt(table, coalition):
    """All that the spy can tell of the first deal as it stands, as a set of sentences."""
    match, masked, same = table.match, table.match.cards, _Cards()
    singles, sums = _shown(table)
    keys = [table.at(s).key(match, n) for s in coalition for n in range(1, len(masked.keys[s]))]
    undo = set(map(inverse, {*keys, prod(table.at(s).key(match, 1) for s in coalition)}))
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
    there, back = (set(map(same.find, gift.given)) for gift in masked.gifts)
    return facts | ({f"{len(there & back)} came back"} if there & back else set())


def at_a_real_table(table, coalition):
    """What the same people would know for certain with real cards, in the spy's words."""
    deal, facts = table.match.deal, set()

    def tell(who, verb, cards):
        facts.update(f"{who} {verb} {card_text(card)}" for card in each(cards))

    for call in deal.calls:
        tell(call.seat, "holds", MARRIAGES[call.suit] & ~deal.played)
    for view in map(table.view, coalition):
        tell(view.seat, "holds", view.hand)
        tell(view.seat, "gave", view.gave)
        tell(partner_of(view.seat), "gave", view.received)
        if view.gave & view.received:
            facts.add(f"{(view.gave & view.received).bit_count()} came back")
    return facts
