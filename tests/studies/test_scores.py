"""Studies beyond the plane and beyond the error rate."""

import math

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

import nedelko_core as nk
from nedelko_core.studies.replicates import draw

METHODS = {"fisher": nk.Fisher(), "logistic": nk.Logistic(0.05)}
# d, N, ρ, informative; then mean risks at Δ = 2 from an independent implementation, good to ±0.001.
MANY = [
    (10, 30, 0, None, [0.2414, 0.2169, 0.2078, 0.2337, 0.2270]),
    (10, 100, 0, None, [0.1837, 0.1781, 0.1741, 0.1844, 0.1820]),
    (50, 20, 0, None, [0.3474, 0.3337, 0.3271, 0.3349, 0.3404]),
    (50, 50, 0, None, [0.4521, 0.2660, 0.2520, 0.2821, 0.2946]),
    (50, 100, 0, None, [0.2826, 0.2229, 0.2121, 0.2529, 0.2438]),
    (50, 500, 0, None, [0.1829, 0.1740, 0.1710, 0.1830, 0.1795]),
    (20, 30, 0.8, 5, [0.3331, 0.2640, 0.2918, 0.2646, 0.2638]),
    (20, 300, 0.8, 5, [0.1748, 0.2102, 0.2598, 0.1761, 0.1956]),
]


@pytest.mark.parametrize(("d", "n", "correlation", "informative", "means"), MANY)
def test_mean_risks_with_many_features(d, n, correlation, informative, means):
    methods = dict(enumerate([nk.Fisher(), nk.Fisher(1), nk.NaiveBayes(), nk.Logistic(0.01), nk.SVM(0.2)]))
    model = nk.ManyFeatures(d, 2, correlation, informative)
    summary = nk.study({"": model}, methods, n, repeats=min(800, 1_000_000 // (d * n))).summary()
    assert (np.abs(summary.mean_risk - means) < 3 * summary.stderr + 0.001).all()
    assert summary.stderr.max() < 0.003


@pytest.mark.parametrize("model", [nk.paper_model(5), nk.ManyFeatures(5, noise_weight=0.1)])
@pytest.mark.parametrize(
    ("settings", "score"),
    [
        ({"score": "cost", "cost": 4}, lambda model, rule: model.expected_cost(rule, 4)),
        ({"score": "auc"}, lambda model, rule: model.auc(rule)),
        ({"score": "log_loss"}, lambda model, rule: model.log_loss_risk(rule)),
    ],
)
def test_a_replicate_is_the_score_of_its_samples_fit(model, settings, score):
    results = nk.study({"": model}, METHODS, [40, math.inf], repeats=3, **settings)
    X, y = draw(model, 40, 0, range(3))
    for name, method in METHODS.items():
        assert results.replicates_of("", name) == pytest.approx(
            [score(model, method.fit(X[i], y[i])) for i in range(3)]
        )
        assert results.mean_risk("", name, math.inf) == pytest.approx(
            (score(model, method.fit_distribution(model)), 0, 1)
        )


def test_the_larger_auc_wins():
    results = nk.study({"": nk.paper_model(1)}, {"fisher": nk.Fisher(), "svm": nk.SVM(5)}, math.inf, score="auc")
    assert results.winner("") == "fisher"
    assert results.lead("", "fisher").mean > 0.04
    assert results.summary().mean_auc[0] == pytest.approx(stats.norm.cdf(1.5811 / 2**0.5), abs=1e-4)


def test_at_infinity_methods_that_agree_have_no_winner():
    methods = {"fisher": nk.Fisher(), "logistic": nk.Logistic(), "svm": nk.SVM(), "qda": nk.QDA()}
    for model in nk.paper_model(1), nk.ManyFeatures(20):
        for rival in "logistic", "svm", "qda":
            results = nk.study({"": model}, {name: methods[name] for name in ("fisher", rival)}, math.inf)
            assert results.winner("") is None
            assert results.risks == pytest.approx(model.bayes_risk(), abs=0.002 if rival == "qda" else 1e-5)


def test_a_fit_that_is_certain_has_an_infinite_log_loss():
    methods = {"plain": nk.Logistic(), "penalised": nk.Logistic(0.05)}
    results = nk.study({"": nk.paper_model(1)}, methods, n=20, repeats=300, score="log_loss")
    assert np.isinf(results.replicates_of("", "plain")).sum() == results.count(nk.Status.SEPARABLE, "", "plain") > 0
    assert results.winner("") == "penalised"
    assert "A mean of ∞" in repr(results)
    assert results.plot().data


@pytest.mark.parametrize("score", ["error", "auc", "log_loss"])
def test_outside_classifiers_in_many_dimensions(score):
    theirs = LogisticRegression(C=1 / (0.05 * 60), tol=1e-10)
    methods = {"ours": nk.Logistic(0.05), "theirs": theirs, "curved": GaussianNB()}
    results = nk.study({"": nk.ManyFeatures(6)}, methods, n=60, repeats=3, score=score)
    ours = results.replicates_of("", "ours")
    assert results.replicates_of("", "theirs") == pytest.approx(ours, abs=1e-5)
    assert results.replicates_of("", "curved") == pytest.approx(ours, rel=0.3)
