import tracemalloc

import numpy as np
import pytest
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier

import nedelko_core as nk
from nedelko_core.distributions.gallery import GALLERY
from nedelko_core.studies import reports
from nedelko_core.studies.paper_table import COLUMNS, paper_study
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
def test_the_papers_table(number):
    methods = COLUMNS | {"midpoint": nk.Fisher(threshold="midpoint")}
    results = nk.study({number: nk.paper_model(number)}, methods, n=30, repeats=20_000, seed=1)
    summary = results.summary()
    assert (np.abs(summary.mean_risk - COMPUTED[number - 1]) < 3.5 * np.hypot(summary.stderr, 0.0003)).all()
    assert summary.unconverged.sum() == 0
    constant = summary.constant[summary.method.str.startswith("SVM")]
    assert constant.nunique() == 1
    assert constant.iloc[0] / 20_000 == pytest.approx(ZERO_W[number - 1], abs=0.01)


def test_only_the_kappa_column_disagrees_with_the_print():
    study = paper_study(4000)
    assert [[cell.disagrees for cell in row[2:]] for row in reports.table(study, study.run())[1:]] == [
        [0, 0, 0, 1, 0]
    ] * 7


def test_numbers_depend_on_the_seed_alone():
    whole = nk.study(MODELS, METHODS, n=[5, 30, 4000], repeats=150, seed=3)
    assert (nk.study(MODELS, METHODS, n=[5, 30, 4000], repeats=150, seed=3, n_jobs=2).risks == whole.risks).all()
    alone = nk.study({"ellipse": MODELS["ellipse"]}, {"svm": METHODS["svm"]}, n=30, repeats=150, seed=3)
    assert (alone.replicates_of("ellipse", "svm") == whole.replicates_of("ellipse", "svm", 30)).all()
    assert (nk.study(MODELS, METHODS, n=30, repeats=150, seed=4).risks[:, :, 0] != whole.risks[:, :, 1]).mean() > 0.9


def test_a_dask_cluster_gives_the_same_numbers():
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        remote = nk.study(MODELS, METHODS, repeats=3000, scheduler=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 0
    assert (remote.risks == nk.study(MODELS, METHODS, repeats=3000).risks).all()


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


@pytest.mark.parametrize(("n", "repeats"), [(30, 60_000), (10_000, 60)])
def test_working_memory_is_small(n, repeats):
    tracemalloc.start()
    nk.study({"noisy": MODELS["noisy"]}, METHODS, n=n, repeats=repeats)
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
    value, curve = sweep.values[3], "SVM" if against == "kappa" else "svm"
    model = MODELS["noisy"] if against in ("n", "kappa") else MODELS["noisy"].replace(**{against: value})
    method = nk.SVM(value if against == "kappa" else 0.2)
    direct = nk.study({"": model}, {"": method}, value if against == "n" else 30, 50).mean_risk("", "")
    assert sweep.mean_risks(sweep.study.run(), curve)[0][3] == direct.mean
    assert sweep.limits(curve)[3] == model.risk(method.fit_distribution(model))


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
