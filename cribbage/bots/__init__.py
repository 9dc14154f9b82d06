"""Computer players as separate programs: the line protocol and the arena."""
