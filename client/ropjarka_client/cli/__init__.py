"""The `ropjarka` command: its arguments, and one file for each command."""
