import numpy as np


def prior(scene):
    """Each doubling of the prior's width adds at least as much as the last."""
    gains = np.diff([scene(tau=tau).number("map") for tau in (5, 10, 20)])
    return "c" if 0 < gains[0] <= gains[1] else "b"


def question(scene):
    short, long = (scene(loss="hinge", slope=scene.stops("slope")[end]).number("density") for end in (0, -1))
    return "a" if long < short else "b"


def sum(scene):
    losses = dict(zip("abc", ("sigmoid", "logistic", "squared"), strict=True))
    (letter,) = [letter for letter, loss in losses.items() if scene(loss=loss).card("sum")["sum"] == "1.000 to 1.000"]
    return letter


def svm(scene):
    long = scene(length=3)
    return "a" if long.number("likelihood") > 1.1 * long.number("svm") else "c"


def fisher(scene):
    first, second = scene(shear=1).cards
    assert first["deviations"] != second["deviations"]
    return "b" if (first["angle"], first["weights"]) == (second["angle"], second["weights"]) else "a"
