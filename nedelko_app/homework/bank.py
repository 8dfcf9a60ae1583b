"""The kinds of task, and how fair variants of them are drawn."""

import hashlib
import json
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import fields
from itertools import count
from pkgutil import resolve_name
from typing import NamedTuple

from nedelko_core.pacing import checkpoint

from .dice import Dice
from .task import Task

FORMAT = 1  # while this stays, a secret gives the same variants
NEIGHBOURS = 59  # so in any 60 variants in a row, no answer is right for two

# Each kind's key, file and class. A key seeds its kind's variants, so it never changes.
_PLACES = {
    "bayes_risk": "bayes_risk:BayesRisk",
    "margins": "margins:Margins",
    "fisher": "fisher:FisherDirection",
    "posterior": "posterior:Posterior",
    "hard_margin": "hard_margin:HardMargin",
    "giving_up": "giving_up:GivingUp",
    "outlier": "outlier:Outlier",
    "likelihood": "likelihood:Likelihood",
    "kernel": "kernel:KernelScore",
    "gradient_step": "gradient_step:GradientStep",
    "many_classes": "many_classes:ManyClasses",
    "threshold": "threshold:Threshold",
    "useless_features": "useless_features:UselessFeatures",
    "kappa": "kappa:KappaForAngle",
    "band": "band:BandWidth",
    "noise": "noise:NoiseWinner",
    "sample_size": "sample_size:SampleSize",
    "svm_fit": "svm_fit:SvmFit",
    "cross_validation": "cross_validation:CrossValidation",
    "perceptron": "perceptron:PerceptronRun",
    "dual": "dual:DualityGap",
    "odds_ratio": "odds_ratio:OddsRatio",
    "fold_errors": "fold_errors:FoldErrors",
    "vc_bound": "vc_bound:VcBound",
}
KINDS: dict[str, type[Task]] = {key: resolve_name(f"{__package__}.kinds.{place}") for key, place in _PLACES.items()}
# A released link to a practice problem counts among these.
RELEASED_KINDS = (
    *("bayes_risk", "margins", "fisher", "posterior", "hard_margin", "giving_up", "outlier", "likelihood", "kernel"),
    *("gradient_step", "many_classes", "threshold", "useless_features", "kappa", "band", "noise", "sample_size"),
    *("svm_fit", "cross_validation"),
)


class Draw(NamedTuple):
    task: Task
    serial: int  # tells it from the others of its kind, if it draws only whole numbers


def kinds_for(lessons: Collection[str], released_only: bool = False) -> list[str]:
    """The kinds that these lessons' practice takes in turn: those that name one of them."""
    own = [key for key, kind in KINDS.items() if set(kind.lessons) & set(lessons)]
    released = [key for key in own if key in RELEASED_KINDS]
    return (released_only and released) or own


def has_links(kinds: Iterable[str]) -> bool:
    """Whether any of these kinds sends the student to the app."""
    return any(KINDS[kind].way == "app" for kind in kinds)


def homework_tasks(kind: str, secret: str) -> Iterator[Task]:
    return (draw.task for draw in homework_draws(kind, secret))


def homework_draws(kind: str, secret: str) -> Iterator[Draw]:
    """Variants 1, 2, … of one kind. None depends on how many follow, or on the homework's other kinds."""
    neighbours: deque[Task] = deque(maxlen=NEIGHBOURS)
    for variant in count(1):
        dice = Dice(secret.encode(), f"homework/{FORMAT}/{kind}/{variant}")
        candidates = _fair_draws(kind, dice, for_practice=False)
        draw = next(draw for draw in candidates if all(map(draw.task.is_apart_from, neighbours)))
        neighbours.append(draw.task)
        yield draw


def practice_task(kind: str, seed: int) -> Task:
    """A variant that no homework has, whatever its secret."""
    return next(_fair_draws(kind, Dice(b"", f"practice/{kind}/{seed}"), for_practice=True)).task


def is_for_practice(task: Task) -> bool:
    """A hash of the given numbers sets a quarter of all tasks aside, so that practice never solves homework."""
    numbers = json.dumps([getattr(task, field.name) for field in fields(task)])
    return hashlib.sha256(numbers.encode()).digest()[0] % 4 == 0


def _fair_draws(kind: str, dice: Dice, for_practice: bool) -> Iterator[Draw]:
    while True:
        checkpoint()
        task = KINDS[kind].draw(dice)
        serial = dice.take_serial()
        if is_for_practice(task) == for_practice and task.is_fair():
            yield Draw(task, serial)
