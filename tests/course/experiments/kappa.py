import math

import nedelko_core as nk


def fits(scene):
    model = nk.TwoNormals(balance=scene.state.balance, stretch=scene.state.stretch)
    return [nk.SVM(kappa).fit_distribution(model) for kappa in (0, 10)]


def motion(scene):
    """Whether the line turns, and whether it shifts. With no line it does neither."""
    first, last = fits(scene)
    if not last.norm:
        return False, False
    return abs(last.angle - first.angle) > 1, not math.isclose(last.w0 / last.norm, first.w0 / first.norm, abs_tol=0.01)


def endless(scene):
    return {(False, False): "a", (False, True): "b", (True, False): "c"}[motion(scene)]


def slide(scene):
    _first, last = fits(scene)
    limit = f"{scene(kappa=10).number('svm'):.2f}"
    if not last.norm:
        return "d", limit
    blue, green = last.predict([(1, 0), (-1, 0)])
    return "a" if blue != green else ("b" if blue > 0 else "c", limit)


def play():
    model = nk.TwoNormals(stretch=2)
    rule = nk.SVM(10).fit_distribution(model)
    blue, green = rule.predict([(1, 0), (-1, 0)])
    letter = "a" if blue != green else "c" if green > 0 else "b"
    return letter, f"{rule.w0 / rule.norm:.1f}", f"{model.risk(rule):.2f}"
