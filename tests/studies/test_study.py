import math
import tracemalloc

import numpy as np
import pytest
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier

import nedelko_core as nk
from nedelko_core.distributions.gallery import GALLERY
from nedelko_core.pacing import paced
from nedelko_core.studies import reports
from nedelko_core.studies.families import families
from nedelko_core.studies.paper_table import COLUMNS
from nedelko_core.studies.replicates import chunks, draw
from nedelko_core.studies.search import Effort, Search
from nedelko_core.studies.sweep import Sweep

# From 100,000 samples of an independent implementation, with a standard error of at most 0.0003.
COMPUTED = [
    [0.2352, 0.2366, 0.2407, 0.2493, 0.2560, 0.2296],
    [0.3142, 0.3087, 0.3044, 0.3155, 0.3231, 0.2928],
    [0.3809, 0.3819, 0.3883, 0.4114, 0.4272, 0.3707],
    [0.4359, 0.4311, 0.4335, 0.4526, 0.4628, 0.4197],
    [0.3689, 0.3532, 0.3654, 0.3920, 0.4087, 0.3474],
    [0.2198, 0.2228, 0.2260, 0.2399, 0.2578, 0.2158],
    [0.2300, 0.2324, 0.2344, 0.2453, 0.2585, 0.2238],
]
ZERO_W = [0.003, 0.058, 0.119, 0.180, 0.048, 0.003, 0.004]
MODELS = {"noisy": nk.paper_model(2), "ellipse": nk.paper_model(5)}
METHODS = {"fisher": nk.Fisher(), "logistic": nk.Logistic(), "svm": nk.SVM(0.2)}


@pytest.mark.parametrize("number", range(1, 8))
def test_the_papers_table_and_the_one_column_that_disagrees_with_the_print(number):
    methods = COLUMNS | {"midpoint": nk.Fisher(threshold="midpoint")}
    results = nk.study({number: nk.paper_model(number)}, methods, n=30, repeats=20_000, seed=1)
    assert [entry.disagrees for entry in reports.table(results)[1][2:]] == [0, 0, 0, 1, 0, 0]
    summary = results.summary()
    assert (np.abs(summary.mean_risk - COMPUTED[number - 1]) < 3.5 * np.hypot(summary.stderr, 0.0003)).all()
    assert summary.unconverged.sum() == 0
    constant = summary.constant[summary.method.str.startswith("SVM")]
    assert constant.nunique() == 1
    assert constant.iloc[0] / 20_000 == pytest.approx(ZERO_W[number - 1], abs=0.01)


def test_numbers_depend_on_the_seed_alone():
    whole = nk.study(MODELS, METHODS, n=[5, 30, 1000], repeats=150, seed=3)
    assert (nk.study(MODELS, METHODS, n=[5, 30, 1000], repeats=150, seed=3, n_jobs=2).risks == whole.risks).all()
    alone = nk.study({"ellipse": MODELS["ellipse"]}, {"svm": METHODS["svm"]}, n=30, repeats=150, seed=3)
    assert (alone.replicates_of("ellipse", "svm") == whole.replicates_of("ellipse", "svm", 30)).all()
    assert (nk.study(MODELS, METHODS, n=30, repeats=150, seed=4).risks[:, :, 0] != whole.risks[:, :, 1]).mean() > 0.9


def test_a_dask_cluster_of_one_thread_does_the_work_and_gives_the_same_numbers():
    from distributed import LocalCluster

    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as cluster:
        remote = nk.study(MODELS, METHODS, repeats=4100, scheduler=cluster.scheduler_address)
        assert cluster.workers[0].state.executed_count == 2  # the small first chunks share a unit
    assert (remote.risks == nk.study(MODELS, METHODS, repeats=4100).risks).all()


def test_intervals_are_paired_and_a_winner_needs_significance():
    results = nk.study(MODELS, METHODS, repeats=2000)
    row = results.differences().iloc[0]
    interval = stats.ttest_rel(
        *(results.replicates_of("noisy", m).astype(float) for m in (row.method, row.rival))
    ).confidence_interval()
    assert (row.low, row.high) == pytest.approx(tuple(interval), abs=1e-8)
    assert results.winner("ellipse") == "logistic"
    assert nk.study(MODELS, {"a": nk.Fisher(), "b": nk.Fisher()}, repeats=200).winner("noisy") is None
    assert not nk.study(MODELS, METHODS, repeats=1).summary().winner.any()


def test_odd_fits_are_counted_and_kept():
    results = nk.study(MODELS, METHODS, n=2, repeats=1000)
    fisher, logistic, _ = results.summary().iloc[:3].itertuples()
    assert fisher.constant + fisher.singular == logistic.constant + logistic.separable == 1000
    assert fisher.constant == pytest.approx(500, abs=60)
    assert len(results.replicates().dropna()) == 6000


