"""Each kind's answers against another way of getting them: scikit-learn, SciPy, or the app's own solvers."""

import io
import itertools
import re

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn import config_context
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

import nedelko_core as nk
from nedelko_app.homework.bank import KINDS
from nedelko_app.homework.kinds.sample_size import SIZES


@pytest.fixture(autouse=True)
def quick_sklearn():
    with config_context(assume_finite=True, skip_parameter_validation=True):
        yield


def sample(task):
    table = np.array(task.points, float)
    return table[:, :2], table[:, 2]


def margins(task, weights=None):
    X, y = sample(task)
    w1, w2, w0 = task.line if weights is None else weights
    return y * (X @ [w1, w2] + w0)


def model_in(link, **changes):
    keys = link.keys() & nk.paper_model(1).parameters().keys()
    return nk.paper_model(int(link["model"]), **{key: float(link[key]) for key in keys} | changes)


def table_in(task):
    return np.loadtxt(io.StringIO(task.data()), delimiter=",", skiprows=1)


def bayes_risk(task):
    """The best of all sixteen rules."""
    rules = np.array(list(itertools.product([0, 1], repeat=4)))
    return (task.prior * (1 - rules) @ task.positive + (1 - task.prior) * rules @ task.negative).min()


def mean_logistic_loss(task, weights=None):
    return -special.log_expit(margins(task, weights)).mean()


def fisher(task):
    w1, w2 = LinearDiscriminantAnalysis(solver="lsqr").fit(*sample(task)).coef_[0]
    return np.degrees(np.arctan2(w2, w1))


def posterior(task):
    positive, negative = (
        stats.norm.pdf(task.point.x, mean.x, np.sqrt(task.variances)).prod() for mean in (task.positive, task.negative)
    )
    return task.prior * positive / (task.prior * positive + (1 - task.prior) * negative)


def hard_margin(task):
    svm = SVC(kernel="linear", C=1e6, tol=1e-9).fit(*sample(task))
    assert {task.points[index] for index in svm.support_} == set(task.support)
    return svm.decision_function([task.point.x])[0]


def giving_up(task):
    def criterion(weights, kappa):
        return kappa * (weights[0] ** 2 + weights[1] ** 2) / 2 + np.maximum(0, 1 - margins(task, weights)).mean()

    constant = min(criterion((0, 0, w0), 0) for w0 in np.linspace(-2, 2, 17))
    return optimize.brentq(lambda kappa: criterion(task.line, kappa) - constant, 0, 100)


def outlier(task):
    share, axes = (1 - task.weight) / 2, (task.deviation, 1)
    classes = [nk.Part(share, nk.Normal((y * task.mean, 0), axes, 0), nk.Coin((1 + y) / 2)) for y in (1, -1)]
    model = nk.Mixture([*classes, nk.Part(task.weight, nk.Point((task.place, 0)), nk.Coin(0.5))])
    return model.risk(nk.Fisher().fit_distribution(model))


def likelihood(task):
    return special.log_softmax([-nk.Hinge()(margins(task)), -nk.Hinge()(-margins(task))], axis=0)[0].sum()


def kernel(task):
    X, y = sample(task)
    return rbf_kernel(np.array([task.point.x], float), X, task.gamma)[0] @ (y * task.multipliers) + task.w0


def gradient_step(task):
    left, right = (mean_logistic_loss(task, np.add(task.line, (step, 0, 0))) for step in (-1e-5, 1e-5))
    return task.line.w1 - task.rate * (right - left) / 2e-5


def many_classes(task):
    X, y = sample(task)
    scores = np.column_stack([X, np.ones(4)]) @ np.transpose(task.lines)
    own = y[:, None] == [1, 2, 3]
    assert (scores.argmax(1) + 1 != y).sum() == 1
    return (scores[own] - np.where(own, -np.inf, scores).max(1)).mean()


