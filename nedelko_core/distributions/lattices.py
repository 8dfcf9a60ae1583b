"""Points that stand for a standard normal more evenly than random ones do."""

from functools import lru_cache

import numpy as np
from scipy.special import ndtri

from ..arrays import Array, read_only

GOLDEN_SHARE = (5**0.5 - 1) / 2
SOBOL_BITS = 30
MOST_SOBOL_POINTS = 2**15  # a part
MOST_NUMBERS = 2**22  # in the lattices of all parts together: 32 MB


@lru_cache(maxsize=3)
def normal_lattice(count: int, dimensions: int) -> Array:
    """`count` points (count, d) of equal weight.

    In the plane a Fibonacci number of them is the most even, and elsewhere a power of two.
    """
    return read_only(_fibonacci_lattice(count) if dimensions == 2 else _sobol_points(count, dimensions))


def sobol_count(dimensions: int, parts: int) -> int:
    """The largest power of two for which every part's lattice fits in memory."""
    affordable = min(MOST_SOBOL_POINTS, MOST_NUMBERS // (dimensions * parts))
    return 2 ** (affordable.bit_length() - 1)


def _fibonacci_lattice(count: int) -> Array:
    """A spiral whose rings hold equal masses, and which turns by the golden angle from point to point."""
    index = np.arange(count)
    radius = np.sqrt(-2 * np.log((index + 0.5) / count))
    stride = round(count * GOLDEN_SHARE)
    turn = 2 * np.pi * (index * stride % count + 0.5) / count
    return np.column_stack([radius * np.cos(turn), radius * np.sin(turn)])


def _sobol_points(count: int, dimensions: int) -> Array:
    from scipy.stats import qmc

    power = (count - 1).bit_length()
    uniform = qmc.Sobol(dimensions, bits=SOBOL_BITS, seed=0).random_base2(power)[:count]
    uniform += 0.5**SOBOL_BITS / 2  # the middle of its cell, which is never 0
    return ndtri(uniform, out=uniform)
