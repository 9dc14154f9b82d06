"""The commands, one a file. Each loads what it needs only when it runs."""