@pytest.mark.parametrize(
    ("model", "n", "repeats"),
    [
        (MODELS["noisy"], 30, 10_000),
        (MODELS["noisy"], 10_000, 40),
        (nk.ManyFeatures(200), 4, 200),
        (nk.ManyFeatures(50), 100, 150),
    ],
)
def test_working_memory_is_small(model, n, repeats):
    tracemalloc.start()
    nk.study({"": model}, METHODS, n=n, repeats=repeats)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6


def test_scikit_learn_classifiers_and_kernels_can_be_columns():
    methods = {"fisher": nk.Fisher(), "lda": LinearDiscriminantAnalysis(solver="lsqr"), "knn": KNeighborsClassifier(1)}
    results = nk.study(MODELS, methods | {"rbf": nk.Kernel(nk.SVM(0.1))}, repeats=8)
    assert results.replicates_of("noisy", "lda") == pytest.approx(results.replicates_of("noisy", "fisher"), abs=1e-6)
    for name in "knn", "rbf":
        assert MODELS["noisy"].bayes_risk() < results.mean_risk("noisy", name).mean < 0.45


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"n": 0}, "n must"),
        ({"n": [30, 30]}, "different"),
        ({"repeats": 0.5}, "repeats"),
        ({"seed": -1}, "seed"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"models": {}}, "models"),
        ({"score": "accuracy"}, "score must be one of"),
        ({"score": "auc", "models": {"a": nk.Mixture([nk.Part(1, nk.Normal(), nk.Coin(1))])}}, "only one class"),
        ({"cost": 5}, 'only with score = "cost"'),
        ({"score": "log_loss"}, "svm does not estimate"),
        ({"methods": {"a": KNeighborsClassifier()}, "n": math.inf}, "a cannot be fitted to a distribution"),
        ({"methods": {"a": KNeighborsClassifier(-1)}}, "n_neighbors"),
        ({"models": {"a": nk.ManyFeatures(200)}, "n": 10**6}, "up to 100,000 points"),
        ({"methods": {"a": nk.SVM}}, "methods\\['a'\\]"),
        ({"methods": {"a": nk.LeastError()}, "n": 5000}, "up to 2,000"),
    ],
)
def test_bad_arguments(changes, cause):
    with pytest.raises(ValueError, match=cause):
        nk.study(**{"models": MODELS, "methods": METHODS} | changes)


@pytest.mark.parametrize("against", ["n", "kappa", "noise_weight", "mean_1"])
def test_a_sweep_is_the_study_at_each_point(against):
    sweep = Sweep(MODELS["noisy"], METHODS, against, repeats=50)
    value, curve = sweep.values[3], "svm"
    model = MODELS["noisy"] if against in ("n", "kappa") else MODELS["noisy"].replace(**{against: value})
    method = nk.SVM(value if against == "kappa" else 0.2)
    direct = nk.study({"": model}, {"": method}, value if against == "n" else 30, 50).mean_risk("", "")
    assert sweep.means(sweep.study.run(), curve)[0][3] == direct.mean
    assert sweep.means(sweep.limit_study.run(), curve)[0][3] == pytest.approx(
        model.risk(method.fit_distribution(model))
    )


@pytest.mark.parametrize(("name", "least"), [("fisher", 0.012), ("logistic", 0.019), ("svm", 0.07)])
def test_reference_models_have_the_leads_that_the_gallery_states(name, least):
    model = nk.reference_model(name)
    lead = nk.study({"": model}, METHODS | {"svm": nk.SVM(0)}, repeats=20_000, seed=77).lead("", name)
    assert lead.mean == pytest.approx(GALLERY[name].lead, abs=2 * lead.margin)
    assert lead.mean - lead.margin > least
    assert model.bayes_rule() is not None


@pytest.mark.parametrize("trail", [False, True])
def test_the_search_reports_a_lead_from_fresh_samples(trail):
    rivals, shares = {"fisher": nk.Fisher()}, []
    found = nk.search(
        nk.SVM(),
        rivals,
        trail=trail,
        generations=1,
        repeats=60,
        confirm=2000,
        progress=lambda p: shares.append(p.share),
    )
    again = nk.study({"": found.model}, rivals | {"svm": nk.SVM()}, repeats=4000, seed=9).lead("", "svm")
    assert found.lead.mean == pytest.approx(again.mean, abs=2 * found.lead.margin)
    assert found.lead.mean != found.search_lead
    assert (found.lead.mean < 0) == trail
    assert shares[-1] == 1
    assert found.model.bayes_rule() is not None


