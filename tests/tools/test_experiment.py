import io
import math

import pandas as pd
import pytest

import nedelko_core as nk
from nedelko_app.export.work import result
from nedelko_app.server.session import Request, Session
from nedelko_app.tools.experiment.cells import cell_changes
from nedelko_app.tools.experiment.links import in_experiment
from nedelko_app.tools.experiment.views import row_title
from nedelko_app.ui.blocks import Download, Notice, PageLink, Progress, Prose, Table
from nedelko_app.visits.visit import Visit
from nedelko_core.studies import DataSet, reports

THREE_METHODS = {"fisher": nk.Fisher(), "logistic": nk.Logistic(), "svm": nk.SVM()}
PARTS = "0.5_normal_1_0_2_1_45_coin_1~0.5_ellipse_-1_0_2_1_0_coin_0"
OWN = nk.Mixture(
    [nk.Part(0.5, nk.Normal((1, 0), (2, 1), 45), nk.Coin(1)), nk.Part(0.5, nk.Ellipse((-1, 0), (2, 1)), nk.Coin(0))],
    noise_weight=0.2,
)


def rows(page):
    """Each row's numbers: the Bayes rule's, then each method's."""
    (table,) = page.blocks(Table)
    return [[float(cell.text) for cell in row[1:]] for row in table.rows]


def curve(page, name):
    (mark,) = (mark for mark in page.screen.plots[0].marks if mark.get("name") == name)
    return dict(zip(mark["x"], mark["y"], strict=True))


def words(page):
    return " ".join(block.text.source for block in page.blocks(Prose))


def state_of(query):
    return Visit("experiment", dict(pair.split("=") for pair in query.split("&") if pair)).state


@pytest.mark.parametrize(
    ("query", "released"),
    [
        (
            "models=1,5&repeats=100",
            [[0.2146, 0.2358, 0.2372, 0.2411, 0.2503, 0.2601], [0.3206, 0.3735, 0.3592, 0.3711, 0.3984, 0.4163]],
        ),
        (
            "models=2,5&noise_in=all&noise_weight=0.25&noise_sd=8&n=12&seed=3&repeats=200&methods=fisher,svm,perceptron"
            "&kappas=0,1/3&fisher_threshold=midpoint&perceptron_steps=20",
            [[0.2859, 0.4229, 0.4301, 0.4252, 0.4350], [0.2753, 0.3671, 0.3884, 0.3655, 0.3967]],
        ),
        (
            f"models=2,custom&parts={PARTS}&noise_in=all&noise_weight=0.2&repeats=100",
            [[0.2717, 0.3778, 0.3729, 0.3792, 0.3822, 0.3874], [0.1726, 0.3611, 0.3556, 0.3511, 0.3630, 0.3687]],
        ),
    ],
)
def test_released_tables_keep_their_numbers(app, query, released):
    page = app("experiment", query)
    assert (rows(page), page.warnings) == (released, [])
    assert rows(page.reopened()) == released


@pytest.mark.parametrize(
    ("against", "name", "at", "released"),
    [("n", "SVM κ=0.2", 200, 0.3331), ("kappa", "SVM", 0.3, 0.4118), ("slope", "SVM κ=0.2", 2.4, 0.2382)],
)
def test_released_sweeps_keep_their_numbers(app, against, name, at, released):
    page = app("experiment", show="sweep", model=5, against=against, repeats=100, methods="fisher,svm", kappas=0.2)
    assert curve(page, name)[at] == pytest.approx(released, abs=5e-5)
    assert not page.warnings


def test_every_stop_of_n_stays_where_it_is_put(app):
    page = app("experiment", quiz=1)
    stops = [option.text for option in page.controls["n"].options]
    assert [page.set("n", stop).controls["n"].text for stop in stops] == stops
    assert stops[-1] == "inf"


def test_at_infinity_the_table_has_the_distributions_own_fits(app):
    page = app("experiment", models=1, n="inf", kappas="0,0.2")
    assert rows(page) == [[0.2146, 0.2146, 0.2146, 0.2146, 0.2162]]
    assert not {"repeats", "seed"} & page.controls.keys()


