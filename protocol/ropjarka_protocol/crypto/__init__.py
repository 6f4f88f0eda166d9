"""Masked cards and the proofs about them. Nothing here knows the rules."""