def threshold(task):
    def cost(t):
        misses = special.ndtr((t - task.positive) / task.deviation)
        return task.cost * task.prior * misses + (1 - task.prior) * special.ndtr((task.negative - t) / task.deviation)

    return optimize.minimize_scalar(cost, bracket=(task.negative, task.positive), tol=1e-10).x


def useless_features(task):
    mean = np.array([*task.mean, 0, 0, 0])
    model = nk.Mixture([nk.Part(1, nk.MultivariateNormal(y * mean, np.eye(5)), nk.Coin((1 + y) / 2)) for y in (1, -1)])
    return model.risk(nk.LinearRule(task.w))


def noise(task):
    link, risks = task.link(), []
    for weight in (task.crossing - 1) / 100, task.crossing / 100:
        model = model_in(link, noise_weight=weight)
        methods = nk.Fisher(), nk.SVM(float(link["kappa"]))
        risks.append([round(model.risk(method.fit_distribution(model)), 7) for method in methods])
    (fisher_before, svm_before), (fisher_after, svm_after) = risks
    assert round(fisher_before, 4) < round(svm_before, 4)
    assert round(fisher_after, 4) > round(svm_after, 4)
    return svm_after


def sample_size(task):
    """From the formulas, on the first N points."""
    model = model_in(task.link())
    X, y = model.sample(SIZES[-1], int(task.link()["seed"]))
    weights = []
    for n in SIZES:
        positive, negative = X[:n][y[:n] > 0], X[:n][y[:n] < 0]
        residuals = np.vstack([positive - positive.mean(0), negative - negative.mean(0)])
        difference, middle = positive.mean(0) - negative.mean(0), (positive.mean(0) + negative.mean(0)) / 2
        w = np.linalg.solve(residuals.T @ residuals / n, difference)
        weights.append([[*w, np.log(len(positive) / len(negative)) - w @ middle], [*difference, -difference @ middle]])
    fisher, prototype = model.risk(nk.LinearRule(np.array(weights)[..., :2], np.array(weights)[..., 2])).T
    leads = fisher.round(4) < prototype.round(4)
    assert leads[leads.argmax() :].all()
    return fisher[leads.argmax()]


def svm_fit(task):
    table = table_in(task)
    X, y = table[:, :4], table[:, 4]
    svm = SVC(kernel="linear", C=1 / (task.kappa * len(y)), tol=1e-9).fit(X, y)
    return task.kappa * (svm.coef_**2).sum() / 2 + np.maximum(0, 1 - y * svm.decision_function(X)).mean()


def cross_validation(task):
    """By plain Newton steps."""
    table = table_in(task)
    signed = table[:, 4:5] * np.column_stack([table[:, :4], np.ones(len(table))])
    means = []
    for kappa in 0.01, 0.1, 1:
        losses = []
        for fold in range(1, 6):
            rows, w, penalty = signed[table[:, 5] != fold], np.zeros(5), np.diag([kappa] * 4 + [0])
            for _ in range(8):
                pull = special.expit(-rows @ w)
                hessian = penalty + (rows.T * pull * (1 - pull)) @ rows / len(rows)
                w = w - np.linalg.solve(hessian, penalty @ w - pull @ rows / len(rows))
            losses += [*np.logaddexp(0, -signed[table[:, 5] == fold] @ w)]
        means.append(np.mean(losses))
    return min(means)


OTHER_WAYS = {
    "bayes_risk": bayes_risk,
    "margins": mean_logistic_loss,
    "fisher": fisher,
    "posterior": posterior,
    "hard_margin": hard_margin,
    "giving_up": giving_up,
    "outlier": outlier,
    "likelihood": likelihood,
    "kernel": kernel,
    "gradient_step": gradient_step,
    "many_classes": many_classes,
    "threshold": threshold,
    "useless_features": useless_features,
    "noise": noise,
    "sample_size": sample_size,
    "svm_fit": svm_fit,
    "cross_validation": cross_validation,
}
TESTED_ELSEWHERE = {"perceptron", "dual", "odds_ratio", "fold_errors", "vc_bound"}  # in test_course_kinds.py


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"kappa", "band"} - TESTED_ELSEWHERE))
def test_answers(kind, variants):
    for task in variants(kind):
        assert task.answer == pytest.approx(OTHER_WAYS[kind](task), abs=task.tolerance / 50), task


