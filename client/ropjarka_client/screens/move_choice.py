"""Choosing a move, and confirming it.

Every turn gets a new `Choice`, with nothing chosen but a card that the player chose ahead. So Enter
alone never plays, and among people a forced move takes as many keys as a free one.
"""

from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.rules.auction import BID_STEP
from ropjarka_protocol.rules.cards import Card, Cards, Suit
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import (
    GIFT_SIZE,
    Answer,
    Appoint,
    Ask,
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
from ..words.steps import worth_asking
from .card_keys import card_meant
from .menu import stepped, yes_key

CLAIM = "c"
LEAP = "amount:leap"  # the button that spares a mouse ten clicks

SIDEWAYS = {"left": -1, "s-tab": -1, "right": 1, "tab": 1}
_AMOUNT_STEPS = {"up": 1, "+": 1, "down": -1, "-": -1, "pageup": 10, "pagedown": -10, LEAP: 10}
_MOST_DIGITS = 3
# These keys say why their move is refused, or choose one that is legal but not offered.
_UNOFFERED: dict[str, Move] = {"p": Pass(), "a": Ask(), CLAIM: Claim()}


class Choice:
    def __init__(self, view: View, one_key: bool = False, alone: bool = False) -> None:
        """With `one_key`, a move's key makes it without Enter. `alone` is against bots alone."""
        self.view, self.one_key, self._alone = view, one_key, alone
        self.giving = view.deal.phase in (Phase.GIVE, Phase.GIVE_BACK)
        self.cursor: Move | None = None  # on a card it is a `Play`, also while giving
        self.picked: Cards = 0
        self.amount = view.deal.bids[0] if view.deal.bids else 0
        self.claim = view.offered_claim()
        self._digits = ""
        legal = [] if self.giving else view.legal_moves()
        spoken = [move for move in legal if not isinstance(move, Play | Bid | Raise)]
        self._spoken: list[Move] = [m for m in spoken if m != Ask() or worth_asking(view)]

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
        card = card_meant(key, self.view)
        if key == "enter":
            return self._confirmed()
        if key == CLAIM and self.claim:
            return self.claim
        if key in SIDEWAYS:
            self.cursor = stepped(self._options(), self.cursor, SIDEWAYS[key])
        elif key == "escape":
            self.cursor, self.picked = None, 0
        elif self.giving:
            if card is not None or key in (" ", "up", "down"):
                self._pick(key, self.card if card is None else card)
        elif kind in ("card", "move"):
            move = self.spoken[int(which)] if card is None else Play(card)
            again = move == self.cursor
            return self._chosen(move) or (move if again else None)
        elif _is_digit(key) and self.view.playable and not isinstance(self.cursor, Raise):
            return self._card_key(card, (digits + key)[-_MOST_DIGITS:])
        elif moves := [m for m in self.spoken if self.key_of(m) == _either_yes(key)]:
            self.cursor = stepped(moves, self.cursor, 1)
            return self._chosen(self.cursor) if len(moves) == 1 else None
        elif key in _UNOFFERED:
            self._chosen(_UNOFFERED[key])
        elif self.view.deal.bids:
            self._set_amount(key, digits)
        return None

    def key_of(self, move: Move) -> str:
        """Of a move that is no card. A raise is rare and cannot be undone, so it has none."""
        match move:
            case Volunteer(willing):
                return yes_key() if willing else "n"
            case Appoint(chosen):
                return yes_key() if chosen == self.view.seat else "n"
            case Answer(None):
                return "n"
        return {Bid: "b", Pass: "p", Declare: "d", Answer: "d", Ask: "a"}.get(type(move), "")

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
            raise Explained(N_("Pick four cards by their keys, then press Enter."))
        raise Explained(N_("Choose with a key or ← → first, then press Enter."))

    def _chosen(self, move: Move) -> Move | None:
        """Returns it if it needs no Enter."""
        self.cursor = None  # if it is refused, the Enter after it must not make another move
        self.view.check(move)
        self.cursor = move
        # Among people the time of one more key would tell of the marriage.
        warns = self._alone and isinstance(move, Play) and self.marriages
        return move if self.one_key and not warns else None

    def _card_key(self, card: Card | None, digits: str) -> Move | None:
        """Three digits that spell a raise are meant as one, and not as three cards."""
        self._digits = digits
        if len(digits) == _MOST_DIGITS and int(digits) in self.view.deal.bids:
            self.suggest(Raise(int(digits)))
        elif card is None:
            self.cursor = None
        else:
            return self._chosen(Play(card))
        return None

    def _pick(self, key: str, card: Card | None) -> None:
        if card is None:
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
        elif key == "backspace" or _is_digit(key):
            longer = digits + key if len(digits) < _MOST_DIGITS else key
            self._digits = str(self.amount)[:-1] if key == "backspace" else longer
            self.amount = int(self._digits) if self._digits else bids[0]
        else:
            return
        self.cursor = self._offer


def _is_digit(key: str) -> bool:
    return key.isascii() and key.isdigit()


def _either_yes(key: str) -> str:
    return yes_key() if key in ("y", "j") else key
