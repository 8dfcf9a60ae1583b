"""scikit-learn as the oracle."""

import warnings

import numpy as np
import pytest
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import nedelko_core as nk

REAL = {"breast_cancer": 1, "wine": 1, "iris": 2, "digits": 8}


def real(name):
    X, target = getattr(datasets, f"load_{name}")(return_X_y=True)
    return X, np.where(target == REAL[name], 1, -1)


def as_rule(estimator, X, y):
    with warnings.catch_warnings(action="ignore"):
        estimator.fit(X, y)
    return nk.LinearRule(estimator.coef_[0], estimator.intercept_[0])


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("kappa", [1e-4, 0.2, 10])
def test_criteria_on_unscaled_data_are_no_worse(name, kappa):
    X, y = real(name)
    C = 1 / (kappa * len(y))
    for method, estimator in [
        (nk.SVM(kappa), SVC(kernel="linear", C=C, tol=1e-6, max_iter=200_000)),
        (nk.Logistic(kappa), LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10)),
    ]:
        ours = method.fit(X, y)
        assert not ours.has(nk.Status.UNCONVERGED)
        assert method.criterion(ours, X, y) <= method.criterion(as_rule(estimator, X, y), X, y) + 1e-10


@pytest.mark.parametrize("name", ["breast_cancer", "wine", "iris"])
def test_fisher_is_lda(name):
    X, y = real(name)
    ours, theirs = nk.Fisher().fit(X, y), as_rule(LinearDiscriminantAnalysis(solver="lsqr"), X, y)
    assert ours.decision(X) == pytest.approx(theirs.decision(X), abs=1e-5)


@pytest.mark.parametrize("name", ["breast_cancer", "wine"])
def test_separable_real_data_get_the_hard_margin(name):
    X, y = real(name)
    svm, logistic = nk.SVM(0).fit(X, y), nk.Logistic(0).fit(X, y)
    assert svm.margins(X, y).min() == pytest.approx(1, abs=1e-7)
    assert logistic.has(nk.Status.SEPARABLE)
    assert logistic.w == pytest.approx(svm.w)


@pytest.mark.parametrize("number", range(1, 8))
def test_lines_on_the_papers_models(number):
    X, y = nk.paper_model(number).sample(90, seed=number)
    for method, estimator in [
        (nk.SVM(0.05), SVC(kernel="linear", C=1 / 4.5, tol=1e-9)),
        (nk.Logistic(), LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky")),
        (nk.Fisher(), LinearDiscriminantAnalysis(solver="lsqr")),
    ]:
        ours, theirs = method.fit(X, y), as_rule(estimator, X, y)
        assert (*ours.w, ours.w0) == pytest.approx((*theirs.w, theirs.w0), abs=1e-5)