def test_the_card_shows_the_angle_only_within_tolerance(variants):
    for task in variants("kappa"):
        kappas = task.answer + task.tolerance * np.array([-1, 0, 1])
        below, at, above = nk.SVM().fit_distribution(model_in(task.link()), kappas).angle.round(2)
        assert at == task.angle
        assert min(below, above) < task.angle < max(below, above)


def test_the_angle_and_the_width_move_one_way_so_the_answer_is_unique(variants):
    for task in variants("kappa")[:20]:
        angles = nk.SVM().fit_distribution(model_in(task.link()), np.linspace(0, 5, 11)).angle
        assert (np.diff(np.abs(angles)) < 0).all()
    for task in variants("band")[:20]:
        assert (np.diff([task.width_at(mean) for mean in np.linspace(0.2, 4, 20)]) < 0).all()


def test_the_card_shows_the_width_only_within_tolerance(variants):
    for task in variants("band"):
        models = (model_in(task.link(), mean_1=task.answer + step * task.tolerance) for step in (-1, 0, 1))
        below, at, above = (round(2 / nk.SVM().fit_distribution(model).norm, 3) for model in models)
        assert below > at == task.width > above


@pytest.mark.parametrize("kind", ["svm_fit", "cross_validation"])
def test_the_solutions_program_gives_an_accepted_answer(kind, variants, capsys):
    for task in variants(kind)[:20]:
        (program,) = re.findall(r"```python\n(.*?)```", task.solution(), re.S)
        exec(program, {"path": io.StringIO(task.data())})
        assert task.accepts(round(min(map(float, capsys.readouterr().out.split())), task.decimals))


def kernel_by_hand(task):
    X, y = sample(task)
    kernels = np.exp(-task.gamma * ((X - task.point.x) ** 2).sum(1)).round(4)
    return (kernels * y * task.multipliers).round(4).sum() + task.w0


def threshold_by_hand(task):
    logarithm = round(np.log(round((1 - task.prior) / (task.cost * task.prior), 4)), 4)
    return task.midpoint + round(task.deviation**2 / (task.positive - task.negative), 4) * logarithm


def fisher_by_hand(task):
    first, between, second = np.round(np.array(task.scatter()) / 6, 4)
    w1, w2 = np.linalg.inv([[first, between], [between, second]]).round(4) @ task.difference()
    return np.degrees(np.arctan(round(w2 / w1, 4)))


def table_of_phi(z):
    return special.ndtr(np.round(z, 2)).round(4)


BY_HAND = {
    "margins": lambda task: np.log(1 + np.exp(-margins(task)).round(4)).round(4).mean(),
    "fisher": fisher_by_hand,
    "hard_margin": lambda task: np.round(task.line, 4) @ [*task.point.x, 1],
    "outlier": lambda task: (1 - task.weight) * table_of_phi(task.arguments()).mean() + task.weight / 2,
    "likelihood": lambda task: np.log(
        special.expit(nk.Hinge()(-margins(task)) - nk.Hinge()(margins(task))).round(4)
    ).sum(),
    "kernel": kernel_by_hand,
    "threshold": threshold_by_hand,
    "useless_features": lambda task: table_of_phi(-task.z),
}


@pytest.mark.parametrize("kind", BY_HAND)
def test_four_decimals_in_the_steps_and_a_printed_table_are_enough(kind, variants):
    for task in variants(kind):
        assert task.accepts(round(BY_HAND[kind](task), task.decimals)), task
