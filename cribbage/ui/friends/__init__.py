"""The terminal's side of a private table: hosting one, joining one, and playing at it."""
