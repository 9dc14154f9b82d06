"""Asks at the keyboard, and reads what was typed."""
