"""Teaches the rules."""
