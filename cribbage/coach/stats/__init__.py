"""What a player's stored games add up to: their record, their averages and their rating."""
