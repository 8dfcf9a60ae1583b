"""All tuning of the server's process. The core does none, as a library should not.

docs/performance.md gives the measurement behind each setting.
"""

import ctypes
import gc
import math
import os
import platform
import socket
from contextlib import suppress
from functools import cache

import psutil
from streamlit import config
from threadpoolctl import threadpool_limits

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # glibc's names
OBJECTS_BEFORE_COLLECTING = 50_000
LARGE_BLOCK = 2**20
GROWTH = 48 * 2**20

_process = psutil.Process()
_least_memory = math.inf  # since the last collection


def prepare() -> None:
    """Call it before NumPy is loaded."""
    # The matrices are small, and BLAS's idle threads would spin on the other core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator would keep a closed tab's memory.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Imports and a slider's frames make thousands of objects. Collecting halfway through only ages them.
    gc.set_threshold(OBJECTS_BEFORE_COLLECTING)


@cache
def tune() -> None:
    """Call it once NumPy is loaded, and the server listens."""
    threadpool_limits(1)  # for any other BLAS
    _send_at_once()
    # For every request Streamlit looks up the theme six times, each by a search of all its options.
    config.get_options_for_section = cache(config.get_options_for_section)
    # Later collections need not walk the libraries.
    gc.freeze()
    # Each request has a new thread, and glibc would let each thread's heap keep its largest arrays.
    if _has_glibc():
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 2)
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 4 * LARGE_BLOCK)


def give_back_memory() -> None:
    """To the system, after something large has ended."""
    global _least_memory
    gc.collect()
    if _has_glibc():
        ctypes.CDLL(None).malloc_trim(0)
    _least_memory = _memory()


def give_back_if_grown() -> None:
    """Python collects by the count of objects. A few large ones, such as an upload's messages, would pile up unseen."""
    global _least_memory
    memory = _memory()
    _least_memory = min(_least_memory, memory)
    if memory > _least_memory + GROWTH:
        _least_memory = memory  # so that other threads do not all collect too
        give_back_memory()


def _memory() -> int:
    return _process.memory_info().rss


@cache
def _has_glibc() -> bool:
    return platform.libc_ver()[0] == "glibc"


def _send_at_once() -> None:
    """Turn off Nagle's algorithm, which holds a reply until the browser has acknowledged the message before it.

    Streamlit leaves it on, and gives no way to its sockets. New connections take the setting from the listening one.
    """
    for thing in gc.get_objects():
        if type(thing) is socket.socket:
            with suppress(OSError):  # it is closed, or is not TCP
                thing.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
