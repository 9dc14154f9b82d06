"""Who sits at a game, and what each is asked and told. No socket, screen or clock is used here."""
