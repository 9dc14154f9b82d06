"""A game in words and drawings, for the terminal and the page alike. Nothing here reads a key."""
