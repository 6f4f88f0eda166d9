"""Writes protocol/vectors/: `python -m tools.vectors`."""
