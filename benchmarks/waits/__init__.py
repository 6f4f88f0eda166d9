"""Everything that a player waits for, timed through the real commands."""
