"""Builds every file in `cribbage/engine/data` from the rules, by self-play and by solving.

Start with `stages`. The training runs on JAX, whose arrays never change in place, and whose loops
are written as functions so that they can be compiled.
"""

import cribbage.engine.expert  # noqa: F401 (it sets the thread count before numpy loads)
