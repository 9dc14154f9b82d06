"""Why one choice beats another, in facts that a player can check at the board by counting.

The engine chooses the move and sizes the gap. A *principle* then gives the fact in the cards that
lies behind it. Start with `explaining`, and see `principle` for how to add one.
"""
