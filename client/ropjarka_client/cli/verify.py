"""`ropjarka verify`: check a record from its first signature to its last proof."""

import json
from itertools import pairwise
from pathlib import Path

from ropjarka_net.storage.home import Home
from ropjarka_protocol.log import Log
from ropjarka_protocol.match import Match
from ropjarka_protocol.opening import Opened
from ropjarka_protocol.rules.notation import cards_text, move_text
from ropjarka_protocol.verdict import Verdict

from ..i18n import _
from ..words.endings import author_name, ending, late_fault_sentence, verdict_sentence
from ..words.phrases import all_of
from ..words.players import replacement_sentence
from ..words.score import standing_sentence
from .named_record import named_record, read_checked

_KEY_DIGITS = 16


def verify(home: Home, wanted: str, as_json: bool) -> None:
    """Raises `Explained` unless the record is intact. A proven cheat leaves it intact."""
    # A file comes before a number: a verdict on some other record would mislead.
    log = read_checked(Path(wanted) if Path(wanted).exists() else named_record(home, wanted))
    print(json.dumps(facts(log.match)) if as_json else "\n".join(report(log)))


def facts(match: Match) -> dict[str, object]:
    played_out = (line.opened for line in match.sheet if not line.outcome.miscounted)
    late = {"late_fault": late_fault_sentence(match, match.late_fault)} if match.late_fault else {}
    return {
        "head": match.head.hex(),
        "finished": match.result is not None,
        "score": match.standing.score,
        "borgos": match.standing.borgos,
        "winner": match.result.winner if match.result else None,
        "verdict": verdict_sentence(match, match.verdict) if match.verdict else None,
        "deals": [_for_the_judge(opened) for opened in played_out if opened],
        **late,
    }


def report(log: Log) -> list[str]:
    match = log.match
    verdict = match.verdict or match.late_fault
    intact = (
        _("The record is intact, and it proves a fault.")
        if verdict
        else _("The record is intact: every signature and proof holds.")
    )
    counts = _("Entries: {entries}. Deals scored: {deals}. Deals with opened hands: {opened}.")
    return [
        intact,
        counts.format(
            entries=sum(len(chain.items) for chain in log.chains),
            deals=len(match.sheet),
            opened=sum(line.opened is not None for line in match.sheet),
        ),
        *(line for old, new in pairwise(log.chains) for line in _takeover(old.start, new.start)),
        standing_sentence(match.names, match.standing),
        *(ending(match) or [_("The match is not finished.")]),
        *(_evidence(log, verdict) if verdict else ()),
        _("Head: {head}").format(head=match.head.hex()),
    ]


def _takeover(old: Match, new: Match) -> list[str]:
    """With keys: anyone can cut a record short and go on with new keys under the old names."""

    def keyed(match: Match, other: Match, in_both: bool) -> str:
        return all_of(
            f"{name} [{player.key.hex()[:_KEY_DIGITS]}]"
            for name, player in zip(match.names, match.players, strict=True)
            if (other.seat_of(player.key) is not None) == in_both
        )

    keys = _("Out: {old}. In: {new}.").format(
        old=keyed(old, new, False), new=keyed(new, old, False)
    )
    signed = _("Of those who played before, only {names} signed this change.")
    return [
        replacement_sentence(old, new),
        f"  {keys}",
        f"  {signed.format(names=keyed(old, new, True))}",
    ]


def _for_the_judge(opened: Opened) -> dict[str, object]:
    return {
        "score": opened.start.standing.score,
        "borgos": opened.start.standing.borgos,
        "dealer": opened.start.dealer,
        "hands": [cards_text(hand) for hand in opened.hands],
        "moves": [move_text(seat, move) for seat, move in opened.moves],
    }


def _evidence(log: Log, verdict: Verdict) -> list[str]:
    match, chain = log.match, log.chains[-1]
    if chain.fork:
        shows = _(
            "Evidence: there are two entries numbered {index}. Both follow the same entry, and both"
            " bear the signature of {name}."
        )
    elif chain.entries[verdict.index - 1].author == verdict.author:
        shows = _(
            "Evidence: entry {index} bears the signature of {name}, and fails the check {fault}."
        )
    else:
        shows = _(
            "Evidence: entry {index} opens the hands, and they contradict what {name} had signed"
            " ({fault})."
        )
    name, key = author_name(match, verdict), match.charter.players[verdict.author].key
    hashes = [chain.hashes[verdict.index], *([chain.fork.hash] if chain.fork else [])]
    return [
        shows.format(index=verdict.index, name=name, fault=verdict.fault.value),
        "  " + _("Key of {name}: {key}").format(name=name, key=key.hex()),
        *("  " + _("Hash of the entry: {hash}").format(hash=found.hex()) for found in hashes),
    ]
