"""The one door to the game."""
