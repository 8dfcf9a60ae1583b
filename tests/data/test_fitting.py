import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import nedelko_core as nk
from nedelko_core.data import Dataset, bundled
from nedelko_core.data.fitting import cross_validate, fit, weights_csv
from nedelko_core.methods.cross_validation import stratified_folds


def test_standardising_is_learned_inside_the_folds_and_undone_in_the_weights():
    data = Dataset.of(bundled("breast_cancer"))
    X, y = data.X[:565], data.y[:565]

    def pipeline(rows):
        return make_pipeline(
            StandardScaler(), LogisticRegression(C=1 / (0.5 * rows), tol=1e-10, solver="newton-cholesky")
        )

    assert fit(nk.Logistic(0.5), X, y, True).decision(X) == pytest.approx(
        pipeline(565).fit(X, y).decision_function(X), abs=1e-6
    )
    errors = (cross_val_predict(pipeline(452), X, y, cv=PredefinedSplit(stratified_folds(y, 5))) != y).sum()
    *_, estimate = cross_validate(nk.Logistic(0.5), X, y, True)
    assert estimate.rate == errors / 565
    assert estimate.interval == pytest.approx(tuple(binomtest(errors, 565).proportion_ci(method="wilson")), abs=1e-5)


def test_names_cannot_become_formulas():
    assert weights_csv(["=1+1"], {"SVM": nk.LinearRule(np.ones(1))}).splitlines()[1] == "'=1+1,1.0"
