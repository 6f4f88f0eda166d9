"""prompt_toolkit's buffer, with the editing keys of a shell and of other text fields."""

import re

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from ropjarka_protocol.text import CHAT_LENGTH

_MOST_CHARACTERS = 5 * CHAT_LENGTH  # of a paste; whoever takes the line says what is too long


class LineEditor(Buffer):
    def __init__(self, text: str) -> None:
        super().__init__(document=Document(text))
        self._cut = ""

    def insert(self, text: str) -> None:
        line = " ".join(text.replace("\t", " ").splitlines())
        self.save_to_undo_stack()
        self.insert_text(line[: _MOST_CHARACTERS - len(self.text)])

    def edit(self, key: str) -> None:
        before, after = -self.cursor_position, len(self.text) - self.cursor_position
        # The buffer's own words are of ASCII letters, and would end at an å.
        word = r"\s*\S*" if key == "c-w" else r"\W*\w*"
        word_back = -_length(word, self.document.text_before_cursor[::-1])
        word_on = _length(word, self.document.text_after_cursor)
        moves = {"left": -1, "c-b": -1, "c-left": word_back, "home": before, "c-a": before}
        moves |= {"right": 1, "c-f": 1, "c-right": word_on, "end": after, "c-e": after}
        cuts = {"c-backspace": word_back, "c-w": word_back, "c-u": before}
        cuts |= {"c-delete": word_on, "c-k": after}
        deletions = {"backspace": -1, "delete": 1, "c-d": 1}
        if key in moves:
            self.cursor_position += moves[key]
        elif key in cuts:
            self._cut = self._remove(cuts[key]) or self._cut
        elif key in deletions:
            self._remove(deletions[key])
        elif key == "c-y":
            self.insert(self._cut)
        elif key == "c-_":
            self.undo()

    def _remove(self, count: int) -> str:
        """Backwards from the cursor if negative."""
        self.save_to_undo_stack()
        return self.delete(count) if count >= 0 else self.delete_before_cursor(-count)


def _length(pattern: str, text: str) -> int:
    found = re.match(pattern, text)
    return found.end() if found else 0
