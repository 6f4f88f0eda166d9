"""Contests between the bots, and the script that fits their numbers."""
