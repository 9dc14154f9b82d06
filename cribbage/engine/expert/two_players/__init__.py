"""The expert at a table of two."""
