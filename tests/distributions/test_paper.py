"""The paper's models against values from an independent implementation."""

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import norm

import nedelko_core as nk

BAYES = [0.21459765, 0.24313789, 0.34450395, 0.36005356, 0.32060157, 0.20139024, 0.20832429]
RISKS = [0.22767317, 0.25490586, 0.39542212, 0.40587991, 0.37548151, 0.30964386, 0.43530789]
METHODS = [nk.Fisher(), nk.Logistic(), nk.SVM(0), nk.SVM(0.2), nk.SVM(1)]
LIMITS = [
    [(1.25, -0.75), (1.25, -0.75), (0.9856, -0.5914), (0.6789, -0.3435), (0.4408, -0.1372)],
    [(0.4039, -0.1148), (0.5039, -0.1843), (0.6144, -0.2884), (0.5188, -0.2047), (0.3680, -0.0795)],
    [(1.0448, 0), (1, 0), (1.1049, 0), (0.6677, 0.2561), (0.2843, 0.1706)],
    [(0.1623, 0.0851), (0.1845, 0.0942), (0.5711, 0.2761), (0.4525, 0.2685), (0.1597, 0.0959)],
    [(0.4684, 0.0639), (1, 0), (1.0764, 0.0109), (0.7266, 0.1235), (0.3145, 0.0794)],
    [(2.848, 0), (2.5, 0), (1.8716, 0), (0.8981, 0.2751), (0.4797, 0.2785)],
    [(1.3233, 1.3233), (1.2884, 1.2884), (1.0138, 1.0138), (0.6454, 0.6454), (0.3679, 0.3679)],
]
FIGURE_2 = [
    (0, (0.985646, -0.591387), -30.9638, 0.214598, 0),
    (0.01, (0.948808, -0.562510), -30.6620, 0.214607, 0.03011),
    (0.05, (0.848356, -0.482762), -29.6423, 0.214770, 0.13594),
    (0.2, (0.678924, -0.343535), -26.8394, 0.216178, 0.46443),
    (1, (0.440781, -0.137211), -17.2909, 0.228551, 2.31865),
    (5, (0.195143, -0.002367), -0.6949, 0.262042, 121.17),
]


@pytest.mark.parametrize("number", range(1, 8))
def test_risks(number):
    model = nk.paper_model(number)
    assert model.bayes_risk() == pytest.approx(BAYES[number - 1], abs=2e-8)
    assert model.risk(nk.LinearRule(w=(0.7, -0.4), w0=0.3)) == pytest.approx(RISKS[number - 1], abs=2e-8)


@pytest.mark.parametrize("number", range(1, 8))
def test_fits_on_the_distribution(number):
    for method, w in zip(METHODS, LIMITS[number - 1], strict=True):
        rule = method.fit_distribution(nk.paper_model(number))
        assert rule.w == pytest.approx(w, abs=3e-4), method
        assert rule.w0 == pytest.approx(0, abs=1e-6), method
        assert not rule.status


@pytest.mark.parametrize(("kappa", "w", "angle", "risk", "ridge"), FIGURE_2)
def test_figure_2(kappa, w, angle, risk, ridge):
    model = nk.paper_model(1)
    rule = nk.SVM(kappa).fit_distribution(model)
    assert rule.w == pytest.approx(w, abs=1e-6)
    assert rule.angle == pytest.approx(angle, abs=1e-4)
    assert model.risk(rule) == pytest.approx(risk, abs=1e-6)
    assert nk.Fisher(ridge).fit_distribution(model).angle == pytest.approx(angle, abs=2e-4)


@pytest.mark.parametrize("m", [0.1, 0.5, 1, 2, 3, 6, 12, 20])
def test_the_margin_shrinks_as_the_classes_part(m):
    s = brentq(lambda s: np.exp(norm.logpdf(s - m) - norm.logcdf(s - m)) - m, 0, 10)
    model = nk.TwoNormals(mean=(m, 0), sds=(1, 1))
    assert nk.SVM(0).fit_distribution(model).w == pytest.approx([1 / s, 0], rel=1e-4, abs=1e-6)
    assert nk.Logistic(0).fit_distribution(model).w == pytest.approx([2 * m, 0], rel=1e-4, abs=1e-6)


def test_one_outlier_moves_all_three_methods():
    two = [part.replace(weight=0.4) for part in nk.paper_model(1).parts]
    model = nk.Mixture([*two, nk.Part(0.2, nk.Point((6, 0)), nk.Coin(0.5))])
    assert model.bayes_risk() == pytest.approx(0.271678, abs=1e-6)
    for method, expected in [
        (nk.Fisher(), (0.22222, -0.13333, -0.26667, 0.341525)),
        (nk.Logistic(), (0.21839, -0.13103, -0.25109, 0.336691)),
        (nk.SVM(0), (0.25216, -0.15130, -0.51296, 0.420579)),
    ]:
        rule = method.fit_distribution(model)
        assert (*rule.w, rule.w0, model.risk(rule)) == pytest.approx(expected, abs=2e-5)
    assert rule.decision([6, 0]) == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize(("length", "value"), [(0.1, 0.369723), (0.5, 0.411763), (1, 0.461921), (2, 0.490138)])
def test_model_7_normaliser(length, value):
    assert nk.LossModel(slope=length).tilt.normaliser == pytest.approx(value, abs=1e-6)


def test_models_are_built_as_documented():
    assert nk.paper_model(1, noise_weight=0.1) == nk.paper_model(2)
    assert nk.TwoNormals(mean=(1, 0), sds=(2, 1), angle=45) == nk.paper_model(1)
