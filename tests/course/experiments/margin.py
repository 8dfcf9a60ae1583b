from math import log10

from scipy.special import ndtr

import nedelko_core as nk


def fitted(m):
    """SVM's half-width with no penalty."""
    return 1 / nk.SVM(0).fit_distribution(nk.TwoNormals((m, 0), (1, 1))).norm


def apart(scene):
    return "a" if fitted(scene.state.m + 0.001) > fitted(scene.state.m) else "c"


def play():
    near, far = (ndtr(fitted(m) - m) for m in (1, 3))
    assert ndtr(-1) / ndtr(-3) > 100
    assert (round(2 * near / ndtr(-1)), round(2 * far / ndtr(-3))) == (5, 5)
    return "abc"[round(log10(near / far))], f"{near:.4f}", f"{far:.4f}"