def test_a_search_that_pauses_finds_the_same():
    effort = Effort(generations=2, repeats=10, confirm=50)
    contest = nk.NearestPrototype(), {"fisher": nk.Fisher()}, 12
    reports = list(Search(*contest, effort, seed=4).stream())
    assert [report.share for report in reports[:6]] == pytest.approx(np.arange(1, 7) / 6)
    assert reports[-1].finding == nk.search(*contest, seed=4, **effort._asdict())


def test_a_failed_fit_is_counted_and_scored_as_the_constant_rule():
    model = nk.paper_model(1, balance=0.7)
    with pytest.warns(UserWarning, match=r"of the 60 fits of qda\. Each is scored as the constant rule"):
        results = nk.study({"": model}, {"qda": QuadraticDiscriminantAnalysis(), "fisher": nk.Fisher()}, 10, 60)
    _, y = draw(model, 10, 0, range(60))
    fails = np.isin(np.minimum((y > 0).sum(1), (y < 0).sum(1)), [1, 2])  # too few points for a class's covariance
    assert results.summary().failed.tolist() == [fails.sum(), 0]
    assert fails.any()
    assert results.replicates_of("", "qda")[fails] == pytest.approx(np.where(y[fails].sum(1) > 0, 0.3, 0.7))
    assert "constant rule" in repr(results)


def test_a_classifier_that_fails_only_to_predict_is_counted_too():
    with pytest.warns(UserWarning, match="fits of knn"):
        results = nk.study(MODELS, {"knn": KNeighborsClassifier(50)}, n=30, repeats=3)
    assert results.count(nk.Status.FAILED, "noisy", "knn") == 3


def test_a_random_classifier_is_seeded_by_the_study():
    first, second = (nk.study(MODELS, {"": RandomForestClassifier(2)}, repeats=2).risks for _ in range(2))
    assert (first == second).all()


@pytest.mark.parametrize("model", [MODELS["noisy"], nk.ManyFeatures(7, correlation=0.5, noise_weight=0.1)])
@pytest.mark.parametrize("n", [3, 300, 20_000])
def test_any_range_of_replicates_is_that_of_the_whole(model, n):
    count = list(chunks(n, model.dimensions, 10**4))[2].start + 3
    X, y = draw(model, n, 5, range(count))
    for start in 1, count // 2, count - 4:
        X_part, y_part = draw(model, n, 5, range(start, count - 1))
        assert np.allclose(X_part, X[start:-1], rtol=0, atol=1e-12)
        assert (y_part == y[start:-1]).all()


def test_progress_counts_work_and_cells_advance_together():
    plan = nk.Study({"": MODELS["noisy"]}, {"": nk.Fisher()}, [4, 30, 1000], repeats=1000)
    seen = [(results.progress, results.done.min() / 1000) for results in plan.stream()]
    assert all(least <= progress <= least + 0.1 for progress, least in seen)
    assert seen[-1][0] == 1


def test_a_study_can_be_cancelled_within_a_chunk():
    class Gone(Exception):
        pass

    def leave():
        raise Gone

    with paced(leave), pytest.raises(Gone):
        next(nk.Study(MODELS, METHODS).stream())


def test_a_sweep_over_the_features_finds_fishers_peak():
    sweep = Sweep(nk.ManyFeatures(), {"fisher": nk.Fisher()}, "dimensions", n=30, repeats=40)
    means, _ = sweep.means(sweep.study.run(), "fisher")
    assert sweep.values[means.argmax()] == 30
    assert sweep.bayes == pytest.approx(stats.norm.cdf(-1))


@pytest.mark.parametrize(("dimensions", "heavy_tails"), [(2, False), (2, True), (6, False), (6, True)])
def test_every_family_has_the_bayes_rule_that_it_promises(dimensions, heavy_tails):
    rng = np.random.default_rng(0)
    for family in families(dimensions, heavy_tails).values():
        models = [family.member(rng.uniform(*np.transpose(family.bounds))) for _ in range(6)]
        assert all(model.dimensions == dimensions and model.bayes_rule() is not None for model in models)
        assert any(model.least_df < math.inf for model in models) == heavy_tails
        assert all(nk.read_distribution(nk.write_distribution(model)) == model for model in models)


def test_a_seeds_search_in_the_plane_finds_what_it_did_when_released():
    found = nk.search(nk.SVM(), {"fisher": nk.Fisher()}, n=12, generations=1, repeats=20, confirm=100, seed=3)
    assert (found.search_lead, found.lead.mean) == pytest.approx((0.042896, 0.026807), abs=1e-6)
