"""What the coach asks of the bots' process. Importing this does not load NumPy."""

from .decisions import Decision
from .notes import Block, Finding


def examine(decision: Decision) -> Finding | None:
    """The hidden hands are looked at only to find bad luck."""
    from .judging import judge

    return judge(decision)


def blocked(decision: Decision) -> Block | None:
    """The part of `examine` that explains a bid."""
    from .judging import block_by

    return block_by(decision)
