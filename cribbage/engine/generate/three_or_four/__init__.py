"""Learns the expert's tables for three or four players."""
