VERSION = 4
"""Raise it whenever the expert's ratings change. Stored grades name it, and are then redone."""
