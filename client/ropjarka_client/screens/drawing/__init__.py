"""Pure functions from plain values to styled cells. None needs a terminal or a session."""
