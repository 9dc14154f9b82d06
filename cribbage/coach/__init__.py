"""What the expert makes of a player's games: hints, reviews and statistics."""
