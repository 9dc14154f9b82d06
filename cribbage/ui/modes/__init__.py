"""What a command does from start to end: which games are played, and what follows each."""
