"""A yes that was being typed for one question must not answer the one that took its place."""

READING_TIME = 3.0  # seconds; a terminal shows us nothing of a line until Enter


class StaleAnswers:
    def __init__(self) -> None:
        self._question: object = None  # the last that was put, unless a line has been typed since
        self._closed: float | None = None  # when that question went away
        self._doubtful_until = float("-inf")

    def shown(self, question: object, now: float) -> None:
        """`question` is what a yes would answer now, or None."""
        if question != self._question and self._question is not None and self._closed is None:
            self._closed = now
        if question is not None:
            if self._closed is not None and question != self._question:
                self._doubtful_until = self._closed + READING_TIME
            self._question, self._closed = question, None

    def typed(self, now: float) -> bool:
        """A line has come. Returns whether it may have been meant for an earlier question."""
        doubtful, self._doubtful_until = now < self._doubtful_until, float("-inf")
        self._question = self._closed = None
        return doubtful
