"""Reads and writes cards, plays and whole games as players write them down."""