@pytest.mark.parametrize(
    "link",
    [
        in_experiment(OWN, THREE_METHODS, 30).link,
        {"models": "custom", "parts": PARTS, "noise_in": "all", "noise_weight": "0.2"},
    ],
)
def test_a_built_distribution_stays_on_show_and_keeps_its_noise_to_itself(app, link):
    page = app("experiment", **link, repeats=100)
    (own,) = rows(page)
    assert own[0] == 0.1726
    assert rows(page.set("show", "spread")) == [own]
    assert page.controls["noise_weight"].text == "0.2"
    assert rows(page.set("model", "2"))[0][0] == 0.2431
    assert rows(page.set("model", "custom").set("show", "table")) == [own]
    assert [row[0] for row in rows(page.set("models", ["1", "2", "custom"]))] == [0.2146, 0.2431, 0.1726]


def test_a_row_says_when_it_is_not_the_model_of_that_name(app):
    (table,) = app("experiment", models="1,2", noise_weight=0, n="inf").blocks(Table)
    assert [list(row[0].details) for row in table.rows] == [[], ["Noise weight: 0"]]


def test_one_models_noise_slider_shows_and_moves_its_noise(app):
    page = app("experiment", show="spread", model=1, n="inf")
    assert page.controls["noise_weight"].text == "0"
    assert rows(page.set("noise_weight", 0.1))[0][0] == 0.2431


def test_an_axis_that_the_next_model_lacks_gives_way(app):
    page = app("experiment", show="sweep", model=3, against="slope", quiz=1).set("model", "1")
    assert (page.controls["against"].text, page.warnings) == ("n", [])


def test_downloads_come_only_with_the_finished_run_and_its_bar_is_true():
    session = Session()
    link = {"show": "sweep", "methods": "fisher", "repeats": "1000", "seed": "41"}
    screens = [session.answer(Request("experiment", link))["sheet"].screen]
    visit = Visit("experiment", link)
    screens += visit.page.refine(visit.state)
    *running, last = screens
    bars = [next(block for block in screen.above if isinstance(block, Progress)) for screen in running]
    assert all(bar.text.startswith(f"{math.floor(100 * bar.share)}%") for bar in bars)
    assert [bar.share for bar in bars] == sorted(bar.share for bar in bars)
    with pytest.raises(ValueError, match="no longer"):
        visit.sheet(running[-1]).download("summary")
    assert result(visit.sheet(last).download("summary").work())


def test_downloads_name_the_model_and_its_settings_and_hold_the_bayes_risk(app):
    page = app("experiment", models=2, noise_weight=0.2, repeats=100)
    for name in "summary", "replicates":
        file = page.download(name)
        assert (file["media_type"], file["content"][:3]) == ("text/csv", b"\xef\xbb\xbf")
        table = pd.read_csv(io.BytesIO(file["content"]))
        assert (table.model[0], table.method.iloc[-1]) == ("2. Two normals, with noise", "SVM κ=1/3")
        assert "noise_weight=0.2" in table.model_settings[0]
        assert table.bayes_risk[0] == pytest.approx(0.271678, abs=1e-6)
    assert b"noise_weight=0.2" in page.download("latex")["content"]
    again = nk.read_study(page.download("study")["content"]).run().summary()
    assert again.mean_risk.round(4).tolist() == rows(page)[0][1:]


@pytest.mark.parametrize(
    "query",
    [
        "model=1&across=kappa&up=noise_sd&methods=fisher&noise_in=all",
        "model=1&across=mean_1&up=noise_weight",
        "model=1&across=df&up=flip&test_shift_1=1",
        "model=2&across=test_balance&up=test_shift_1",
        "model=many&across=n&up=dimensions&distance=3&score=cost",
        "model=3&across=fisher_ridge&up=slope&n=inf&methods=fisher,logistic&score=log_loss",
        f"model=custom&parts={PARTS}&parts_noise_weight=0.2&parts_noise_sd=3&across=noise_sd&up=n&kappas=0,1",
    ],
)
def test_a_cells_link_opens_that_very_contest(query):
    state = state_of(f"show=map&seed=5&{query}")
    for place in state.plan.places[::13]:
        visit = Visit("experiment", dict(state.link) | cell_changes(state, place, 400) | {"show": "spread"})
        cell, opened = state.plan.study_at(*place), visit.state.plan
        assert list(opened.models.values()) == list(cell.models.values())
        assert list(opened.methods.values()) == list(cell.methods.values())
        assert (opened.n, opened.seed, opened.scoring, opened.repeats) == (cell.n, 5, cell.scoring, 400)
        assert not visit.sheet().warnings


