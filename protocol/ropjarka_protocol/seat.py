"""One seat's secrets: reads its own hand, and writes its entries with their proofs.

It keeps no state that matters, and draws no randomness. Every key, order and nonce derives from the
laptop's secret and the place in the log, so the identity and any copy of the log are enough to
carry on, and a step that is repeated gives the same bytes.
"""

from .codec import encode
from .crypto.group import GENERATOR, ORDER, Point, encode_scalar, inverse, multiply, multiply_all
from .crypto.hashing import digest, number
from .crypto.keyring import Keyring, NoKey
from .crypto.masked import Masked, Points, card_points
from .crypto.same_key import SameKey
from .crypto.shares import Key
from .crypto.shuffle import Shuffled
from .crypto.signing import Signer
from .draw import commitment
from .entries import (
    Act,
    Body,
    Commit,
    Complaint,
    Entry,
    Handover,
    Open,
    Rekey,
    Reshuffle,
    Reveal,
    Shares,
    Show,
    Shuffle,
    Signed,
    SplitKey,
)
from .hand_evidence import points_for
from .match import Match, Step
from .rules.cards import Card, Cards, bits, each
from .rules.hand_conditions import conditions
from .rules.moves import Claim, Give, Move, showing
from .rules.notation import move_text
from .rules.seats import Seat, partner_of
from .rules.view import View
from .share_checks import complaint_statement, lost_seat

_TAGS_REMEMBERED = 100  # a deal's worth


