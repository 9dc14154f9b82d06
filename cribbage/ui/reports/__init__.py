"""The review, the statistics, ranked choices and the arena's results."""
