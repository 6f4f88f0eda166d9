"""How a match ended, and who was proven to have done what."""

from typing import assert_never

from ropjarka_protocol.match import Match
from ropjarka_protocol.rules.moves import Answer, Declare, Play
from ropjarka_protocol.rules.scoring import Pair
from ropjarka_protocol.text import clean
from ropjarka_protocol.verdict import Ending, Fault, Result, Verdict

from ..i18n import _
from .cards import card_name, suit_name
from .errors import explain
from .phrases import Names, number, team_name


def ending(match: Match) -> list[str]:
    """Any verdict, the result, and any fault after it. Empty while the match goes on."""
    lines = [verdict_sentence(match, match.verdict)] if match.verdict else []
    if match.result:
        lines.append(result_sentence(match.names, match.result, match.standing.score))
    if match.result and match.is_branch:
        lines.append(_("This is a branch, which does not count."))
    if match.late_fault:
        lines.append(late_fault_sentence(match, match.late_fault))
    return lines


def result_sentence(names: Names, result: Result, score: Pair) -> str:
    winner = result.winner or 0
    match result.ending:
        case Ending.POINTS:
            line = _("{winners} win the match, {won} to {lost}.")
        case Ending.BORGOS:
            line = _("{winners} win the match with three Borgos.")
        case Ending.DEALS if result.winner is None:
            line = _("The match ends in a tie, {won} to {lost}.")
        case Ending.DEALS:
            line = _("{winners} win the short match, {won} to {lost}.")
        case Ending.CONCEDED:
            line = _("{losers} concede, so {winners} win the match.")
        case Ending.FORFEITED:
            line = _("{losers} forfeit, so {winners} win the match.")
        case Ending.DISSOLVED:
            line = _("There were no teams yet, so the table is dissolved.")
        case _:
            assert_never(result.ending)
    return line.format(
        winners=team_name(names, winner),
        losers=team_name(names, 1 - winner),
        won=number(score[winner]),
        lost=number(score[1 - winner]),
    )


def author_name(match: Match, verdict: Verdict) -> str:
    """A bot does what the computer that runs it says, so that player is named too."""
    seat = match.seating.index(verdict.author)
    name, player = match.names[seat], match.players[seat]
    if verdict.signer and match.dealt_to and match.dealt_to[seat].run_by == verdict.signer:
        player = match.dealt_to[seat]  # the seat may have gone to someone else since
        name = name if player.key == match.players[seat].key else clean(player.name)
    if verdict.fault is Fault.SIGNED_TWICE and not match.holders[seat].is_bot:
        return name  # their own laptop signed, though a stand-in may have the seat by now
    if not player.is_bot:
        return name
    people = {each.key: clean(each.name) for each in match.dealt_to}
    people |= {each.key: shown for each, shown in zip(match.players, match.names, strict=True)}
    return _("{name} (a bot run by {person})").format(name=name, person=people[player.run_by])


def verdict_sentence(match: Match, verdict: Verdict) -> str:
    details = {"card": _("a card"), "suit": _("a suit")}
    match verdict.move:
        case Play(card):
            details["card"] = card_name(card)
        case Declare(suit) | Answer(suit) if suit is not None:
            details["suit"] = suit_name(suit)
    sentence = _charge(verdict.fault).format(name=author_name(match, verdict), **details)
    if verdict.rule:
        return f"{sentence} " + _("The rule: “{rule}”").format(rule=explain(verdict.rule))
    return sentence


def late_fault_sentence(match: Match, verdict: Verdict) -> str:
    stands = _("That came after the last card, so the result stands.")
    return f"{verdict_sentence(match, verdict)} {stands}"


def _charge(fault: Fault) -> str:
    match fault:
        case Fault.MALFORMED:
            return _("{name} signed an entry that cannot be read.")
        case Fault.WRONG_STEP:
            return _("{name} signed something other than what was due.")
        case Fault.BAD_ENCODING:
            return _("{name} sent a card or a key that is not valid.")
        case Fault.FALSE_DRAW:
            return _("{name} tried to steer the draw for seats.")
        case Fault.BAD_SHUFFLE:
            return _("{name} did not shuffle the cards honestly.")
        case Fault.BAD_REKEY:
            return _("{name} changed cards while passing them on.")
        case Fault.WRONG_SHARE:
            return _("{name} handed out a false part of a spare key to the cards.")
        case Fault.FALSE_COMPLAINT:
            return _("{name} falsely accused another player of cheating with a key.")
        case Fault.BAD_GIFT:
            return _("{name} gave a card twice, or one that they did not hold.")
        case Fault.ILLEGAL_MOVE:
            return _("{name} made a move that the rules forbid.")
        case Fault.UNPROVEN_MOVE:
            return _("{name} made a move without valid proof that their hand allowed it.")
        case Fault.CARD_NOT_HELD:
            return _("{name} played {card} without holding it.")
        case Fault.COULD_FOLLOW:
            return _("{name} played {card} while able to follow suit.")
        case Fault.FALSE_MARRIAGE:
            return _("{name} called {suit} trump without holding the king and queen.")
        case Fault.HID_MARRIAGE:
            return _("{name} denied having a marriage while holding one.")
        case Fault.FALSE_REVEAL:
            return _("{name} showed false keys when the hands were opened.")
        case Fault.FALSE_CONSENT:
            return _("{name} claimed another player's consent without having it.")
        case Fault.SIGNED_TWICE:
            return _("{name} signed twice: two different entries for the same turn.")
        case _:
            assert_never(fault)
