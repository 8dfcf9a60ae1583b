import numpy as np

import nedelko_core as nk


def slope(loss, margin):
    return np.ptp(loss(np.array([margin, margin + 0.01]))) / 0.01


def pull(scene):
    slopes = {"a": slope(nk.Hinge(), -20.0), "b": slope(nk.Squared(), -20.0), "c": slope(nk.Sigmoid(), -20.0)}
    (letter,) = [letter for letter in slopes if slopes[letter] < 0.01]
    return letter


def play(scene):
    others = {loss: scene(loss=loss).number("fit") for loss in scene.stops("loss")}
    counted, best = others.pop("zero_one"), min(others.values())
    return "a" if counted < best else "b", f"{counted:.4f}", f"{best:.4f}"
