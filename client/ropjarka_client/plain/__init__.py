"""`--plain`: the whole game as lines in and out, for a screen reader or a pipe."""
