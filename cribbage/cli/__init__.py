"""The commands, one a file. Each loads what it needs only when it runs."""

BARE = "cribbage.bare"
"""Where the context notes that the program was given no argument at all."""
