"""The one door to the game. A front end may import `session`, `state`, `review` and `actions`."""
