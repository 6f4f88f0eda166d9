"""The referee: checks an entry's body against public state alone, and gives the next state.

Our own entries pass through here like everyone else's. Only `Cheat` leads to a verdict.
"""

import dataclasses

from msgspec import Struct
from msgspec.structs import replace

from .codec import Malformed, decode
from .consent import consents, may_return, must_consent
from .crypto.group import (
    GENERATOR,
    NotInGroup,
    Point,
    decode_points,
    decode_scalar,
    multiply,
    points_to_multiply,
)
from .crypto.masked import Masked, Points
from .crypto.same_key import SameKey
from .crypto.shares import Key
from .crypto.shuffle import ShuffleProof
from .draw import after_draw, commitment
from .entries import (
    Act,
    Body,
    Commit,
    Complaint,
    Concede,
    ConcedeJointly,
    Handover,
    Open,
    Rekey,
    Reshuffle,
    Return,
    Reveal,
    Shares,
    Show,
    Shuffle,
    Spellings,
    SplitKey,
)
from .errors import IllegalMove
from .hand_evidence import first_unmet, points_for
from .match import Match, Scored, Step, Turn, round_of
from .revealed_deal import DoesNotOpen
from .rules.apply import apply, miscount
from .rules.cards import bits, each
from .rules.deal import Deal, Phase, new_deal
from .rules.hand_conditions import CannotFollow, NoMarriage, conditions
from .rules.moves import GIFT_SIZE, Claim, Give, Move, Play
from .rules.notation import move_text, parse_move
from .rules.scoring import BORGOS_TO_WIN, Outcome, leader
from .rules.seats import Seat, Team, left_of, partner_of, team_of
from .share_checks import WrongShare, after_shares, after_split, judge_complaint
from .verdict import Cheat, Ending, Fault, Result, Verdict


def advance(match: Match, turn: Turn, body: bytes, head: bytes, proven: bool = False) -> Match:
    """The match after the seat on turn signed `body`, in an entry whose hash is `head`.

    `proven` skips the costly checks, for an entry that this peer has checked before.
    """
    struck_off = replace(match, chores=match.chores[1:]) if match.chores else match
    try:
        after = _Check(struck_off, turn.seat, proven).run(turn, body)
    except Cheat as cheat:
        author = match.seating[turn.seat]
        after = convict(match, Verdict(cheat.fault, author, match.length, cheat.move, cheat.rule))
    except DoesNotOpen as cheat:
        after = convict(match, Verdict(cheat.fault, match.seating[cheat.seat], match.length))
    except WrongShare as cheat:
        giver = match.seating[cheat.seat]
        after = convict(match, Verdict(Fault.WRONG_SHARE, giver, match.length, signer=cheat.signer))
    latest = (*match.latest[: turn.seat], head, *match.latest[turn.seat + 1 :])
    return replace(after, length=match.length + 1, head=head, latest=latest)


def convict(match: Match, verdict: Verdict) -> Match:
    """A cheat forfeits the match, since any lighter penalty could cancel a lost deal."""
    verdict = dataclasses.replace(verdict, chain=match.id)
    if match.result is not None:
        return replace(match, chores=(), late_fault=verdict)
    if match.has_teams:
        result = Result(Ending.FORFEITED, wronged(match, verdict))
    else:
        result = Result(Ending.DISSOLVED, None)
    return replace(match, chores=(), verdict=verdict, result=result)


def wronged(match: Match, verdict: Verdict) -> Team:
    """The team that a fault gives the match to."""
    seat = match.seating.index(verdict.author)
    if verdict.fault is Fault.SIGNED_TWICE and not match.holders[seat].is_bot:
        return 1 - team_of(seat)  # the person's own doing, whoever runs their seat by now
    return opponents(match, verdict.author)


def opponents(match: Match, author: int) -> Team:
    """The team against whoever signs for this author. A laptop could else win through its bot."""
    laptop = match.players[match.seating.index(author)].run_by
    return 1 - team_of([player.key for player in match.players].index(laptop))


