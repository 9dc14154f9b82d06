"""The computer player. Each level turns one seat's view into cards."""
