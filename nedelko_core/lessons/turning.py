"""κ turns SVM's line as a ridge turns Fisher's (Fig. 2)."""

import numpy as np

from ..arrays import Array
from ..distributions import TwoNormals
from ..rules import LinearRule, Status


def equivalent_ridge(model: TwoNormals, rules: LinearRule, kappa: Array) -> Array:
    """λ = κs/φ(z), with s² = wᵀΣw and z = (1 − w·μ)/s, for SVM's rules on the distribution.

    Fisher's line at this λ is SVM's if the classes are equally likely and share their covariance.
    """
    spread = np.linalg.norm(rules.w @ model.signal()[0].shape.root, axis=-1)  # type: ignore[union-attr]
    spread = np.where(rules.has(Status.CONSTANT), 1, spread)
    z = (1 - rules.w @ model.mean) / spread
    return kappa * spread * np.sqrt(2 * np.pi) * np.exp(np.minimum(z * z / 2, 200))


def equal_density_ellipses(model: TwoNormals) -> list[Array]:
    """For class +1 and class −1, the curve one standard deviation from the mean."""
    return [part.shape.outline() for part in model.signal()]
