"""The strongest level. It needs numpy, so nothing imports it until the expert is asked."""

import os
import warnings

# The matrices are small: more threads would only fight the arena's other processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# On Apple's M4, numpy reports overflows and divisions in sound matrix products.
warnings.filterwarnings("ignore", ".* encountered in matmul", RuntimeWarning, r"cribbage\.")
