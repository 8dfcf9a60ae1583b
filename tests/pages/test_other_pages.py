import pytest

import nedelko_core as nk


def test_the_experiment_opens_on_the_papers_table(app):
    page = app("experiment")
    table = next(element.proto.body for element in page.test.get("html") if "<table" in element.proto.body)
    assert table.count("<tr>") == 8
    assert table.count("≠") == 7
    assert any("κ = 0.2 column does not reproduce" in caption.value for caption in page.test.caption)
    assert len(page.test.get("download_button")) == 4


def test_work_past_the_budget_is_refused_with_a_study_file(app):
    page = app("experiment", n=10_000, repeats=1_000_000)
    assert "shared server" in page.warnings[0]
    assert page.test.code[0].value.startswith("nedelko study")
    assert not page.messages


def test_a_built_distribution_opens_in_the_explorer_and_the_experiment(app):
    page = app("build").set("Shape", "ellipse").set("Labelled by", "posterior").set("Noise weight", 0.2)
    to_explorer, to_experiment = (
        dict(pair.split("=") for pair in link.proto.query_string.split("&")) for link in page.test.get("page_link")
    )
    assert app(**to_explorer | {"n": "inf"}).cards["Fisher"]["value"] == page.cards["Fisher"]["value"]
    table = str([element.proto.body for element in app("experiment", repeats=100, **to_experiment).test.get("html")])
    assert page.cards["Bayes"]["value"] in table


def test_pasted_data_keep_their_names_and_stay_out_of_the_link(app):
    page = app("data", data="paste")
    page.test.text_area[0].set_value("<b>x</b>;z;**kind**\n0,5;7;=a\n1,5;7;=a\n;7;<i>\n3,5;7;<i>\n4,5;7;<i>\n")
    page.run().set("Class +1", "0")
    assert "1 row left out" in page.test.text[0].value
    assert page.messages[0]["plots"][0]["layout"]["xaxis"]["title"]["text"] == "&lt;b&gt;x&lt;/b&gt;"
    assert [name for _, _, name, _ in page.messages[0]["legend"][:2]] == ["<i>", "=a"]
    assert page.cards["SVM"]["training error"] == "0.000"
    assert page.link == {"data": "paste", "kappa": "0.2"}
    assert not app("data", data="paste").messages


def test_the_estimate_while_dragging_is_the_one_on_release(app):
    plot, *feeds = app("data").messages
    frames = {index: frame for message in (plot, *feeds) for index, frame in message["frames"].items()}
    stops = [text for text, _ in plot["slider"]["stops"]]
    for kappa in "0", "0.1", "1":
        assert frames[str(stops.index(kappa))][1][-1][2] == app("data", kappa=kappa).cards["SVM"]["value"] != "…"


def test_unusable_data_get_their_cause(app):
    page = app("data", data="paste")
    page.test.text_area[0].set_value("x,y\n1,a\n2,a\n")
    assert "only one class" in page.run().test.error[0].value


def test_the_search_page_reports_what_its_command_would(app):
    page = app("reference", show="search", method="svm", generations=2, n=10)
    next(button for button in page.test.button if button.label == "Search").click()
    found = nk.search(nk.SVM(), {"f": nk.Fisher(), "l": nk.Logistic()}, 10, generations=2, repeats=200, confirm=20_000)
    assert float(page.run().cards["SVM"]["value"]) == pytest.approx(found.lead.mean, abs=5e-5)
