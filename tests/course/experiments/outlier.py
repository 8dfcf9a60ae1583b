from dataclasses import replace

import numpy as np


def ignoring(screen):
    return {card.id for card in screen.cards if card.id != "bayes" and screen.number(card.id) == screen.number("bayes")}


def sensor(scene):
    heavy = scene(weight=0.5).number("bayes")
    rule = replace(scene.state, weight=0.5).scenario.model.bayes_rule()
    assert np.allclose([rule.w[1] / rule.w[0], rule.w0], [-0.6, 0])
    return "a" if heavy < 0.45 else "b", f"{heavy:.2f}"


def price(scene):
    return {frozenset(): "a", frozenset({"svm"}): "b"}[frozenset(ignoring(scene(distance=0.75)))]
