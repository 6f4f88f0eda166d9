"""One seat's secrets: reads its own hand, and writes its entries with their proofs.

It keeps no state that matters. Every key derives from the match secret and the hash before its
use, so the identity and any copy of the log are enough to carry on. Proof nonces are always fresh.
"""

from .codec import encode
from .crypto.group import (
    GENERATOR,
    ORDER,
    Entropy,
    Point,
    encode_scalar,
    hash_to_scalar,
    inverse,
    multiply,
    multiply_all,
)
from .crypto.hashing import digest, number, permutation
from .crypto.masked import Points, card_points
from .crypto.same_key import SameKey
from .crypto.shuffle import Shuffled
from .crypto.signing import Signer
from .draw import commitment
from .entries import Act, Body, Commit, Entry, Handover, Open, Rekey, Reveal, Show, Shuffle, Signed
from .evidence import points_for
from .match import Match, Step
from .rules.cards import Card, Cards, bits, each
from .rules.conditions import conditions
from .rules.moves import Claim, Give, Move, showing
from .rules.notation import move_text
from .rules.seats import Seat, partner_of
from .rules.view import View

_TAGS_REMEMBERED = 100  # a deal's worth


class Secrets:
    def __init__(self, signer: Signer, match: Match, place: int, entropy: Entropy) -> None:
        self.signer = signer
        self.author = place
        self._secret = signer.derive("match-secret", match.record_id)
        self._entropy = entropy
        self._read: dict[Point, Card] = {}

    def seat(self, match: Match) -> Seat:
        return match.seating.index(self.author)

    def view(self, match: Match) -> View | None:
        """All that this seat's player may know of the deal, or None between deals."""
        if match.deal is None:
            return None
        seat, cards = self.seat(match), match.cards
        hand = self._cards(match, cards.hands[seat], -1) & ~match.deal.played
        gave = received = 0
        for gift in cards.gifts:
            if gift.giver == seat:
                gave = self._cards(match, gift.given, gift.key)
            elif gift.giver == partner_of(seat):
                received = self._cards(match, gift.received, gift.key)
        return View(match.deal, seat, hand, gave, received)

    def sign(self, match: Match, body: Body) -> Signed:
        entry = Entry(match.id, match.length, match.head, self.author, encode(body))
        return entry.sign(self.signer)

    def chore(self, match: Match, step: Step) -> Body:
        """The body for a step that leaves no choice."""
        seat, cards = self.seat(match), match.cards
        match step:
            case Step.COMMIT:
                return Commit(commitment(match, seat, self._draw_nonce(match)))
            case Step.OPEN:
                return Open(self._draw_nonce(match))
            case Step.SHUFFLE | Step.MIX | Step.SEAL:
                return self._shuffle(match)
            case Step.UNMASK:
                return self._remove_key(match, cards.to_unmask(seat))
            case Step.TAKE:
                return Rekey(*self._show(match, cards.gifts[-1].given))
            case Step.RELEASE:
                return self._remove_key(match, cards.gifts[-1].passing)
            case Step.REVEAL:
                numbers = range(1, len(cards.keys[seat]))
                return Reveal(tuple(encode_scalar(self.key(match, n)) for n in numbers))
        raise ValueError(f"{step} is the player's to choose")

    def move(self, match: Match, view: View, move: Move) -> Body:
        """The body for a move, which the caller has checked against the view."""
        if isinstance(move, Give):
            tags = match.cards.hands[view.seat]
            chosen = (tag for tag in tags if self._cards(match, (tag,), -1) & (move.cards or 0))
            return Handover(tuple(sorted(chosen)))  # any other order could tell something
        text = move_text(view.seat, move).partition(" ")[2]
        points = points_for(conditions(view.deal, showing(move, view.hand)))
        if isinstance(move, Claim):
            return Show(tuple(each(view.hand)), *self._show(match, points))
        return Act(text, *self._show(match, points)) if points else Act(text)

    def key(self, match: Match, number: int = -1) -> int:
        """This seat's secret key of that number in the deal; by default the newest."""
        salt = match.cards.keys[self.seat(match)][number].salt
        return self._key_from(salt) if salt else 1

    def _draw_nonce(self, match: Match) -> bytes:
        return digest("draw-nonce", self._secret, match.draw_id, number(self.author))

    def _key_from(self, salt: bytes) -> int:
        return hash_to_scalar("card-key", self._secret, salt)

    def _cards(self, match: Match, tags: Points, key: int) -> Cards:
        if len(self._read) > _TAGS_REMEMBERED:
            self._read.clear()
        if new := [tag for tag in tags if tag not in self._read]:
            faces = multiply_all(inverse(self.key(match, key)), new)
            self._read.update(zip(new, map(card_points().index, faces), strict=True))
        return bits(self._read[tag] for tag in tags)

    def _shuffle(self, match: Match) -> Shuffle:
        seat = self.seat(match)
        before = match.cards.to_shuffle(seat)
        secret = self._key_from(match.head)
        k = secret * inverse(self.key(match)) % ORDER
        order = permutation("order", digest("order-seed", self._secret, match.head), len(before))
        key, after = multiply(secret, GENERATOR), multiply_all(k, [before[j] for j in order])
        statement = Shuffled(match.context(seat), match.cards.key(seat), key, before, after)
        matrix, chain, scalars = statement.prove(k, order, self._entropy)
        return Shuffle(key, after, tuple(matrix), tuple(chain), scalars)

    def _show(self, match: Match, points: Points) -> tuple[Points, tuple[bytes, ...]]:
        images = multiply_all(self.key(match), points)
        return images, self._prove(match, points, images)

    def _remove_key(self, match: Match, images: Points) -> Rekey:
        points = multiply_all(inverse(self.key(match)), images)
        return Rekey(points, self._prove(match, points, images))

    def _prove(self, match: Match, points: Points, images: Points) -> tuple[bytes, ...]:
        seat = self.seat(match)
        statement = SameKey(match.context(seat), match.cards.key(seat), points, images)
        return statement.prove(self.key(match), self._entropy)
