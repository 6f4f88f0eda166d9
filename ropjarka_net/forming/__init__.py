"""Getting four players to one signed charter: the lobby, and proposals to change a table."""
