"""Computer players. A bot sees one seat's view and nothing else; `levels.choose` gives its move."""

import os

LEVELS = ("easy", "normal", "strong")
DEFAULT_LEVEL = "normal"

# NumPy reads these when it is first imported. The bots' matrices are small, so more threads would
# only spin, and take the other cores from the game.
for _name in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_name, "1")
