"""The strongest level, which also gives the hints and the reviews. docs/engine.md explains it.

Start with `engine`, which is all that the rest of the program calls. It needs numpy, which is slow
to load, so nothing imports this package until the expert is asked.

The code works on whole arrays of cases at once. A docstring gives an array's axes in square
brackets: `[keep, rank]` has a row for each keep and a column for each rank. A *place* is a seat's
turn in the play, from 0 on the dealer's left, and a side's *need* is the points that it lacks.
"""

import os
import warnings

# The matrices are small: more threads would only fight the arena's other processes.
# numpy uses OpenBLAS as a rule, Apple's Accelerate on macOS, and Intel's MKL in some builds.
for _variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(_variable, "1")
# On Apple's M4, numpy reports overflows and divisions in sound matrix products.
warnings.filterwarnings("ignore", ".* encountered in matmul", RuntimeWarning, r"cribbage\.")