class _Check(Struct, frozen=True):
    match: Match  # with the present chore struck off
    seat: Seat
    proven: bool
    received: list[bytes] = []  # points left to a proof to admit

    def run(self, turn: Turn, data: bytes) -> Match:
        try:
            try:
                return self._step(turn.step, decode(data, self.match.charter.procedure.bodies))
            except Cheat:
                # A bad point is the fault to name, and a failed proof may not have come to it.
                decode_points(self.received)
                raise
        except Malformed:
            raise Cheat(Fault.MALFORMED) from None
        except NotInGroup:
            raise Cheat(Fault.BAD_ENCODING) from None

    def _step(self, step: Step, body: Body) -> Match:
        match, cards, seat = self.match, self.match.cards, self.seat
        splits = match.charter.procedure.key_shares
        match step, body:
            case _, Complaint():
                judge_complaint(match, seat, body)
            case _, Concede() | ConcedeJointly() if match.has_teams and match.result is None:
                return self._concede(body)
            case Step.REVEAL, Return() if match.result is None:
                if not may_return(match, body):
                    raise Cheat(Fault.FALSE_CONSENT)
                chores = (Turn(step, seat), *match.chores)  # the reveal is still to be written
                return replace(match, chores=chores, away=match.away - {body.seat})
            case Step.COMMIT, Commit(promise):
                return replace(match, commitments=(*match.commitments, promise))
            case Step.OPEN, Open(nonce):
                return self._open(nonce)
            case Step.SHUFFLE, Shuffle():
                return replace(match, cards=self._shuffle(body))
            case Step.SPLIT, SplitKey():
                return replace(match, cards=after_split(match, seat, body, self.proven))
            case Step.MIX | Step.SEAL, Shuffle() if not splits:
                return replace(match, cards=self._shuffle(body))
            case Step.MIX | Step.SEAL, Reshuffle(shuffle, split):
                match = replace(match, cards=self._shuffle(shuffle))
                return replace(match, cards=after_split(match, seat, split, self.proven))
            case Step.SHARE, Shares():
                return replace(match, cards=after_shares(match, seat, body))
            case Step.UNMASK, Rekey() as rekey:
                cards = cards.unmasked(seat, self._rekey(rekey, cards.to_unmask(seat), False))
                if match.chores:
                    return replace(match, cards=cards)
                deal = new_deal(match.standing, match.dealer, match.rules)
                return replace(match, cards=cards.picked_up(), deal=deal)
            case Step.TAKE, Rekey() as rekey:
                passing = self._rekey(rekey, cards.gifts[-1].given, True)
                return replace(match, cards=cards.taken(seat, passing))
            case Step.RELEASE, Rekey() as rekey:
                received = self._rekey(rekey, cards.gifts[-1].passing, False)
                return replace(match, cards=cards.released(partner_of(seat), received))
            case Step.MOVE, Handover(tags) if match.deal:
                return self._give(match.deal, tags)
            case Step.MOVE, Act() as act if match.deal:
                return self._act(match.deal, _read_move(seat, act.move), act)
            case Step.MOVE, Show(shown) as show if match.deal:
                if shown != tuple(each(bits(shown))):
                    raise Cheat(Fault.MALFORMED)
                return self._act(match.deal, Claim(bits(shown)), show)
            case Step.REVEAL, Reveal(keys):
                return self._reveal(keys)
        raise Cheat(Fault.WRONG_STEP)

    def _points(self, spellings: Spellings) -> Points:
        """Only for the points of a proof: one that holds has shown that they are in the group."""
        self.received.extend(spellings)
        return points_to_multiply(spellings)

    def _concede(self, body: Concede | ConcedeJointly) -> Match:
        match = self.match
        partner = must_consent(match, match.players[self.seat].run_by)
        if partner is not None and not (
            isinstance(body, ConcedeJointly) and consents(match, partner, body.consent)
        ):
            raise Cheat(Fault.FALSE_CONSENT)
        result = Result(Ending.CONCEDED, opponents(match, match.seating[self.seat]))
        return replace(match, chores=(), result=result)

    def _open(self, nonce: bytes) -> Match:
        if commitment(self.match, self.seat, nonce) != self.match.commitments[self.seat]:
            raise Cheat(Fault.FALSE_DRAW)
        match = replace(self.match, nonces=(*self.match.nonces, nonce))
        return match if match.chores else after_draw(match)

    def _shuffle(self, body: Shuffle) -> Masked:
        cards, seat = self.match.cards, self.seat
        (key,), after = self._points((body.key,)), self._points(body.points)
        proof = ShuffleProof(self._points(body.matrix), self._points(body.chain), body.proof)
        context, shuffled = self.match.context(seat), self.match.charter.procedure.shuffled
        statement = shuffled(context, cards.key(seat), key, cards.to_shuffle(seat), after)
        if not (self.proven or statement.holds(proof)):
            raise Cheat(Fault.BAD_SHUFFLE)
        return cards.shuffled(seat, Key(key, context), after)

    def _same_key(self, points: Points, images: Points, proof: Spellings) -> bool:
        context, key = self.match.context(self.seat), self.match.cards.key(self.seat)
        return self.proven or SameKey(context, key, points, images).holds(proof)

    def _rekey(self, body: Rekey, before: Points, adding: bool) -> Points:
        after = self._points(body.points)
        points, images = (before, after) if adding else (after, before)
        if len(after) != len(before) or not self._same_key(points, images, body.proof):
            raise Cheat(Fault.BAD_REKEY)
        return after

    def _apply(self, deal: Deal, move: Move) -> Deal:
        try:
            return apply(deal, self.seat, move)
        except IllegalMove as rule:
            raise Cheat(Fault.ILLEGAL_MOVE, move, rule) from None

    def _give(self, deal: Deal, spellings: Spellings) -> Match:
        match, seat, taker = self.match, self.seat, partner_of(self.seat)
        after = self._apply(deal, Give(None))
        tags = tuple(map(Point, spellings))  # each must be, byte for byte, a tag admitted earlier
        # The taker will put its key on these: anything but the giver's own tags would be a peek.
        if len(set(tags)) != len(tags) or not set(tags).issubset(match.cards.hands[seat]):
            raise Cheat(Fault.BAD_GIFT)
        if len(tags) != GIFT_SIZE:
            # The penalty would go to the bot's team, and the Borgo to the laptop that runs it.
            gains = opponents(match, match.seating[seat]) == team_of(seat)
            if gains and match.charter.procedure.bots_by_rule:
                raise Cheat(Fault.BAD_GIFT)
            return _after_move(match, miscount(deal))
        chores = Turn(Step.TAKE, taker), Turn(Step.RELEASE, seat)
        mixes = Turn(Step.MIX, seat), Turn(Step.MIX, taker)
        then = mixes if after.phase is Phase.GIVE_BACK else round_of(Step.SEAL)
        return replace(match, deal=after, cards=match.cards.given(seat, tags), chores=chores + then)

    def _act(self, deal: Deal, move: Move, body: Act | Show) -> Match:
        after = self._apply(deal, move)
        made = conditions(deal, move)
        points, images = points_for(made), self._points(body.points)
        borne_out = self._same_key(points, images, body.proof) if points else not body.proof
        if len(images) != len(points) or not borne_out:
            raise Cheat(Fault.UNPROVEN_MOVE, move)
        match first_unmet(made, images, self.match.cards.hands[self.seat]):
            case None:
                return _after_move(self.match, after)
            case CannotFollow():
                raise Cheat(Fault.COULD_FOLLOW, move)
            case NoMarriage():
                raise Cheat(Fault.HID_MARRIAGE, move)
        held = isinstance(move, Play | Claim)
        raise Cheat(Fault.CARD_NOT_HELD if held else Fault.FALSE_MARRIAGE, move)

    def _reveal(self, spellings: Spellings) -> Match:
        match = self.match
        keys = tuple(map(decode_scalar, spellings))
        published = [key.public for key in match.cards.keys[self.seat][1:]]
        if [multiply(key, GENERATOR) for key in keys] != published:
            raise Cheat(Fault.FALSE_REVEAL)
        scored = replace(match.sheet[-1], revealed=(*match.sheet[-1].revealed, keys))
        match = replace(match, sheet=(*match.sheet[:-1], scored))
        if match.chores:
            return match
        if not self.proven and scored.opened:
            scored.opened.positions()  # raises if a move does not fit the open hands
        return replace(match, deal=None, cards=Masked()) if match.result else match.next_deal()


def _read_move(seat: Seat, text: str) -> Move:
    try:
        _, move = parse_move(f"{seat} {text}")
    except ValueError:
        raise Cheat(Fault.MALFORMED) from None
    if isinstance(move, Give | Claim) or move_text(seat, move) != f"{seat} {text}":
        raise Cheat(Fault.MALFORMED)
    return move


def _after_move(match: Match, deal: Deal) -> Match:
    outcome = deal.outcome
    if outcome is None:
        return replace(match, deal=deal)
    return replace(
        match,
        deal=deal,
        standing=outcome.after,
        dealer=left_of(match.dealer),
        sheet=(*match.sheet, Scored(deal, outcome, match.names, match.players, match.cards)),
        result=result_of(outcome, match.last_deal),
        chores=round_of(Step.REVEAL),
    )


def result_of(outcome: Outcome, last_deal: bool) -> Result | None:
    team = outcome.winner
    if team is None:
        return Result(Ending.DEALS, leader(outcome.after)) if last_deal else None
    by_borgos = outcome.after.borgos[team] >= BORGOS_TO_WIN
    return Result(Ending.BORGOS if by_borgos else Ending.POINTS, team)
