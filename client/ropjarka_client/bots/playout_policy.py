"""A fitted sense of which card to play, quick enough to play out thousands of deals a move.

It looks only at the hand of the seat on turn, so a playout is a fair game, not one with open cards.
"""

from ropjarka_protocol.rules.cards import MARRIAGES, SUIT_CARDS, Card, Cards
from ropjarka_protocol.rules.seats import partner_of
from ropjarka_protocol.rules.tricks import legal_cards

from .layout import Layout, Result, married
from .linear_model import Context, Model, Traits
from .suit_features import CARD_TRAITS, SUIT, card_traits

# A suit's context, its lowest card, and the ranks to choose from with their traits.
Choice = tuple[Context, Card, tuple[tuple[int, Traits], ...]]

_STAGE = (0, 0, 0, 0, 1, 1, 1, 2, 2, 2)
_SUITS = tuple((suit, 9 * suit, SUIT_CARDS[suit], MARRIAGES[suit]) for suit in range(4))


def _cues(
    act: str,
    role: int,
    place: int,
    holder: int,
    rich: bool,
    married: bool,
    borgo: int,
    stage: int,
    trumps: int,
    void: int,
    uncalled: bool,
) -> list[str]:
    side = "defence" if role & 1 else f"role {role}"
    cues = [
        "any",
        f"trumps {trumps}",
        f"role {role}",
        f"{side} trumps {trumps}",
        f"place {place} holder {holder}",
        f"holder {holder} rich {rich:d}",
        f"holder {holder} trumps {trumps}",
        f"holder {holder} married {married:d}",
        f"{side} borgo {borgo}",
        f"holder {holder} borgo {borgo}",
        f"stage {stage} borgo {borgo}",
        f"void {void} ruffs {trumps > 2:d}",
        f"uncalled {uncalled:d} married {married:d}",
    ]
    return [f"{act} {cue}" for cue in cues]


CARDS = Model("cards", CARD_TRAITS, _cues)


def choices(layout: Layout, hand: Cards, legal: Cards) -> list[Choice]:
    """What the seat on turn has to choose from, suit by suit."""
    seat, place, led, trump = layout.turn, layout.place, layout.led, layout.trump
    lacks, uncalled = layout.lacks, layout.uncalled
    out = layout.live ^ hand
    left, partner, right = lacks[seat - 3], lacks[seat - 2], lacks[seat - 1]
    # 0: no trump yet. 1: this suit is trump. 2: the other team has none. 3, 4: it may have some.
    if trump is None:
        trumps = 0
    elif out & SUIT_CARDS[trump] & ~(left & right):
        trumps = 4 if hand & SUIT_CARDS[trump] else 3
    else:
        trumps = 2
    # 0: the other team holds the trick. 1: partner does. 2: and looks like keeping it.
    if led is None:
        act, holder, foes = "lead", 0, left | right
    else:
        act = "follow" if hand & SUIT_CARDS[led] else "discard"
        foes = left if place < 3 else 0
        if (layout.holder ^ seat) & 1:
            holder = 0
        else:
            playable = ~left if left & SUIT_CARDS[led] else SUIT_CARDS[led]
            holder = 1 if place < 3 and layout.threats & out & playable else 2
    won = layout.won
    borgo = 0 if won == 3 else 1 if not won or won >> (seat & 1) & 1 else 2
    role = (seat - layout.bidder) & 3
    rich = place > 0 and layout.pot >= 15
    holds = bool(married(hand & uncalled))
    stage = _STAGE[hand.bit_count()]
    winners = legal & layout.threats
    found: list[Choice] = []
    for suit, base, cards, marriage in _SUITS:
        if legal & cards:
            void = 1 if foes & cards else 2 if place < 2 and partner & cards else 0
            status = 1 if suit == trump else trumps
            fresh = (uncalled & layout.live & marriage) == marriage
            context = act, role, place, holder, rich, holds, borgo, stage, status, void, fresh
            ranks = card_traits(legal >> base & SUIT, out >> base & SUIT, winners >> base & SUIT)
            found.append((context, base, ranks))
    return found


def scores(layout: Layout, hand: Cards) -> dict[Card, float]:
    """Roughly in card points, for the lowest of each run of legal cards that play alike."""
    return {
        base + rank: CARDS.score(context, traits)
        for context, base, ranks in choices(
            layout, hand, legal_cards(hand, layout.led, layout.free_trump)
        )
        for rank, traits in ranks
    }


def favourite(layout: Layout) -> Card:
    hand = layout.hands[layout.turn]
    legal = legal_cards(hand, layout.led, layout.free_trump)
    if not legal & legal - 1:
        return legal.bit_length() - 1
    best, card = -1e9, 0
    for context, base, ranks in choices(layout, hand, legal):
        row = CARDS[context]
        for rank, (a, b, c, d, e) in ranks:  # `CARDS.score`, unrolled: this is the hottest loop
            score = row[a] + row[b] + row[c] + row[d] + row[e]
            if score > best:
                best, card = score, base + rank
    return card


def make_call(layout: Layout) -> None:
    """Declare the best marriage in hand, or else ask."""
    seat = layout.turn
    while layout.may_call and (suits := married(layout.hands[seat] & layout.uncalled)):
        layout.call(seat, suits[0])
    asks = layout.asked or (layout.may_call and layout.may_ask)
    if asks and (suits := married(layout.hands[seat - 2] & layout.uncalled)):
        layout.call(partner_of(seat), suits[0])
    layout.may_call = layout.asked = False


def play_out(layout: Layout) -> Result:
    """Play the rest of the deal by the playout policy. The layout is used up."""
    for _ in range(layout.live.bit_count()):
        if layout.may_call or layout.asked:
            make_call(layout)
        layout.play(favourite(layout))
    return layout.result
