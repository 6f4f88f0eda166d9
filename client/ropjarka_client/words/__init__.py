"""Pure functions from the game's state to translated sentences, for every interface to share.

`names` always goes by seat, as in `Match.names`.
"""
