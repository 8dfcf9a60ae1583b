"""The Explorer's view of other samples: each method's mean risk, and some of its other lines."""

import numpy as np

from nedelko_core import Distribution, LinearRule, Method, Study
from nedelko_core.studies.results import Estimate

from .memo import Memo
from .workload import in_turns

OTHER_SAMPLES = 50


def _mean_risk(model: Distribution, method: Method, n: int) -> Estimate:
    """From as many samples as a few hundredths of a second allow. Every method sees the same ones first."""
    repeats = int(min(400, max(8, 40_000 / n / method.effort(n))))
    *_, results = in_turns(Study({"": model}, {"": method}, n, repeats).stream())
    return results.mean_risk("", "")


def _other_rules(model: Distribution, method: Method, n: int, seed: int) -> LinearRule:
    pieces = in_turns(
        method.fit(*(np.stack(arrays) for arrays in zip(*(model.sample(n, other) for other in seeds), strict=True)))
        for seeds in np.array_split(
            seed + 1 + np.arange(OTHER_SAMPLES), min(OTHER_SAMPLES, 1 + int(n * method.effort(n)) // 2000)
        )
    )
    return LinearRule.concatenate(list(pieces))


# Each key holds on to its model, with up to 150 kB of tables.
mean_risk = Memo(_mean_risk, 512)
other_rules = Memo(_other_rules, 256)
