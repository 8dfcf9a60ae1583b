"""All three methods through one kernel (§3.4)."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..methods import SVM, Fisher, Kernel, Logistic, Method
from ..methods.kernel import KernelRule
from ..rules import LinearRule


class KernelFits(NamedTuple):
    methods: tuple[Method, ...]
    rules: KernelRule  # a batch, one for each method
    risks: Array
    training_errors: Array
    linear_risks: Array  # of the same methods without the kernel


@lru_cache(maxsize=32)
def kernel_fits(model: Distribution, kernel: Kernel, penalty: float, n: int, seed: int) -> KernelFits:
    methods, (X, y) = (Fisher(penalty), Logistic(penalty), SVM(penalty)), model.sample(n, seed)
    fits = [kernel.replace(method=method).fit(X, y) for method in methods]
    # As one batch they share the kernel's values, which are most of the work.
    linear = LinearRule.concatenate([fit.linear.reshape(1) for fit in fits])
    rules = KernelRule(kernel, fits[0].points, np.array([fit.coefficients for fit in fits]), linear)
    plain = np.array([model.risk(method.fit(X, y)) for method in methods])
    return KernelFits(methods, rules, model.curved_risk(rules), (rules.predict(X) != y).mean(-1), plain)
