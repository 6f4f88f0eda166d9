"""The rules of Ropjärka, written once, on public and immutable state."""
