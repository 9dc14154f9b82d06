"""Keeps things on disk: the save, the history, practice, tickets and a server's tables."""
