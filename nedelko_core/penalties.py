"""Penalties on the weights w. The intercept is never penalised, and a penalty knows nothing of its solver."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from .arrays import Array


@dataclass(frozen=True)
class Penalty:
    """Call a penalty on weights (..., d) to get its value (...), which a criterion multiplies by κ."""

    rotation_invariant: ClassVar[bool]

    def __call__(self, w: Array) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class L2(Penalty):
    """‖w‖²/2, which shrinks all weights, and makes none zero."""

    rotation_invariant = True

    def __call__(self, w: Array) -> Any:
        return np.vecdot(w, w) / 2


@dataclass(frozen=True)
class L1(Penalty):
    """‖w‖₁, the lasso's penalty. Its corners make weights exactly zero."""

    rotation_invariant = False

    def __call__(self, w: Array) -> Any:
        return np.abs(w).sum(-1)


PENALTIES: dict[int, Penalty] = {1: L1(), 2: L2()}  # by norm
