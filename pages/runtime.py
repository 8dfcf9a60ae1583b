"""All tuning of the server's process. The core does none, as a library should not.

docs/performance.md gives the measurement behind each setting.
"""

import ctypes
import gc
import platform
from functools import cache

from threadpoolctl import threadpool_limits

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # glibc's names
OBJECTS_BEFORE_COLLECTING = 50_000
LARGE_BLOCK = 2**20


@cache
def tune() -> None:
    """Call it once NumPy is loaded."""
    # The matrices are small, and BLAS's idle threads would spin on the other core.
    threadpool_limits(1)
    # Later collections need not walk the libraries.
    gc.freeze()
    # A slider's frames make thousands of objects that die together. Collecting halfway through only ages them.
    gc.set_threshold(OBJECTS_BEFORE_COLLECTING)
    # Each request has a new thread, and glibc would let each thread's heap keep its largest arrays.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 4 * LARGE_BLOCK)
