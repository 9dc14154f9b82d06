"""What the player reads and types."""
