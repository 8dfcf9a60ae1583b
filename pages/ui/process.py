"""Settings of the server's whole process. The core leaves these alone, as a library should."""

import ctypes
import gc
import platform

from threadpoolctl import threadpool_limits

import nedelko_core.losses  # noqa: F401 (loads the BLAS that is limited below)

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def tune_for_a_class() -> None:
    threadpool_limits(1)  # the matrices are small, and BLAS's idle threads would spin on the class's other core
    gc.freeze()  # later collections need not walk the libraries
    if platform.libc_ver()[0] == "glibc":
        # Each run has a new thread, and glibc would let each thread's heap keep its largest arrays.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**20)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 4 * 2**20)
