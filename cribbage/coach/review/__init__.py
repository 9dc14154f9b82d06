"""The review of one game: each choice graded, and the result split into luck and errors."""
