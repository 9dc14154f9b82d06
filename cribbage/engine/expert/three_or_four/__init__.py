"""The expert at three or four seats.

Seats are numbered by place, from the dealer's left, so the dealer is the last. A place's side is
its number modulo the number of sides.
"""
