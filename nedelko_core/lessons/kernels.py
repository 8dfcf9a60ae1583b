"""All three methods through one kernel (§3.4)."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..methods import SVM, Fisher, Kernel, Logistic, Method
from ..rules import Rule, stack


class KernelFits(NamedTuple):
    methods: tuple[Method, ...]
    rules: Rule  # a batch, one for each method
    risks: Array
    training_errors: Array
    linear_risks: Array  # of the same methods without the kernel


@lru_cache(maxsize=32)
def kernel_fits(model: Distribution, kernel: Kernel, penalty: float, n: int, seed: int) -> KernelFits:
    methods, (X, y) = (Fisher(penalty), Logistic(penalty), SVM(penalty)), model.sample(n, seed)
    fits = [kernel.replace(method=method).fit(X, y) for method in methods]
    rules = stack(fits)
    plain = np.array([model.risk(method.fit(X, y)) for method in methods])
    return KernelFits(methods, rules, model.curved_risk(rules), (rules.predict(X) != y).mean(-1), plain)
