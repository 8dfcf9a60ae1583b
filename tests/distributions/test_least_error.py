"""The least-error line against brute force, and what it costs the server."""

import tracemalloc
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

import nedelko_core as nk
from nedelko_core.formats.mixtures import parts_from_text
from nedelko_core.pacing import paced


def random_mixture(seed, kinds):
    rng = np.random.default_rng(seed)
    parts = []
    for _ in range(rng.integers(3, 9)):
        centre, radius = rng.uniform(-5, 5, 2).round(int(seed % 2)), 10 ** rng.uniform(-1.5, 0.3)
        axes, angle = 10 ** rng.uniform(-2, 0.6, 2), rng.uniform(-90, 90)
        shapes = {
            "point": nk.Point(centre),
            "disc": nk.Ellipse(centre, (radius, radius)),
            "ellipse": nk.Ellipse(centre, axes, angle),
            "normal": nk.Normal(centre, axes, angle),
        }
        parts.append(nk.Part(rng.uniform(0.1, 1), shapes[rng.choice(kinds)], nk.Coin(rng.choice([0, 1, 0, 1, 0.3]))))
    return nk.Mixture(parts)


def brute_force(model, rim=14):
    """The least risk of the lines through every two of many points, on and around each part."""
    turns = np.arange(rim) * 2 * np.pi / rim + 0.1
    circle = np.column_stack([np.cos(turns), np.sin(turns)])
    anchors = []
    for part in model.parts:
        if isinstance(part.shape, nk.Point):
            anchors.append(part.shape.centre + 1e-6 * circle[::2])
        else:
            radii = (0.5, 1.01) if part.shape.bounded else (1, 2.5)
            anchors += [part.shape.place(radius * circle) for radius in radii]
    start, end = np.vstack(anchors)[np.array(list(combinations(range(sum(map(len, anchors))), 2))).T]
    w = (end - start)[:, ::-1] * [1, -1]
    risks = model.risk(nk.LinearRule(w, -np.vecdot(w, start)))
    return min(risks.min(), 1 - risks.max(), *model.class_shares())


def test_four_point_masses():
    text = "0.2_point_-2.6_-0.6_coin_1~0.6_point_-4.6_1_coin_0~0.6_point_0.6_-3.6_coin_0~0.7_point_-3.5_-0.1_coin_1"
    model = nk.Mixture(parts_from_text(text))
    assert model.risk(nk.LeastError().fit_distribution(model)) == pytest.approx(0.2 / 2.1)


@pytest.mark.parametrize("kinds", [["point"], ["disc"], ["point", "disc", "ellipse", "normal"]], ids="+".join)
def test_brute_force_finds_no_better_line(kinds):
    for seed in [*range(38), 406, 451]:
        model = random_mixture(seed, kinds)
        rule = nk.LeastError().fit_distribution(model)
        assert not rule.has(nk.Status.UNCONVERGED)
        assert model.risk(rule) <= brute_force(model) + 1e-9, seed


@pytest.mark.parametrize("d", [1, 2, 5])
def test_two_normals_have_their_best_line_in_anderson_and_bahadur_s_family(d):
    rng = np.random.default_rng(d)
    first, second = (root @ root.T for root in rng.normal(size=(2, d, d + 3)) / 2)
    mean = np.ones(d)
    shapes = nk.MultivariateNormal(mean, first), nk.MultivariateNormal(0 * mean, second)
    model = nk.Mixture([nk.Part(1, shapes[0], nk.Coin(1)), nk.Part(1, shapes[1], nk.Coin(0))])

    def risk(t):
        w = np.linalg.solve(t * first + (1 - t) * second, mean)
        return model.risk(nk.LinearRule(w, -(1 - t) * w @ second @ w))

    best = minimize_scalar(risk, bounds=(0, 1), options={"xatol": 1e-9}).fun
    assert model.risk(nk.LeastError().fit_distribution(model)) == pytest.approx(best, abs=1e-8)


def test_a_cost_moves_the_best_line():
    model = nk.paper_model(1)
    assert model.expected_cost(nk.LeastError(cost=5).fit_distribution(model), 5) == pytest.approx(0.3831, abs=5e-5)


def test_a_large_sample_takes_little_memory_and_can_be_paused():
    X, y = nk.paper_model(2).sample(2000)
    pauses = []
    tracemalloc.start()
    with paced(lambda: pauses.append(None)):
        rule = nk.LeastError().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    assert len(pauses) > 50
    assert rule.error_rate(X, y) < nk.paper_model(2).bayes_rule().error_rate(X, y)
