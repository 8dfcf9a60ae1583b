"""The lessons, in order. A lesson's name is its folder and its address, which links keep for years."""

from functools import cache

from nedelko_core.words import _

from .script import script_of

COURSE: tuple[tuple[str, tuple[str, ...]], ...] = (
    (
        _("The three methods"),
        (
            "basics",
            "fisher",
            "logistic",
            "svm",
        ),
    ),
    (
        _("Training"),
        (
            "losses",
            "training",
            "perceptron",
            "kernels",
            "dual",
        ),
    ),
    (
        _("Judging a classifier"),
        (
            "costs",
            "validation",
            "generalisation",
            "choosing",
        ),
    ),
    (
        _("Features and classes"),
        (
            "scaling",
            "features",
            "generative",
            "many_classes",
        ),
    ),
    (
        _("The paper"),
        (
            "kappa",
            "giving_up",
            "margin",
            "outlier",
            "likelihood",
            "findings",
        ),
    ),
)
LESSONS = tuple(name for part, names in COURSE for name in names)


def title_of(name: str, language: str) -> str:
    return script_of(name, language).title


def numbered_titles(language: str) -> dict[str, str]:
    return {name: f"{number}. {title_of(name, language)}" for number, name in enumerate(LESSONS, start=1)}


@cache
def meanings(language: str) -> dict[str, str]:
    """What each term means, as the lesson that introduces it says."""
    return {key: term.meaning for name in LESSONS for key, term in script_of(name, language).terms.items()}
