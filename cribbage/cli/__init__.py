"""The commands, each in a file of its own name. A command's docstring is its --help.

Each imports what it needs only when it runs, so that `--help` and the other commands start quickly.
"""

BARE = "cribbage.bare"
"""Under this key, click's context notes that the program was given no argument at all."""
