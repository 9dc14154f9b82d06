"""The host, which owns a game, and the seats that it gives to everyone else."""
