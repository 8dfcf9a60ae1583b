import numpy as np
import pytest

import nedelko_core as nk
from nedelko_core.figures import layers
from nedelko_core.figures.plot import View
from nedelko_core.figures.scene import bayes_boundary


@pytest.mark.parametrize("w", [(1, 0), (0, 1), (0.24, 0.32), (1e8, -3)])
@pytest.mark.parametrize("view", [View.around(5), View(0, 1000, -1, 1)])
def test_lines_lie_on_their_level_and_span_the_view(w, view):
    rule = nk.LinearRule(w, -0.2)
    ends = np.reshape(layers.segment(*w, rule.w0 - 0.3, view), (2, 2))
    assert (rule.decision(ends) - 0.3) / rule.norm == pytest.approx([0, 0], abs=1e-9)
    assert not view.holds(ends).any()


def test_a_constant_rule_has_no_line():
    assert layers.lines(nk.LinearRule([0, 0], 1), View.around(5), "red")["x"] == []


def test_a_curved_bayes_boundary_is_where_the_posterior_is_a_half():
    model = nk.paper_model(2, stretch=2)
    trace = bayes_boundary(model, View.around(5))
    points = np.column_stack([trace["x"], trace["y"]])
    points = points[np.isfinite(points).all(1)]
    assert len(points) > 100
    assert model.posterior(points) == pytest.approx(0.5, abs=1e-3)


def test_the_notebook_figure_shows_the_sample_and_the_fits():
    scenario = nk.Scenario(nk.paper_model(2), n=40, seed=1)
    figure = nk.plot(scenario, contours=True)
    traces = {trace.name: trace for trace in figure.data}
    (rings,) = figure.select_traces({"marker_symbol": "circle-open"})
    X, y, *_ = scenario.sample
    rule = nk.SVM(0.2).fit(X, y)
    assert list(traces["class +1"].x) == X[y > 0, 0].tolist()
    assert list(rings.x) == X[rule.margins(X, y) < 1 + 1e-9, 0].tolist()
    assert rule.decision([traces["SVM"].x[0], traces["SVM"].y[0]]) == pytest.approx(0, abs=1e-9)
