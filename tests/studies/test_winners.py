import math

import numpy as np
import pytest

import nedelko_core as nk
from nedelko_core.studies.estimate import Estimate
from nedelko_core.studies.verdict import looks, verdict_on

METHODS = {"fisher": nk.Fisher(), "logistic": nk.Logistic(), "svm": nk.SVM(0)}
REPEATS = 1600


def final_verdict(losses):
    verdicts = (verdict_on(losses[:, :count], REPEATS) for count in looks(REPEATS))
    return next(verdict for verdict in verdicts if verdict.settled)


def naive_winner(losses):
    """Whether an ordinary 95% interval would name a winner at some look."""
    gaps = (Estimate.of_difference(*losses[:, :count]) for count in looks(REPEATS))
    return any(abs(gap.mean) > gap.margin for gap in gaps)


@pytest.mark.parametrize(
    ("model", "n", "pair"),
    [(nk.paper_model(2), 30, [0, 2]), (nk.paper_model(1), 6, [1, 2]), (nk.TwoNormals(mean=(3, 0)), 20, [1, 2])],
    ids=["outliers", "mostly equal fits", "rare bad fits"],
)
def test_peeking_names_a_false_winner_in_under_5_percent_of_ties(model, n, pair):
    # Real risks, skewed as they are, shifted so that the two methods' true means are equal.
    risks = nk.study({"": model}, METHODS, n, repeats=4000).risks[0, pair, 0].astype(float)
    risks -= risks.mean(-1, keepdims=True)
    contests = [risks[:, picks] for picks in np.random.default_rng(0).integers(4000, size=(500, REPEATS))]
    assert np.mean([final_verdict(losses).wins for losses in contests]) < 0.05
    assert np.mean([naive_winner(losses) for losses in contests]) > 0.1


def test_the_interval_at_which_a_contest_stops_holds_the_true_lead():
    risks = nk.study({"": nk.paper_model(2)}, METHODS, repeats=4000).risks[0, :, 0].astype(float)
    best, second, _ = np.sort(risks.mean(-1))
    picks = np.random.default_rng(0).integers(4000, size=(300, REPEATS))
    won = [verdict for verdict in (final_verdict(risks[:, each]) for each in picks) if verdict.wins]
    assert len(won) > 150
    assert sum(not (v.leader == 2 and v.low < second - best < v.high) for v in won) < 0.05 * 300


@pytest.mark.parametrize(
    ("model", "axes"),
    [
        (nk.paper_model(2), {"n": [10, 400, math.inf], "noise_weight": [0, 0.1]}),
        (nk.paper_model(5), {"svm.kappa": [0, 1], "fisher.threshold": ["prior", "midpoint"]}),
        (nk.ManyFeatures(), {"dimensions": [1, 12], "distance": [1, 3]}),
    ],
)
def test_a_cell_is_the_study_of_its_settings(model, axes):
    winners = nk.winner_map(model, METHODS, axes, repeats=200, seed=3)
    assert winners.progress == 1
    for (x, y), cell in winners.cells.items():
        plan = winners.plan.study_at(x, y)
        results = nk.study(plan.models, plan.methods, plan.n, cell.repeats, seed=3)
        assert list(cell.means.values()) == pytest.approx(results.summary().mean_risk.tolist(), abs=1e-7)
        assert cell.verdict.lead == pytest.approx(results.lead("model", cell.leader).mean, abs=1e-7)
        assert cell.winner in (None, results.winner("model"))
    assert any(cell.winner for cell in winners.cells.values())


def test_the_axes_set_what_they_name():
    plan = nk.WinnerMap(nk.paper_model(2), METHODS, {"mean_1": [2], "logistic.kappa": [0.5]}, n=12).study_at(2, 0.5)
    assert plan.models["model"] == nk.paper_model(2, mean=(2, 0))
    assert (plan.methods, plan.n) == (METHODS | {"logistic": nk.Logistic(0.5)}, (12,))


def test_repeats_go_where_the_contest_is_close():
    twins = {"one": nk.Fisher(), "other": nk.Fisher()}
    winners = nk.winner_map(nk.paper_model(1), twins, {"n": [30], "other.ridge": [0, 0.3, 100]}, score="auc")
    same, close, clear = winners.cells.values()
    assert (same.winner, clear.winner) == (None, "one")
    assert clear.repeats == 100 < close.repeats


def test_cores_do_not_change_a_map():
    plan = nk.WinnerMap(nk.paper_model(2), METHODS, {"n": [10, 30], "noise_weight": [0, 0.2]}, repeats=200)
    assert plan.run(n_jobs=2).summary().equals(plan.run().summary())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"axes": {"n": [10]}}, "two different axes"),
        ({"axes": {"n": [10], "slope": [1]}}, "no axis 'slope'; the axes are n, noise_weight"),
        ({"axes": {"n": [10, 10], "angle": [1]}}, "different"),
        ({"axes": {"n": 10, "angle": [1]}}, "list of values"),
        ({"axes": {"n": [10], "svm.kappa": [-1]}}, "svm.kappa must"),
        ({"axes": {"n": range(2, 200), "angle": range(90)}}, "up to 10,000 cells"),
        ({"methods": {"svm": nk.SVM()}}, "at least two"),
        ({"repeats": 50}, "repeats"),
    ],
)
def test_bad_maps(changes, cause):
    with pytest.raises(ValueError, match=cause):
        nk.WinnerMap(**{"model": nk.paper_model(2), "methods": METHODS, "axes": {"n": [9], "angle": [0]}} | changes)
