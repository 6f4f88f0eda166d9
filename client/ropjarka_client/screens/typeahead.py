"""Keys that were typed before their question was on screen never answer it."""


class Typeahead:
    def __init__(self, lull: float) -> None:
        """A run of keys that began before a question must also rest for `lull` seconds."""
        self._lull = lull
        self._shown: object = None
        self._answering: object = None  # the question that the present run of keys began under
        self._last = float("-inf")

    def shown(self, question: object) -> None:
        self._shown = question
        if question != self._answering:
            self._answering = None

    def admits(self, question: object, now: float) -> bool:
        """Whether a key may count. Where nothing is at stake, the question is None."""
        rested, self._last = now - self._last >= self._lull, now
        if question is None or (question == self._shown and rested):
            self._answering = question
        return question == self._answering
