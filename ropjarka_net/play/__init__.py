"""A match in play: our copy of the log, heartbeats and chat."""
