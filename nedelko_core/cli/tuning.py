"""Settings of the command's own process. The rest of the core leaves these alone, as a library should."""

import ctypes
import os
import platform

# glibc's names and numbers for them, and our values in bytes.
MALLOC_SETTINGS = [("MALLOC_TRIM_THRESHOLD_", -1, 64 * 2**20), ("MALLOC_MMAP_THRESHOLD_", -3, 32 * 2**20)]


def keep_freed_memory() -> None:
    """Have glibc reuse a study's short-lived arrays, rather than ask the kernel for each anew, in workers too."""
    if platform.libc_ver()[0] == "glibc":
        for variable, number, size in MALLOC_SETTINGS:
            ctypes.CDLL(None).mallopt(number, size)
            os.environ.setdefault(variable, str(size))
