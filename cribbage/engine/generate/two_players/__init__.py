"""Builds what the expert knows about a table of two."""
