import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import nedelko_core as nk
from nedelko_core.methods import METHODS


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("key", METHODS)
def test_passes_scikit_learns_checks(key):
    results = check_estimator(nk.as_estimator(METHODS[key]()), on_fail=None)
    assert {
        result["check_name"]: str(result["exception"])[:200] for result in results if result["status"] == "failed"
    } == {}


def test_works_in_a_pipeline_and_a_grid_search():
    X, target = load_iris(return_X_y=True)
    pipeline = make_pipeline(StandardScaler(), nk.as_estimator(nk.SVM()))
    found = GridSearchCV(pipeline, {"classifier__method__kappa": [0.001, 1000]}).fit(X, target.astype(str))
    assert found.best_estimator_[-1].method == nk.SVM(0.001)
    assert found.best_score_ > 0.9
