import math

import pytest

import nedelko_core as nk

METHODS = {"<b>fisher": nk.Fisher(), "svm\n\\bye": nk.SVM(5)}


@pytest.fixture(scope="module")
def results():
    return nk.study({"a & b": nk.paper_model(1, noise_weight=0.01)}, METHODS, [30, math.inf], repeats=100)


@pytest.fixture(scope="module")
def winners():
    return nk.winner_map(nk.paper_model(1), METHODS, {"n": [30, math.inf], "mean_1": [0, 1]}, repeats=100)


def test_results_show_as_a_table(results):
    mean = f"{results.mean_risk('a & b', '<b>fisher').mean:.4f}"
    assert f"{mean} ±" in repr(results)
    assert "a & b, N = ∞" in repr(results)
    assert f"<td><b>{mean} ±" in results._repr_html_()


def test_names_stay_text(results, winners):
    for shown in results, winners:
        assert "&lt;b&gt;fisher" in shown._repr_html_()
        assert "<b>fisher" not in shown._repr_html_()
        assert "&lt;b&gt;fisher" in [trace.name for trace in shown.plot().data]
    assert "\n\\bye" not in results.to_latex()


def test_latex_names_the_settings_and_holds_the_bayes_risk(results):
    text = results.to_latex()
    assert "% a & b: TwoNormals(noise_weight=0.01" in text
    assert rf"a \& b, N = $\infty$ & {0.99 * 0.21459765 + 0.005:.4f} &" in text


def test_the_plot_has_each_mean(results):
    (dots,) = (trace for trace in results.plot().data if trace.name == "&lt;b&gt;fisher")
    assert list(dots.y) == [results.mean_risk("a & b", "<b>fisher", n).mean for n in results.n]


def test_the_plots_tell_the_methods_apart_without_colour(winners):
    methods = {f"{kappa:g}": nk.SVM(kappa) for kappa in range(7)}
    figure = nk.study({"": nk.paper_model(1)}, methods, [10, 20], repeats=3).plot()
    assert len({trace.marker.symbol for trace in figure.data if trace.name in methods}) == 7
    keys = {trace.name: trace.marker.symbol for trace in winners.plot().data if trace.showlegend}
    (corners,) = (trace for trace in winners.plot().data if trace.marker.size == 5)
    assert len(set(keys.values())) == 2
    assert corners.marker.symbol == keys["&lt;b&gt;fisher"]


def test_an_infinite_log_loss_is_blamed_on_what_caused_it():
    results = nk.study({"": nk.paper_model(1, df=1)}, {"": nk.Fisher()}, 100, repeats=3, score="log_loss")
    assert "tails are so heavy" in repr(results)
    assert "certain" not in repr(results)


def test_the_map_writes_each_lead_in_its_cell(winners):
    (numbers,) = (trace for trace in winners.plot().data if trace.mode == "text")
    leads = [f"{1000 * winners[n, 1].verdict.lead:.0f}" for n in (30, math.inf)]
    assert (list(numbers.x), list(numbers.y), list(numbers.text)) == ([0, 1], [1, 1], leads)