def test_a_click_on_the_map_shows_the_cells_own_numbers(app):
    page = app("experiment", show="map", repeats=100, methods="fisher,svm")
    region = next(region for region in page.screen.plots[0].regions if "SVM κ=0.0001 wins" in region.tip)
    _bayes, fisher, svm = rows(app(region.page, **region.link))[0]
    assert f"Fisher: {fisher:.4f}\nSVM κ=0.0001: {svm:.4f}" in region.tip
    assert len(pd.read_csv(io.BytesIO(page.download("summary")["content"]))) == 144


def test_the_sweep_says_where_the_methods_differ_most_in_this_run(app):
    page = app("experiment", show="sweep", model=1, methods="fisher,svm", kappas=10, repeats=100)
    fisher, svm = curve(page, "Fisher"), curve(page, "SVM κ=10")
    widest = max(fisher, key=lambda n: abs(fisher[n] - svm[n]))
    assert widest != 30
    assert f"widest at N = {widest:,.0f}," in words(page)


def test_by_cost_the_methods_can_be_told_the_cost(app):
    page = app("experiment", models=1, n="inf", score="cost", methods="logistic")
    assert rows(page) == [[0.3831, pytest.approx(0.3831, abs=1e-4)]]
    assert rows(page.set("weighted", 0))[0][1] == pytest.approx(3 * 0.21459765, abs=1e-4)


def test_log_loss_leaves_out_what_gives_no_probabilities_and_explains_infinity(app):
    page = app("experiment", models=1, score="log_loss", n=16)
    assert page.blocks(Table)[0].header == ["Model", "Fisher", "Logistic"]
    assert [notice.text[:15] for notice in page.screen.notices] == ["SVM is left out", "A mean of ∞: on"]


@pytest.mark.parametrize("query", ["n=10000&repeats=1000000", "score=auc&repeats=5000", "show=map&repeats=100000"])
def test_too_much_work_is_refused_with_ways_out(app, query):
    page = app("experiment", query)
    assert "times what the page takes on" in page.blocks(Notice)[0].text
    assert [download.id for download in page.blocks(Download)] == ["study"]
    (smaller,) = page.blocks(PageLink)
    assert Visit("experiment", smaller.link).sheet().screen.unfinished


@pytest.mark.parametrize("view", ["table", "spread", "sweep", "map"])
@pytest.mark.parametrize("more", ["", "&score=auc", "&score=log_loss", "&models=many&model=many", "&n=inf&up=angle"])
def test_each_view_is_within_the_budget_as_it_opens(view, more):
    visit = Visit("experiment", dict(pair.split("=") for pair in f"show={view}{more}".split("&")))
    assert visit.sheet().screen.unfinished


def table_of(page, name="summary"):
    return pd.read_csv(io.BytesIO(page.download(name)["content"]))


@pytest.mark.parametrize("view", ["table", "map&across=fisher_ridge&up=angle&methods=fisher,prototype"])
def test_by_cost_a_csv_has_the_bayes_cost(app, view):
    table = table_of(app("experiment", f"show={view}&model=1&models=1&n=inf&score=cost"))
    assert "bayes_risk" not in table
    assert (table[table.angle == 45] if "angle" in table else table).bayes_cost.round(4).isin([0.3831]).all()
    assert table.bayes_cost.between(0.1, 0.5).all()


@pytest.mark.parametrize("against", ["n", "kappa", "df"])
def test_a_sweeps_files_have_its_thin_lines(app, against):
    page = app("experiment", show="sweep", model=1, against=against, methods="fisher,svm", kappas=1, repeats=100)
    table = table_of(page)
    thin = [y for mark in page.screen.plots[0].marks if mark["line"]["width"] == 1 for y in mark["y"]]
    assert set(table[table.n == math.inf].mean_risk.dropna().round(6)) == {round(y, 6) for y in thin if y == y}
    assert math.inf in nk.read_study(page.download("study")["content"]).n
    assert b"infty" in page.download("latex")["content"]
    assert any("Fisher has no fit at N = ∞" in notice.text for notice in page.blocks(Notice)) == (against == "df")


