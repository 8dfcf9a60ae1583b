import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import nedelko_core as nk
from benchmarks.interval_coverage import coverage
from nedelko_core.methods.cross_validation import stratified_folds
from nedelko_core.tables import CodedTable, bundled
from nedelko_core.tables.estimates import HeldOut
from nedelko_core.tables.fitting import Rows, cross_validate, fit


def test_standardising_is_learned_inside_the_folds_and_undone_in_the_weights():
    data = CodedTable.of(bundled("breast_cancer"))
    X, y = data.X[:565], data.y[:565]

    def pipeline(rows):
        return make_pipeline(
            StandardScaler(), LogisticRegression(C=1 / (0.5 * rows), tol=1e-10, solver="newton-cholesky")
        )

    assert fit([nk.Logistic(0.5)], Rows(X, y), True)[0].decision(X) == pytest.approx(
        pipeline(565).fit(X, y).decision_function(X), abs=1e-6
    )
    folds = PredefinedSplit(stratified_folds(y, 5))
    scores = cross_val_predict(pipeline(452), X, y, cv=folds, method="decision_function")
    assert cross_validate([nk.Logistic(0.5)], Rows(X, y), True)[0].scores == pytest.approx(scores, abs=1e-6)


@pytest.mark.parametrize("decimals", [0, 6])
def test_estimates_agree_with_scikit_learn(decimals):
    random = np.random.default_rng(0)
    y = random.choice([-1, -1, 1], 2000)
    scores = (y + random.normal(size=2000)).round(decimals)
    held_out = HeldOut(scores, y, 2000)

    matrix = confusion_matrix(y, np.where(scores >= 0, 1, -1), labels=[1, -1])
    assert list(held_out.confusion) == matrix.ravel().tolist()
    assert held_out.class_errors == pytest.approx(1 - matrix.diagonal() / matrix.sum(1))
    assert held_out.auc == pytest.approx(roc_auc_score(y, scores))
    assert np.array(held_out.roc) == pytest.approx(np.array(roc_curve(y, scores, drop_intermediate=False)[:2]))
    assert np.trapezoid(*held_out.thinned_roc()[::-1]) == pytest.approx(held_out.auc, abs=1e-3)
    wilson = binomtest(int(2000 - matrix.trace()), 2000).proportion_ci(method="wilson")
    assert held_out.interval == pytest.approx(tuple(wilson), abs=1e-5)


@pytest.mark.parametrize(("rows", "features", "repeats"), [(30, 2, 400), (100, 2, 400), (40, 20, 150)])
@pytest.mark.parametrize("method", [nk.Fisher(), nk.Logistic(), nk.SVM(0.2)], ids=["fisher", "logistic", "svm"])
def test_the_interval_covers_the_true_risk_and_is_no_wider_than_it_must_be(method, rows, features, repeats):
    found = coverage(method, nk.ManyFeatures(features, distance=2), rows, repeats)
    assert found.share >= 0.92
    assert found.width < {(30, 2): 0.34, (100, 2): 0.18, (40, 20): 0.42}[rows, features]
