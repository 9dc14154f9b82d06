"""The strongest level. It needs numpy, so nothing imports it until the expert is asked."""

import os

# The matrices are small: more threads would only fight the arena's other processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
