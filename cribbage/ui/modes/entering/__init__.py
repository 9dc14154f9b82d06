"""`enter`: asks for a game from a real board, and writes it down as a written game.

The file is all the state that there is. Each answer adds one line to it, and the next question
follows from reading it again. So taking an answer back is removing a line, and a later run carries
on wherever this one stopped.
"""
