"""x"""

import numpy as np

from ..arrays import Array
from ..distributions import Distribution as Population
from ..rules import LinearRule


def least_risk(model: Population) -> LinearRule:
    """The best linear rule: the Bayes rule if that is linear, or else the best of a grid of lines, polished."""
    if bayes := model.bayes_rule():
        return LinearRule(bayes.w / (bayes.norm or 1), bayes.w0 / (bayes.norm or 1))
    from scipy.optimize import minimize

    def line(angle: Array, cut: Array) -> LinearRule:
        return LinearRule(np.stack([np.cos(angle), np.sin(angle)], axis=-1), -cut)

    X, _, weights = model.lattice(6765)
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)
    X = X[np.random.default_rng(0).choice(len(X), 2000, p=weights / weights.sum())]
    heights = np.sort(line(angles, 0 * angles).decision(X), axis=-1)
    heights = np.column_stack([heights[:, 0] - 1, heights[:, ::40], heights[:, -1] + 1])
    angles, cuts = np.repeat(angles, heights.shape[1] - 1), (heights[:, 1:] + heights[:, :-1]).ravel() / 2
    best = model.joint_errors(line(angles, cuts)).sum(-1).argmin()
    found = minimize(
        lambda at: model.joint_errors(line(*at)).sum(),
        (angles[best], cuts[best]),
        method="Nelder-Mead",
        options={"xatol": 1e-7, "fatol": 1e-12, "initial_simplex": np.eye(3, 2) / 20 + (angles[best], cuts[best])},
    )
    positive, negative = model.class_shares()
    return line(*found.x) if found.fun < min(positive, negative) - 1e-9 else LinearRule([0, 0], positive - negative)
