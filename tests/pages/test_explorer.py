import math

import pytest
from streamlit.testing.v1 import AppTest

import nedelko_core as nk
from nedelko_core.edits import edits_from_text

EVERYTHING = (
    "model=5&n=100&seed=12&noise_weight=0.25&kappa=0.05&slope=2&balance=0.3&fisher_ridge=0.5&fisher_threshold=midpoint"
    "&logistic_kappa=0.01&edits=new_1_-2_1.5~3_-1~7_0~9_1_0.5_-1~-1_-1&yours=1&from=0_-2&to=1_2&view=-4_4_-3_3"
)
PARTS = "0.6_normal_1_0_2_1_45_coin_1~0.3_ellipse_-1_0_2_1_0_posterior_1_1_-2~0.1_point_4_4_coin_0"
# Links as released, with the risks that they showed. Lecturers' slides hold such links, so these never change.
PINNED = {
    "": ["0.2431", "0.2707", "0.2530", "0.2556"],
    "model=1&n=inf&kappa=0.2": ["0.2146", "0.2146", "0.2146", "0.2162"],
    "model=7&n=12&seed=3&kappa=0": ["0.2083", "0.3106", "0.2907", "0.3156"],
    f"model=custom&parts={PARTS}&n=50": ["0.1192", "0.2237", "0.2234", "0.2585"],
    "model=best_svm&seed=2": ["0.1954", "0.4483", "0.4483", "0.1954"],
    EVERYTHING: ["0.1723", "0.1885", "0.1883", "0.1762", "0.1922"],
}


def link(query):
    return dict(pair.split("=") for pair in query.split("&") if pair)


@pytest.mark.parametrize("query", PINNED, ids=range(len(PINNED)))
def test_released_links_keep_their_numbers(app, query):
    page = app(**link(query))
    assert not page.warnings
    assert [card["value"] for card in page.cards.values()] == PINNED[query]
    assert link(query).items() <= page.link.items()


def test_the_papers_figure_2(app):
    for kappa, angle, risk in (0, "−30.96°", "0.2146"), (0.2, "−26.84°", "0.2162"):
        for page in app(model=1, n="inf", kappa=kappa), app("kappa", kappa=kappa):
            assert (page.cards["SVM"]["angle of w"], page.cards["SVM"]["value"]) == (angle, risk)


def test_every_frame_of_the_path_is_the_fit_at_its_stop(app):
    plot, *feeds = app(model=3, seed=8).messages
    frames = {int(index): frame for message in (plot, *feeds) for index, frame in message["frames"].items()}
    model, stops = nk.paper_model(3), [float(text) for text, _ in plot["slider"]["stops"]]
    assert {0, 1e-4, 0.2, 10} <= set(stops)
    for index, kappa in enumerate(stops):
        assert frames[index][1][-1][2] == f"{model.risk(nk.SVM(kappa).fit(*model.sample(30, 8))):.4f}"


@pytest.mark.parametrize("query", [EVERYTHING, "model=7&n=inf", "model=xor&methods=svm,perceptron"])
def test_the_snippet_prints_the_numbers_on_screen(app, query, capsys):
    page = app(**link(query))
    page.test.session_state["export"] = True
    exec(page.run().test.code[0].value, {})
    printed = {line.split(":")[0]: line.split()[2].rstrip(",") for line in capsys.readouterr().out.splitlines()}
    assert printed == {name: card["value"] for name, card in page.cards.items() if name != "Your line"}


def test_a_large_sample_is_marked_in_part_but_scored_whole(app):
    page, (X, y) = app(model=1, n=10_000), nk.paper_model(1).sample(10_000)
    assert page.cards["SVM"]["training error"] == f"{(nk.SVM(0.2).fit(X, y).predict(X) != y).mean():.3f}"
    assert "first 2,000 points" in str(page.messages[0]["legend"])


def test_odd_fits_are_said_in_words(app):
    cards = app(n=2, edits="0_1~1_-1").cards
    assert "singular" in cards["Fisher"]["note"]
    assert "no finite optimum" in cards["Logistic"]["note"]
    assert cards["Logistic"]["log-loss risk"] == "∞"
    assert "one class" in app(n=2, edits="0_1~1_1").cards["SVM"]["note"]


