"""Solves the play of one deal at two seats, for every pair of keeps at once.

Good pegging is mixed: a perfect player sometimes pairs the lead and sometimes does not. So the
solution is an equilibrium, a pair of policies of which neither can be bettered against the other.
`deal` sets the problem, `public_tree` lays out every way that the play can go, `cfr` finds the
equilibrium, and `lessons` draws from it the examples that the expert learns from.

The solver sees ranks only, and a player does not remember their own discard. Its inner loops are
compiled by numba, which only the generator needs.
"""
