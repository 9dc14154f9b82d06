"""Runs a game for the people at a table, with no socket, thread or clock.

`host` owns any game, at one keyboard or among friends. For a private table, `private_table` is
the server's side, `session` is a guest's side, and `messages` is what passes between them.
"""
