"""The secret card keys and shares of the seats that one laptop runs.

Nothing is stored. A key derives from the laptop's secret and the context of the entry that
published it; a key that another laptop published is put together from its shares.
"""

from .group import GENERATOR, ORDER, Point, hash_to_scalar, multiply, multiply_all
from .hashing import digest, permutation
from .masked import Masked
from .shares import Key, Passed, Split, others, pad, share

_REMEMBERED = 64  # keys or checks: more than a deal has


class NoKey(Exception):
    """This laptop did not make that key, and has not been given its shares."""


class Keyring:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._keys: dict[Point, int] = {}
        self._checked: set[tuple[int, Key | Passed]] = set()

    def new_key(self, salt: bytes) -> int:
        return hash_to_scalar("card-key", self._secret, salt)

    def new_order(self, salt: bytes, size: int) -> list[int]:
        return permutation("order", digest("order-seed", self._secret, salt), size)

    def key(self, cards: Masked, seat: int, number: int = -1) -> int:
        """A seat's secret key of that number in the deal, by default the newest; or `NoKey`."""
        key = cards.keys[seat][number]
        if not key.salt:
            return 1
        if key.public not in self._keys:
            secret = self.new_key(key.salt)
            if multiply(secret, GENERATOR) != key.public:
                secret = self._recovered(cards, seat, key)
            if len(self._keys) > _REMEMBERED:
                self._keys.clear()
            self._keys[key.public] = secret
        return self._keys[key.public]

    def common(self, cards: Masked, seat: int, other: int) -> Point:
        """Two seats' Diffie–Hellman secret. A complaint shows it, so it lasts for one deal."""
        return multiply_all(self.key(cards, seat, 1), (cards.keys[other][1].public,))[0]

    def split(self, cards: Masked, seat: int) -> Split:
        """Of the seat's newest key."""
        key = cards.keys[seat][-1]
        shares = [share(self.common(cards, seat, to), key, seat, to) for to in others(seat)]
        points = tuple(multiply(each, GENERATOR) for each in shares)
        return Split(points, (self.key(cards, seat) - sum(shares)) % ORDER)

    def false_giver(self, cards: Masked, seat: int) -> int | None:
        """The first seat that has given this one a wrong share."""
        if len(self._checked) > _REMEMBERED:
            self._checked.clear()
        for giver in others(seat):
            for given in cards.shares_from(giver, seat):
                if (seat, given) not in self._checked:
                    if not cards.is_true(given, giver, seat, self.common(cards, seat, giver)):
                        return giver
                    self._checked.add((seat, given))
        return None

    def padded_shares(self, cards: Masked, seat: int, lost: int, runner: int) -> list[int]:
        """The seat's share of each of a lost seat's keys, for the runner's eyes only."""
        with_lost, with_runner = self.common(cards, seat, lost), self.common(cards, seat, runner)
        return [
            share(with_lost, key, lost, seat) + pad(with_runner, key, seat, runner)
            for key in cards.keys[lost][1:]
        ]

    def _recovered(self, cards: Masked, lost: int, key: Key) -> int:
        index = cards.keys[lost].index(key) - 1
        passed = [p for p in cards.passed if p.lost == lost and index < len(p.padded)]
        if key.split is None or len(passed) != 2:
            raise NoKey
        runner = passed[0].runner
        if any(p.lost == runner for p in cards.passed):
            raise NoKey  # a runner's keys are its own
        secret = key.split.rest + share(self.common(cards, runner, lost), key, lost, runner)
        for each in passed:
            secret += cards.unpadded(each, self.common(cards, runner, each.sender))[index]
        if multiply(secret, GENERATOR) != key.public:
            raise NoKey
        return secret % ORDER
