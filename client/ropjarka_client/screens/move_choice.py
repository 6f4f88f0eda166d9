"""Choosing a move, and confirming it.

Every turn gets a new `Choice`, with nothing chosen, even when only one move is legal. So Enter
alone never plays, and a forced move takes as many keys as a free one.
"""

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.auction import BID_STEP
from ropjarka_protocol.rules.cards import Card, Cards, Suit
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import (
    GIFT_SIZE,
    Bid,
    Claim,
    Declare,
    Give,
    Move,
    Pass,
    Play,
    Raise,
    Volunteer,
)
from ropjarka_protocol.rules.view import View

from ..words.cards import in_order
from .menu import stepped

CLAIM = "c"
LEAP = "amount:leap"  # the button that spares a mouse ten clicks

_SIDEWAYS = {"left": -1, "s-tab": -1, "right": 1, "tab": 1}
_AMOUNT_STEPS = {"up": 1, "+": 1, "down": -1, "-": -1, "pageup": 10, "pagedown": -10, LEAP: 10}
_MOST_DIGITS = 3
_SHORTCUTS: dict[str, Move] = {
    "y": Volunteer(True),
    "j": Volunteer(True),
    "n": Volunteer(False),
    "p": Pass(),
    CLAIM: Claim(),  # one that is not offered could cost a trump, so it needs Enter too
}


class Choice:
    def __init__(self, view: View) -> None:
        self.view = view
        self.giving = view.deal.phase in (Phase.GIVE, Phase.GIVE_BACK)
        self.cursor: Move | None = None  # on a card it is a `Play`, also while giving
        self.picked: Cards = 0
        self.amount = view.deal.bids[0] if view.deal.bids else 0
        self.claim = view.offered_claim()
        self._digits = ""
        legal = [] if self.giving else view.legal_moves()
        self._spoken: list[Move] = [
            move for move in legal if not isinstance(move, Play | Bid | Raise)
        ]

    @property
    def spoken(self) -> list[Move]:
        """The moves that are not cards, in the order of their buttons."""
        return [self._offer, *self._spoken] if self.view.deal.bids else self._spoken

    @property
    def card(self) -> Card | None:
        return self.cursor.card if isinstance(self.cursor, Play) else None

    @property
    def move(self) -> Move | None:
        """What Enter would do."""
        if not self.giving:
            return self.cursor
        return Give(self.picked) if self.cursor and self.picked.bit_count() == GIFT_SIZE else None

    @property
    def marriages(self) -> list[Suit]:
        """Those that could be declared now."""
        return [move.suit for move in self._spoken if isinstance(move, Declare)]

    def press(self, key: str) -> Move | None:
        """Returns a move once it is confirmed. Raises `Explained` if the key is refused."""
        kind, _colon, which = key.partition(":")
        digits, self._digits = self._digits, ""
        if key == "enter":
            return self._confirmed()
        if key == CLAIM and self.claim:
            return self.claim
        if key in _SIDEWAYS:
            self.cursor = stepped(self._options(), self.cursor, _SIDEWAYS[key])
        elif key == "escape":
            self.cursor, self.picked = None, 0
        elif self.giving:
            self._pick(key, int(which) if kind == "card" else self.card)
        elif kind in ("card", "move"):
            return self._clicked(Play(int(which)) if kind == "card" else self.spoken[int(which)])
        elif key in _SHORTCUTS:
            self.cursor = None  # if it is refused, the Enter after it must not make another move
            self.view.check(_SHORTCUTS[key])
            self.cursor = _SHORTCUTS[key]
        elif self.view.deal.bids:
            self._set_amount(key, digits)
        return None

    def suggest(self, move: Move) -> None:
        """Choose a move for the player, who is left to confirm it."""
        if isinstance(move, Give):
            self.picked = move.cards or 0
            move = Play(in_order(self.picked)[0])
        elif isinstance(move, Bid | Raise):
            self.amount = move.amount
        self.cursor = move

    @property
    def _offer(self) -> Move:
        return (Bid if self.view.deal.phase is Phase.AUCTION else Raise)(self.amount)

    def _options(self) -> list[Move]:
        """What the arrows reach. A raise is rare and cannot be undone, so it has its own key."""
        cards = self.view.hand if self.giving else self.view.playable
        spoken = [move for move in self.spoken if not isinstance(move, Raise)]
        return [*spoken, *map(Play, in_order(cards))]

    def _confirmed(self) -> Move:
        if move := self.move:
            self.view.check(move)
            return move
        if self.giving and self.picked.bit_count() < GIFT_SIZE:
            raise Explained(N_("Pick four cards with Space, then press Enter."))
        raise Explained(N_("Choose with ← → first, then press Enter."))

    def _clicked(self, move: Move) -> Move | None:
        self.view.check(move)
        again, self.cursor = move == self.cursor, move
        return move if again else None

    def _pick(self, key: str, card: Card | None) -> None:
        if card is None or not (key in (" ", "up", "down") or key.startswith("card:")):
            return
        self.cursor, bit = Play(card), 1 << card
        picked = {"up": self.picked | bit, "down": self.picked & ~bit}.get(key, self.picked ^ bit)
        if picked.bit_count() > GIFT_SIZE:
            raise Explained(N_("Four cards are picked. Put one back first."))
        self.picked = picked

    def _set_amount(self, key: str, digits: str) -> None:
        bids = self.view.deal.bids
        if key in _AMOUNT_STEPS:
            # The first press only chooses the lowest bid, which is already on the button.
            first = self.cursor != self._offer and key in ("up", "down")
            amount = self.amount - self.amount % BID_STEP + _AMOUNT_STEPS[key] * BID_STEP
            self.amount = min(bids[-1], max(bids[0], self.amount if first else amount))
        elif key == "backspace" or (key.isascii() and key.isdigit()):
            longer = digits + key if len(digits) < _MOST_DIGITS else key
            self._digits = str(self.amount)[:-1] if key == "backspace" else longer
            self.amount = int(self._digits) if self._digits else bids[0]
        else:
            return
        self.cursor = self._offer
