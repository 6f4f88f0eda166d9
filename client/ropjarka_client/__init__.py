"""The `ropjarka` command: screens, translations and bots."""
