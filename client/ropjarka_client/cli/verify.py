"""`ropjarka verify`: check a record from its first signature to its last proof."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ropjarka_net.storage.home import Home
from ropjarka_net.storage.takeovers import Takeover, takeovers
from ropjarka_protocol.charter import SignedCharter, read_charter
from ropjarka_protocol.entries import Signed
from ropjarka_protocol.log import Log
from ropjarka_protocol.match import Match
from ropjarka_protocol.revealed_deal import Opened
from ropjarka_protocol.rules.notation import cards_text, move_text
from ropjarka_protocol.rules.seats import SEATS, Seat
from ropjarka_protocol.succession import DealFate
from ropjarka_protocol.verdict import Fault, Verdict

from ..i18n import _, ngettext
from ..named_record import named_record, read_checked
from ..words.endings import author_name, ending, late_fault_sentence, verdict_sentence
from ..words.history import branch_sentence, unconfirmed_sentence
from ..words.house_rules import rules_line
from ..words.phrases import all_of, named
from ..words.score import standing_sentence

_KEY_DIGITS = 16


def verify(home: Home, wanted: str, as_json: bool) -> None:
    """Raises `Explained` unless the record is intact. A proven cheat leaves it intact."""
    # A file comes before a number: a verdict on some other record would mislead.
    log = read_checked(Path(wanted) if Path(wanted).exists() else named_record(home, wanted))
    print(json.dumps(facts(log)) if as_json else "\n".join(report(log)))


def facts(log: Log) -> dict[str, object]:
    match = log.match
    deals = [
        {"deal": number, **_for_the_judge(line.opened)}
        for number, line in enumerate(match.sheet, 1)
        if line.opened and not line.outcome.miscounted
    ]
    late = {"late_fault": late_fault_sentence(match, match.late_fault)} if match.late_fault else {}
    return {
        "id": log.id.hex(),
        "head": match.head.hex(),
        "finished": match.result is not None,
        "ending": match.result.ending.value if match.result else None,
        "counts": match.counts and not match.is_branch,
        "final": match.final,
        "branch": match.is_branch,
        "score": match.standing.score,
        "borgos": match.standing.borgos,
        "winner": match.result.winner if match.result else None,
        "verdict": verdict_sentence(match, match.verdict) if match.verdict else None,
        "rules": match.rules.chosen(),
        "players": _players(match),
        "successors": [_successor(change) for change in takeovers(log)],
        "deals": deals,
        **late,
    }


def _players(match: Match) -> list[dict[str, object]]:
    """A person who is stood in for is a bot here, and keeps their name and key."""
    return [
        {"name": name, "key": p.key.hex(), "bot": p.is_bot, "run_by": match.seat_of(p.run_by)}
        for name, p in zip(match.names, match.players, strict=True)
    ]


def _successor(change: Takeover) -> dict[str, object]:
    before, after = change.before, change.after
    return {
        "deal": change.deal,
        "round": after.charter.round,
        "branch": change.branch,
        "fate": change.fate.name.lower(),
        "left": change.left,
        "stood_in": change.stood_in,
        "replaced": change.replaced,
        "signed_by": [seat for seat in SEATS if after.holders[seat].key in change.signers],
        "before": _players(before),
        "after": _players(after),
    }


def _for_the_judge(opened: Opened) -> dict[str, object]:
    return {
        "score": opened.start.standing.score,
        "borgos": opened.start.standing.borgos,
        "dealer": opened.start.dealer,
        "rules": opened.start.rules.chosen(),
        "hands": [cards_text(hand) for hand in opened.hands],
        "moves": [move_text(seat, move) for seat, move in opened.moves],
    }


def report(log: Log) -> list[str]:
    match = log.match
    verdicts = [verdict for verdict in (match.verdict, match.late_fault) if verdict]
    intact = (
        _("The record is intact, and it proves a fault.")
        if verdicts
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
        *([rules_line(match.rules)] if match.rules.chosen() else []),
        *(line for change in takeovers(log) for line in _takeover(change)),
        *_stand_ins(log),
        standing_sentence(match.names, match.standing),
        *(ending(match) or [_("The match is not finished.")]),
        *_standing_of_result(match),
        *(line for verdict in verdicts for line in _evidence(log, verdict)),
        _("Head: {head}").format(head=match.head.hex()),
    ]


def _standing_of_result(match: Match) -> Iterator[str]:
    if match.is_branch:
        if not match.result:  # or else its ending has said so
            yield branch_sentence()
    elif match.final:
        yield _("The result is final: more than half of the computers have signed it.")
    elif match.counts and match.playable:
        yield _("The result counts: half of the computers have signed it.")
    elif match.result and not match.counts:
        yield unconfirmed_sentence()


def _takeover(change: Takeover) -> Iterator[str]:
    """With keys: anyone can cut a record short and go on with new keys under the old names."""
    old, new = change.before, change.after
    if change.replaced:
        yield _("{new} took over from {old} in deal {number}.").format(
            new=named(new.names, change.replaced),
            old=named(old.names, change.replaced),
            number=change.deal,
        )
        keys = _("Out: {old}. In: {new}.")
        yield "  " + keys.format(old=_keyed(old, change.replaced), new=_keyed(new, change.replaced))
    if change.stood_in:
        line = _("{names} left in deal {number}, and a bot stood in.")
        yield line.format(names=named(old.names, change.stood_in), number=change.deal)
    if change.replaced or change.stood_in:
        signed = [s for s in SEATS if old.holders[s].key in change.signers & set(old.laptops)]
        line = _("Of those who played before, only {names} signed this change.")
        yield "  " + line.format(names=_keyed(old, signed))
    elif change.fate in (DealFate.DEALT_AGAIN, DealFate.UNOPENED):
        yield _("The same players went on in deal {number}.").format(number=change.deal)
    if change.fate is DealFate.DEALT_AGAIN:
        yield "  " + _("That deal was dealt again.")
    elif change.fate is DealFate.UNOPENED:
        yield "  " + _("That deal kept its score, but its hands were never opened.")


def _keyed(match: Match, seats: Iterable[Seat]) -> str:
    return all_of(f"{match.names[s]} [{match.holders[s].key.hex()[:_KEY_DIGITS]}]" for s in seats)


def _stand_ins(log: Log) -> Iterator[str]:
    people = {key for chain in log.chains for key in chain.start.laptops}
    deals = defaultdict(list)
    for number, scored in enumerate(log.match.sheet, 1):
        for name, player in zip(scored.names, scored.players, strict=True):
            if player.is_bot and player.key in people:
                deals[name].append(str(number))
    for name, numbers in deals.items():
        yield ngettext(
            "A bot played for {name} in deal {numbers}.",
            "A bot played for {name} in deals {numbers}.",
            len(numbers),
        ).format(name=name, numbers=all_of(numbers))


def _evidence(log: Log, verdict: Verdict) -> list[str]:
    match, chain = log.match, log.chain(verdict.chain) or log.chains[-1]
    name, author = author_name(match, verdict), match.charter.players[verdict.author]
    key = verdict.signer or match.signer(verdict.author)
    twice = chain.evidence if verdict.fault is Fault.SIGNED_TWICE else ()
    if charters := [item for item in twice if isinstance(item, SignedCharter)]:
        shows = _("Evidence: two ways of going on, in one vote, both bear the signature of {name}.")
        hashes = [read_charter(item.data).id for item in charters]
    elif twice:
        shows = _(
            "Evidence: there are two entries numbered {index}. Both follow the same entry, and both"
            " bear the signature of {name}."
        )
        hashes = [item.hash for item in twice if isinstance(item, Signed)]
    else:
        wrote = chain.start.charter.players[chain.entries[verdict.index - 1].author]
        shows = (
            _("Evidence: entry {index} bears the signature of {name}, and fails the check {fault}.")
            if wrote.key == author.key
            else _("Evidence: entry {index} shows that what {name} had signed was false ({fault}).")
        )
        hashes = [chain.hashes[verdict.index]]
    return [
        shows.format(index=verdict.index, name=name, fault=verdict.fault.value),
        "  " + _("Key of {name}: {key}").format(name=name, key=key.hex()),
        *("  " + _("Hash of the entry: {hash}").format(hash=found.hex()) for found in hashes),
    ]
