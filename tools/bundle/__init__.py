"""Builds the zips for computers without Python. See docs/install.md."""
