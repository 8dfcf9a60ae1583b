"""A scenario as Python that prints its numbers."""

import math
import re

from .. import __all__ as public
from ..methods import Kernel
from ..scenario import Scenario

REPORT = """\
    print(f"{method.label}: risk {model.risk(rule):.4f}", end="")
    print(f", w {rule.w.round(3)}, w0 {rule.w0:.3f}" if isinstance(rule, nk.LinearRule) else ", a curved boundary")"""


def snippet(scenario: Scenario) -> str:
    model, methods, n, seed = scenario.model, list(scenario.methods), scenario.n, scenario.seed
    lines = [f"model = {model!r}"]
    if n < math.inf and scenario.edits:
        lines += ["edits = (", *(f"    {edit!r}," for edit in scenario.edits), ")"]
        lines += [f"X, y, *_ = Scenario(model, n={n}, seed={seed}, edits=edits).sample"]
    elif n < math.inf:
        lines += [f"X, y = model.sample({n}, seed={seed})"]
    lines += [
        'print(f"Bayes: risk {model.bayes_risk():.4f}")',
        f"for method in {methods!r}:",
        f"    rule = method.{'fit(X, y)' if n < math.inf else 'fit_distribution(model)'}",
        REPORT,
    ]
    body = re.sub(rf"(?<![\w.])(?=({'|'.join(public)})\()", "nk.", "\n".join(lines))

    imports = ["from math import inf"] if re.search(r"\binf\b", body) else []
    imports.append("import nedelko_core as nk")
    inner = [method.method for method in methods if isinstance(method, Kernel)]
    for kind in dict.fromkeys(map(type, [model, *methods, *inner])):
        if kind.__name__ not in public:
            imports.append(f"from {kind.__module__} import {kind.__name__}")
    return "\n".join([*imports, "", body, ""])