def test_the_mean_risk_comes_after_the_plot(app):
    page = app(model=6, n=30, noise_weight=0.01)
    assert dict(page.messages[0]["cards"][1][4])["mean risk at this N"] == "…"
    mean, stderr = map(float, page.cards["Fisher"]["mean risk at this N"].split(" ± "))
    exact = nk.study({"": nk.paper_model(6, noise_weight=0.01)}, {"": nk.Fisher()}, repeats=20_000, seed=1)
    assert mean == pytest.approx(exact.mean_risk("", "").mean, abs=4 * stderr)


def test_moving_a_slider_makes_no_new_widgets(app):
    """Streamlit keeps a record of each for as long as the session lasts."""
    page = app(seed=321, noise_weight=0.36)
    before = {element.proto.id for element in page.test.get("bidi_component")}
    assert len(page.set("Noise weight", 0.37).messages) == 3
    assert {element.proto.id for element in page.test.get("bidi_component")} <= before


def test_a_sessions_runs_share_one_lock():
    def script():
        import streamlit as st
        from streamlit.runtime.state import SafeSessionState, get_session_state

        from pages.ui.router import prepare

        earlier_run = SafeSessionState(get_session_state()._state, lambda: None)
        st.session_state["lock"] = earlier_run._lock
        prepare("Title")
        assert get_session_state()._lock is earlier_run._lock

    assert not AppTest.from_function(script).run().exception


def test_changing_the_model_and_resetting(app):
    page = app(model=1, mean_1=3, kappa=1, n=200, edits="0_1")
    assert "Posterior slope" not in [widget.label for widget in page.widgets]
    assert page.set("Model", "5").link["noise_weight"] == "0.1"
    page.set("Posterior slope", 4.0)
    next(button for button in page.test.button if button.label.startswith("Reset")).click()
    assert page.run().link == {
        "model": "5",
        "n": "30",
        "seed": "0",
        "noise_weight": "0.1",
        "kappa": "0.2",
        "edits": "0_1",
    }


def test_a_link_can_hide_controls_and_answers(app):
    page = app(hide="n,kappa,edits", quiz=1, yours=1)
    assert "Sample size N" not in [widget.label for widget in page.widgets]
    assert page.messages[0]["slider"] is None
    assert page.messages[0]["edits"] is None
    assert "0.2431" not in str(page.messages)
    assert nk.SVM.colour not in str(page.messages)
    next(button for button in page.test.button if button.label == "Reveal").click()
    assert page.run().cards["Bayes"]["value"] == "0.2431"


@pytest.mark.parametrize("edits", ["-3_1", "0_0~1_0", "new_1", "0_5", "new_1_nan_0", "99999999_1", "0_1~" * 201])
def test_impossible_edits_get_a_notice(app, edits):
    assert app(n=2, edits=edits).warnings


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("kappa", "0,2", "a number from 0 to 10"),
        ("n", "1e9", "a whole number from 2 to 10,000, or inf"),
        ("model", "8", "one of 1, 2, 3"),
        ("edits", "new_1_0.5_2~3_", "up to 200 whole edits"),
    ],
)
def test_a_bad_value_is_told_what_it_should_be(app, key, text, expected):
    (notice,) = app(**{key: text}).warnings
    assert f"{key}={text}" in notice
    assert f"must be {expected}" in notice


def test_edits_survive_the_other_settings():
    edits = edits_from_text("new_1_5_5~20_-1_1_2~2_0")
    for model, n in (nk.paper_model(1), 30), (nk.paper_model(4), 5), (nk.paper_model(7), 300):
        X, y, ids, edited = nk.Scenario(model, n=n, edits=edits).sample
        assert (X[edited].tolist(), y[edited].tolist()) == ([[1, 2], [5, 5]], [-1, 1])
        assert set(ids) == {*range(n), 20, -1} - {2}
    assert nk.Scenario(model, n=math.inf, edits=edits).sample is None
