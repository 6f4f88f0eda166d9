"""What is said of practice and of the guided deal."""

from ropjarka_protocol.match import Scored
from ropjarka_protocol.rules.scoring import Outcome
from ropjarka_protocol.rules.seats import Seat, team_of

from ..i18n import _
from .phrases import number


def practice_mark() -> str:
    return _("Practice: it does not count")


def match_waits() -> str:
    return _("Your real match is waiting for you.")


def closing_words(original: Scored | None, now: Scored, seat: Seat) -> str:
    """After a deal: how it compares with the `original`, which only the guided deal lacks."""
    if original is None:
        return _(
            "A Borgo sends the other team below zero. The first team to 1000 points, or to three"
            " Borgos, wins the match. Now you can play!"
        )

    def gain(outcome: Outcome) -> str:
        us, before, after = team_of(seat), outcome.before.score, outcome.after.score
        points = (after[us] - before[us]) - (after[1 - us] - before[1 - us])
        return f"+{points}" if points > 0 else number(points)

    line = _("Your points less theirs: {now} now, and {then} the first time.")
    return line.format(now=gain(now.outcome), then=gain(original.outcome))


def guide_offer() -> str:
    return _("New to Ropjärka? Learn it in five minutes")


def guide_welcome() -> list[str]:
    return [
        _(
            "Ropjärka is played by two teams of two. Everyone plays one card, the best card takes"
            " all four, and your team scores the points on the cards that it takes."
        ),
        _("From high to low: ace (15 points), ten (10), king, queen, jack (5 each), 9 8 7 6."),
        _(
            "First the teams bid: each promises to take so many points. You will now play one deal"
            " with three bots, and the guide tells you what to do."
        ),
    ]