class Secrets:
    def __init__(self, signer: Signer, place: int) -> None:
        self.signer = signer
        self.author = place
        self._secret = signer.derive("laptop-secret")
        self.keyring = Keyring(self._secret)
        self._read: dict[Point, Card] = {}  # the card under each of our tags

    def seat(self, match: Match) -> Seat:
        return match.seating.index(self.author)

    def view(self, match: Match) -> View | None:
        """All that this seat's player may know of the deal.

        None between deals, while another laptop runs the seat, and until a stand-in has its keys.
        """
        seat, cards = self.seat(match), match.cards
        if match.deal is None or match.players[seat].run_by != self.signer.key:
            return None
        gave = received = 0
        try:
            hand = self._cards(match, cards.hands[seat], -1) & ~match.deal.played
            for gift in cards.gifts:
                if gift.giver == seat:
                    gave = self._cards(match, gift.given, gift.key)
                elif gift.giver == partner_of(seat):
                    received = self._cards(match, gift.received, gift.key)
        except NoKey:
            return None
        return View(match.deal, seat, hand, gave, received)

    def sign(self, match: Match, body: Body) -> Signed:
        entry = Entry(match.id, match.length, match.head, self.author, encode(body))
        return entry.sign(self.signer)

    def complaint(self, match: Match) -> Complaint | None:
        """What to write in place of anything else, if the seat has been given a wrong share."""
        seat, cards = self.seat(match), match.cards
        giver = self.keyring.false_giver(cards, seat)
        return None if giver is None else self.complaint_of(match, giver)

    def complaint_of(self, match: Match, giver: Seat) -> Complaint:
        seat = self.seat(match)
        common = self.keyring.common(match.cards, seat, giver)
        proof = complaint_statement(match, seat, giver, common).prove(self.key(match, 1))
        return Complaint(giver, common, proof)

    def chore(self, match: Match, step: Step) -> Body:
        """The body for a step that leaves no choice."""
        if complaint := self.complaint(match):
            return complaint
        seat, cards = self.seat(match), match.cards
        match step:
            case Step.COMMIT:
                return Commit(commitment(match, seat, self._draw_nonce(match)))
            case Step.OPEN:
                return Open(self._draw_nonce(match))
            case Step.SHUFFLE:
                return self._shuffle(match)
            case Step.SPLIT:
                return self._split(cards, seat)
            case Step.MIX | Step.SEAL:
                shuffle = self._shuffle(match)
                key = Key(Point(shuffle.key), match.context(seat))
                return Reshuffle(shuffle, self._split(cards.with_key(seat, key), seat))
            case Step.UNMASK:
                return self._remove_key(match, cards.to_unmask(seat))
            case Step.TAKE:
                return Rekey(*self._show(match, cards.gifts[-1].given))
            case Step.RELEASE:
                return self._remove_key(match, cards.gifts[-1].passing)
            case Step.REVEAL:
                numbers = range(1, len(cards.keys[seat]))
                return Reveal(tuple(encode_scalar(self.key(match, n)) for n in numbers))
            case Step.SHARE if match.turn == (step, seat):  # only a successor brings this turn
                return self._shares(match)
        raise ValueError(f"{step} is no chore of this seat's")

    def move(self, match: Match, view: View, move: Move) -> Body:
        """The body for a move, which the caller has checked against the view."""
        if complaint := self.complaint(match):
            return complaint
        if isinstance(move, Give):
            tags = match.cards.hands[view.seat]
            chosen = (tag for tag in tags if self._cards(match, (tag,), -1) & (move.cards or 0))
            return Handover(tuple(sorted(chosen)))  # any other order could tell something
        move = showing(move, view.hand)
        points = points_for(conditions(view.deal, move))
        if isinstance(move, Claim):
            return Show(tuple(each(move.cards or 0)), *self._show(match, points))
        text = move_text(view.seat, move).partition(" ")[2]
        return Act(text, *self._show(match, points)) if points else Act(text)

    def key(self, match: Match, number: int = -1) -> int:
        """This seat's secret key of that number in the deal; by default the newest."""
        return self.keyring.key(match.cards, self.seat(match), number)

    def _draw_nonce(self, match: Match) -> bytes:
        return digest("draw-nonce", self._secret, match.draw_id, number(self.author))

    def _cards(self, match: Match, tags: Points, key: int) -> Cards:
        if len(self._read) > _TAGS_REMEMBERED:
            self._read.clear()
        if new := [tag for tag in tags if tag not in self._read]:
            faces = multiply_all(inverse(self.key(match, key)), new)
            self._read.update(zip(new, map(card_points().index, faces), strict=True))
        return bits(self._read[tag] for tag in tags)

    def _shuffle(self, match: Match) -> Shuffle:
        seat = self.seat(match)
        before, context = match.cards.to_shuffle(seat), match.context(seat)
        secret, order = self.keyring.new_key(context), self.keyring.new_order(context, len(before))
        k = secret * inverse(self.key(match)) % ORDER
        key, after = multiply(secret, GENERATOR), multiply_all(k, [before[j] for j in order])
        known = zip(after, (self._read.get(before[j]) for j in order), strict=True)
        self._read.update({tag: card for tag, card in known if card is not None})
        statement = Shuffled(context, match.cards.key(seat), key, before, after)
        matrix, chain, scalars = statement.prove(k, order)
        return Shuffle(key, after, tuple(matrix), tuple(chain), scalars)

    def _split(self, cards: Masked, seat: Seat) -> SplitKey:
        split = self.keyring.split(cards, seat)
        return SplitKey(split.points, encode_scalar(split.rest))

    def _shares(self, match: Match) -> Shares:
        seat = self.seat(match)
        lost = lost_seat(match, seat)
        if seat == partner_of(lost):
            return Shares(())
        padded = self.keyring.padded_shares(match.cards, seat, lost, partner_of(lost))
        return Shares(tuple(map(encode_scalar, padded)))

    def _show(self, match: Match, points: Points) -> tuple[Points, tuple[bytes, ...]]:
        hand = match.cards.hands[self.seat(match)]
        held = {card_points()[self._read[tag]]: tag for tag in hand if tag in self._read}
        images = tuple(held.get(point) or multiply(self.key(match), point) for point in points)
        return images, self._prove(match, points, images)

    def _remove_key(self, match: Match, images: Points) -> Rekey:
        points = multiply_all(inverse(self.key(match)), images)
        return Rekey(points, self._prove(match, points, images))

    def _prove(self, match: Match, points: Points, images: Points) -> tuple[bytes, ...]:
        seat = self.seat(match)
        statement = SameKey(match.context(seat), match.cards.key(seat), points, images)
        return statement.prove(self.key(match))
