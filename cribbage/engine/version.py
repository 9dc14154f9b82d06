"""The version of the expert's ratings."""

VERSION = 9
"""Raise it whenever the expert's ratings change. Stored grades name it, and are then redone."""
