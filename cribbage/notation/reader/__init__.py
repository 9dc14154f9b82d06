"""Reads a game as players write one down, in lists or in sentences. `game_reader.read` does it.

A text passes through these steps:

1. `roster` finds who played, and `settings` takes out the length, the match and any rules.
2. `tokenizing` cuts each of the `lines` into cards, numbers, names and the key words of
   `vocabulary`. A line in the `standard_form`, which this program writes, is cut more strictly.
3. `dealers` marks each way of saying who dealt, and `splitting` cuts the line again, so that each
   clause has at most one list of cards or numbers.
4. `clause_reader` decides what each clause is about, and hands it to `card_clauses`,
   `play_clauses`, `count_clauses` or `score_clauses`. They add what it says to the `deal_notes`.
5. `settling` works out what follows from a deal's notes, with `play_search` to find who played
   each card, and refuses notes that contradict each other.

Nothing is dropped in silence. A word is understood, or is harmless `filler`, or is listed as
passed over, or else its line is refused.
"""
