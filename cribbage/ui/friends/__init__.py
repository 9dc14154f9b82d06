"""Runs `host` and `join`: the terminal's side of a private table."""