def ticks(axis):
    return dict(zip(axis["ticktext"], axis["tickvals"], strict=True))


@pytest.mark.parametrize("n", [2, 6, 16])
def test_a_spread_of_log_losses_holds_every_median_and_the_share_that_is_infinite(app, n):
    page = app("experiment", show="spread", model=2, n=n, score="log_loss")
    (plot,) = page.screen.plots
    marks = ticks(plot.layout["xaxis"])
    medians = [mark["x"][0] for mark in plot.marks if mark["mode"] == "markers"]
    shares = [float(mark["text"][0][:-1]) for mark in plot.marks if mark["mode"] == "text" and "%" in mark["text"][0]]
    fits = table_of(page, "replicates").groupby("method").log_loss
    infinite = fits.agg(lambda losses: 100 * (losses == math.inf).mean())
    assert shares == pytest.approx(list(infinite[infinite > 0]), abs=0.5)
    for place, median in zip(medians, fits.quantile(0.5, "nearest"), strict=True):
        for text, tick in marks.items():
            value = math.inf if text == "∞" else float(text.replace(",", ""))
            assert (place > tick, place < tick) == (median > value, median < value)


def test_an_infinite_mean_is_drawn_above_all_others(app):
    page = app("experiment", show="sweep", model="many", against="dimensions", score="log_loss", repeats=100)
    fisher, logistic = curve(page, "Fisher"), curve(page, "Logistic")
    axis = page.screen.plots[0].layout["yaxis"]
    *finite, infinity = axis["tickvals"]
    assert axis["ticktext"][-1] == "∞"
    assert max(finite) < logistic[10] < axis["range"][1]
    assert logistic[10] == pytest.approx(infinity, rel=0.05)
    assert fisher[10] < 2


def test_a_cell_with_no_winner_says_why_its_table_has_one(app):
    page = app("experiment", show="map", repeats=100, methods="fisher,logistic")
    seen = set()
    for region in page.screen.plots[0].regions[48:96:2]:
        cell = app(region.page, **region.link)
        is_bold = any(entry.look == "strong" for entry in cell.blocks(Table)[0].rows[0])
        is_explained = reports.STRICTER_MAP in [notice.text for notice in cell.blocks(Notice)]
        seen.add((" wins " in region.tip, is_bold, is_explained))
    assert seen == {(True, True, False), (False, True, True), (False, False, False)}


def state(page):
    return Visit("experiment", page.link).state


def settings_of(page):
    return {model.key: list(row_title(model).details) for model in state(page).models}


def test_each_row_keeps_its_own_settings(app):
    page = app("experiment", quiz=1, models="1,many").set("balance", 0.3).set("dimensions", 10)
    many = ["Features d: 10", "Class balance: 0.3"]
    assert settings_of(page.set("models", ["1"])) == {"1": []}
    page.set("angle", 10).set("noise_weight", 0.2).set("flip", 0.1).set("test", "1").set("test_balance", 0.2)
    one = ["Noise weight: 0.2", "Flipped labels: 0.1", "Test balance: 0.2", "Angle: 10"]
    assert settings_of(page.set("models", ["1", "2", "3", "many"])) == {"1": one, "2": [], "3": [], "many": many}
    assert settings_of(page.set("models", ["3"])) == {"3": []}
    assert settings_of(page.set("models", ["1"]).set("angle", 45).set("test", "0")) == {"1": one[:2]}
    assert settings_of(page.set("show", "sweep").set("model", "many").set("show", "table")) == {
        "1": one[:2],
        "many": many,
    }
    assert not page.reopened().warnings


def test_noise_in_all_the_models_outlasts_a_single_row(app):
    page = app("experiment", quiz=1, models="1,3").set("noise_in", "all").set("noise_weight", 0.25)
    before = state(page)
    assert state(page.set("models", ["1"]).set("models", ["1", "3"])) == before
    assert state(page.set("show", "map").set("show", "table")) == before


