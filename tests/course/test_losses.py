"""The lesson on losses, against the formulas that it prints and scikit-learn."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression

import nedelko_core as nk
from nedelko_app.course.losses.mathematics import METHODS, loss_at, pulls

MODEL = nk.paper_model(1)
PRINTED = {
    "zero_one": lambda M: 1.0 * (M < 0),
    "hinge": lambda M: np.maximum(0, 1 - M),
    "logistic": lambda M: np.log(1 + np.exp(-M)),
    "squared": lambda M: (1 - M) ** 2,
    "sigmoid": lambda M: 2 / (1 + np.exp(M)),
}
SEPARABLE_SEED = next(
    seed for seed in range(5000) if nk.Logistic().fit(*MODEL.sample(30, seed)).has(nk.Status.SEPARABLE)
)


@pytest.mark.parametrize(
    ("loss", "seed", "risk", "mean_loss"),
    [
        ("zero_one", 1, "0.2393", "0.1000"),
        ("hinge", 1, "0.2370", "0.3305"),
        ("logistic", 1, "0.2305", "0.4762"),
        ("squared", 1, "0.2248", "0.4477"),
        ("sigmoid", 1, "0.2336", "0.2896"),
        ("zero_one", 7, "0.3524", "0.1667"),
        ("sigmoid", 7, "0.3439", "0.5165"),
    ],
)
def test_released_links_and_the_explorer_have_the_released_numbers(opened_in_explorer, loss, seed, risk, mean_loss):
    page, explorer = opened_in_explorer("losses", f"loss={loss}&seed={seed}&bits=1")
    assert (page.cards["fit"]["risk"], page.cards["fit"]["mean_loss"]) == (risk, mean_loss)
    assert [card["risk"] for card in explorer.screen.cards] == ["0.2146", risk]


def test_the_bare_address_has_the_released_scene(app):
    assert [app("losses").cards["fit"][name] for name in ("risk", "mean_loss")] == ["0.2370", "0.3305"]
    assert app("losses", bits=1).cards["fit"]["pulling"] == "11 of 30"


def test_the_logarithm_that_is_printed_is_the_one_drawn(app):
    for bits, printed, at_zero in (0, r"\ln(1", np.log(2)), (1, r"\log_2(1", 1):
        page = app("losses", step="bounds", loss="logistic", bits=bits)
        (curve,) = [mark for mark in page.screen.plots[1].marks if mark.get("name") == nk.LogLoss.label]
        assert printed in page.sheet.guide.text.source
        assert np.interp(0, curve["x"], curve["y"]) == pytest.approx(at_zero)


def test_a_loss_is_said_to_bound_the_errors_only_if_it_does(grid, shows):
    margins = np.linspace(-6, 6, 600)
    for state, screen in grid("losses", "bounds", loss=PRINTED, bits=[0, 1], seed=range(8)):
        unit = np.log(2) if state.bits and state.loss == "logistic" else 1
        X, y = MODEL.sample(30, state.seed)
        own = METHODS[state.loss].fit(X, y).margins(X, y)
        assert screen.facts["bounds"] == (PRINTED[state.loss](margins) / unit >= (margins < 0)).all()
        assert shows(screen.facts["mean_loss"], PRINTED[state.loss](own).mean() / unit)
        assert shows(screen.facts["error"], (own < 0).mean())


@pytest.mark.parametrize("loss", ["hinge", "logistic", "squared"])
def test_a_line_that_is_called_the_minimum_is_one(grid, loss):
    for state, screen in grid("losses", "play", loss=[loss], seed=[0, 1, 2, SEPARABLE_SEED]):
        X, y = MODEL.sample(30, state.seed)

        def mean_loss(theta, X=X, y=y):
            return PRINTED[loss](np.maximum(y * (X @ theta[:2] + theta[2]), -500)).mean()

        least = minimize(mean_loss, np.zeros(3), method="Powell").fun
        is_beaten = least < float(screen.card("fit")["mean_loss"]) - 1e-4
        assert screen.facts["endless_fall"] == is_beaten == (loss == "logistic" and state.seed == SEPARABLE_SEED)


def test_pulls_are_the_slopes():
    margins = np.array([-9, -2, 0.3, 1.5, 9])
    for key in "hinge", "logistic", "squared", "sigmoid":
        slopes = np.abs(PRINTED[key](margins + 1e-6) - PRINTED[key](margins - 1e-6))
        shares = slopes / slopes.max()
        assert pulls(key, margins) == pytest.approx(np.where(shares > 0.02, shares, 0), abs=1e-5)


def test_no_point_pulls_under_the_zero_one_loss_and_support_vectors_do_under_the_hinge(grid):
    for state, screen in grid("losses", "pull", loss=["zero_one", "hinge"], seed=range(20)):
        X, y = MODEL.sample(30, state.seed)
        support = (nk.SVM(0).fit(X, y).margins(X, y) < 1 + 1e-8).sum()
        assert screen.facts["pulling"] == (support if state.loss == "hinge" else 0)


def test_the_error_is_a_staircase_and_the_loss_is_least_where_svm_put_the_line(grid):
    cards = {state.turn: screen.card("yours") for state, screen in grid("losses", "stairs")}
    errors = np.array([float(card["training_error"]) for card in cards.values()])
    assert (np.diff(errors) == 0).mean() > 0.7
    assert min(cards, key=lambda turn: float(cards[turn]["mean_loss"])) == 0


def test_only_the_squared_loss_is_harmed_by_a_point_that_it_gets_right(grid):
    solved = [state for state, screen in grid("losses", "extra", loss=PRINTED) if screen.facts["solved"]]
    assert {state.loss for state in solved} == {"squared"}
    X, y = MODEL.sample(30, 1)
    for state in solved:
        before = LinearRegression().fit(X, y)
        after = LinearRegression().fit([*X, (0, state.extra)], [*y, 1])
        risks = [MODEL.risk(nk.LinearRule(fit.coef_, fit.intercept_)) for fit in (before, after)]
        assert 0 < after.predict([(0, state.extra)]) < before.predict([(0, state.extra)])
        assert risks[1] >= risks[0] + 0.01


def test_least_squares_has_fishers_direction_and_with_equal_classes_his_line(grid):
    for state, screen in grid("losses", "fisher"):
        X, y = MODEL.sample(30, state.seed)
        fisher, squares = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y), LinearRegression().fit(X, y)
        scale = fisher.coef_[0] / squares.coef_
        assert scale[0] == pytest.approx(scale[1])
        assert (fisher.intercept_[0] == pytest.approx(scale[0] * squares.intercept_)) == (y.sum() == 0)
        assert screen.facts["positives"] == (y > 0).sum()
        assert screen.card("fisher")["angle"] == screen.card("fit")["angle"]

        gap, shares = fisher.means_[1] - fisher.means_[0], fisher.priors_.prod()
        w, mu = squares.coef_, gap / 2
        assert fisher.covariance_ @ w == pytest.approx(4 * shares * (1 - w @ mu) * mu)


def test_the_pencil_problem():
    margins = np.array([-1, 0.5, 1, 3])
    means = [loss_at(key, margins, False).mean() for key in ("zero_one", "hinge", "squared")]
    assert means == [0.25, 0.625, 2.0625]


def test_a_quiz_shows_no_margins(app):
    charts = [app("losses", loss=loss, quiz=1).screen.plots[1] for loss in ("hinge", "sigmoid")]
    assert charts[0].layout == charts[1].layout
    assert (charts[0].marks, charts[0].points) == ([], None)