@pytest.mark.parametrize(
    "view", ["table", "spread", "sweep&against=kappa", "map&across=kappa", "estimate&focus=logistic"]
)
@pytest.mark.parametrize("chosen", ["kappas=0.0001&repeats=200", "kappas=0.0001,0.2,1/3&repeats=5000"])
def test_a_tour_of_the_tabs_and_scores_changes_nothing(app, view, chosen):
    page = app("experiment", f"quiz=1&models=1,5&model=5&show={view}&{chosen}")
    before, home = state(page), page.controls["show"].text
    for score in "auc", "log_loss", "cost", "error":
        page.set("score", score)
        for tab in "map", "table", "sweep", "estimate", "spread", home:
            assert not page.set("show", tab).reopened().warnings
    assert state(page) == before
    assert page.link["models"] == "1,5"


@pytest.mark.parametrize(
    "axes", ["model=2", "model=1&across=kappa&up=noise_weight&n=4", "model=1&across=df&up=angle&n=4"]
)
def test_the_way_back_from_a_cell_finds_the_finished_map(app, axes):
    page = app("experiment", f"show=map&repeats=100&methods=fisher,prototype&{axes}")
    before = state(page)
    link = page.screen.plots[0].regions[50].link
    changes = [{"key": "show", "value": "table"}, {"key": "show", "value": "map"}]
    sheet = page.session.answer(Request("experiment", link, changes=changes))["sheet"]
    assert not sheet.screen.unfinished
    assert Visit("experiment", sheet.link).state == before


def test_the_estimates_table_is_the_studys(app):
    page = app("experiment", show="estimate", model=1, repeats=500, folds="inf").set("focus", "svm_0.2")
    results = nk.study({"": nk.paper_model(1)}, {"": nk.SVM(0.2)}, 30, 500, folds=30)
    for row, by in zip(page.blocks(Table)[0].rows, ["training", "cv"], strict=True):
        mean, bias, spread, _correlation = results.agreement("", "", by=by)
        shown = [float(cell.text.replace("−", "-")) for cell in row[2:5]]
        assert shown == pytest.approx([mean, bias.mean, spread], abs=6e-5)
    assert list(page.screen.plots[1].marks[1]["y"]) == pytest.approx(list(table_of(page, "replicates").cv_error))
    assert "need the score" in page.set("score", "auc").blocks(Notice)[0].text


@pytest.mark.parametrize(("features", "is_public"), [(2, True), (30, True), (40, False)])
def test_a_twin_opens_with_its_own_numbers(app, features, is_public):
    twin = DataSet(*nk.ManyFeatures(features, correlation=0.9).sample(300)).standardised().twin()
    methods = {"fisher": nk.Fisher(0.5), "svm": nk.SVM(0.16)}
    page = app("experiment", **in_experiment(twin, methods, 20).link, repeats=100)
    means = nk.study({"": twin}, methods, 20, 100).summary().mean_risk
    assert (rows(page)[0][1:], page.warnings) == (pytest.approx(list(means), abs=1e-4), [])
    assert ("twin" in page.link) == is_public
    assert nk.read_study(page.download("study")["content"]).run().summary().mean_risk.tolist() == pytest.approx(
        list(means), abs=1e-4
    )


@pytest.mark.parametrize("text", ["", "2", "2.AAAA", "x.y", "0.AAAAPw", "1." + "_" * 27, "1." + "A" * 27])
def test_a_broken_twin_is_named(app, text):
    assert "a whole twin" in app("experiment", twin=text, quiz=1).warnings[0]


def test_a_quiz_shows_the_question_and_no_number(app):
    page = app("experiment", quiz=1, repeats=100, models=1)
    assert {cell.text for cell in page.blocks(Table)[0].rows[0][1:]} == {"…"}
    assert rows(page.press("reveal"))[0][1] == 0.2358


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("show=estimate&n=inf", "there is no sample to estimate from"),
        ("show=map&methods=fisher", "needs at least two methods"),
        ("models=1&n=inf&df=1&methods=fisher", "This cannot be run. Fisher has no fit at N = ∞"),
    ],
)
def test_what_cannot_be_run_says_why(app, query, why):
    page = app("experiment", query)
    (notice,) = page.blocks(Notice)
    assert why in notice.text
    assert not page.screen.plots
