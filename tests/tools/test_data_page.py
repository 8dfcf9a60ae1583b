import gc
import json
import weakref

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.linear_model import LogisticRegression

import nedelko_core as nk
from nedelko_app.cli import main
from nedelko_app.tools.data.released_links import THE_REST
from nedelko_app.ui import blocks
from nedelko_app.ui.controls import Control
from nedelko_app.visits.visit import Visit
from tests.tables.test_course_files import HALVES, NO_YES, SMOKER, X, Z
from tests.tables.test_workbooks import DATA, INFO, xlsx

RANDOM = np.random.default_rng(0)


def csv(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))]).encode()


def numbers(count, shift=0):
    return (RANDOM.normal(size=count) + shift).round(3)


THREE = csv("secret_a,secret_b,kind", numbers(90, np.repeat([0, 2, 4], 30)), numbers(90), np.repeat(list("pqr"), 30))
MIXED = csv(
    "id,sex,x,z,y", range(1, 13), "mf" * 6, numbers(12), numbers(12), ["no", "no", "yes"] * 3 + ["yes", "no", "NA"]
)


@pytest.fixture
def own(app):
    return lambda content: app("data").set("data", "file").upload("file", content, "secret.csv")


def shown(page, *keys):
    return [page.controls[key].text for key in keys]


def said(page):
    return " ".join(block.text for block in [*page.blocks(blocks.Text), *page.blocks(blocks.Notice)])


def weights(page, column=2):
    rows = page.download("weights")["content"].decode("utf-8-sig").splitlines()[1:]
    return {row.split(",")[0]: float(row.split(",")[column]) for row in rows}


def fitted_classes(page):
    return [key.meaning for key in page.screen.legend[:2]]


@pytest.mark.parametrize(
    ("query", "load", "positive", "negatives", "columns"),
    [
        ("", load_iris, 2, [1], [2, 3]),
        ("positive=1&negative=2&x1=0&x2=0", load_iris, 1, [0, 2], [0, 1]),
        ("data=wine&label=13&positive=0&use=two&x1=1&x2=5", load_wine, 0, [2], [1, 6]),
        ("data=breast_cancer&use=two", load_breast_cancer, 1, [0], [28, 29]),
        ("data=breast_cancer&use=two&positive=0", load_breast_cancer, 0, [1], [28, 29]),
    ],
)
def test_released_links_keep_their_numbers(app, query, load, positive, negatives, columns):
    page = app("data", query, kappa=0.2, logistic_kappa=0.01)
    X, target = load(return_X_y=True)
    rows = np.isin(target, [positive, *negatives])
    truth = LogisticRegression(C=1 / (0.01 * rows.sum()), tol=1e-10, solver="newton-cholesky")
    truth.fit(X[rows][:, columns], target[rows] == positive)
    assert list(weights(page).values()) == pytest.approx([*truth.coef_[0], *truth.intercept_], rel=1e-5)
    assert not page.warnings
    assert page.reopened().cards == page.cards


def test_a_new_visit_standardises_and_keeps_choices_by_name(app):
    page = app("data").set("data", "wine").set("positive", "class_0").set("negative", THE_REST)
    assert shown(page, "standardise") == ["1"]
    assert page.link["positive"] == "class_0"
    reopened = page.reopened()
    assert (reopened.cards, reopened.warnings) == (page.cards, [])
    assert fitted_classes(reopened) == ["class_0", "not class_0"]


def test_the_menus_name_the_pair_that_is_fitted(app, own):
    for page, classes in (app("data"), ["setosa", "versicolor", "virginica"]), (own(THREE), "pqr"):
        for key, name in zip(
            RANDOM.choice(["positive", "negative"], 12), RANDOM.choice(list(classes), 12), strict=True
        ):
            page.set(str(key), name)
            assert shown(page, "positive", "negative") == fitted_classes(page)
            assert len(set(fitted_classes(page))) == 2


def test_a_pasted_table_is_fitted_as_its_file_is(app, own):
    page = app("data").set("data", "paste").upload("paste", THREE.replace(b"secret_a", "рост".encode()))
    assert page.cards == own(THREE).cards
    assert (next(iter(weights(page))), "encoding" in page.controls) == ("рост", False)


def test_a_second_upload_starts_afresh(own):
    page = own(MIXED).set("label", "sex").set("role_x", "left_out").upload("file", THREE, "second.csv")
    assert shown(page, "file", "label") == ["second.csv", "kind"]
    assert "60 rows and 2 features" in said(page)


def test_roles_can_be_changed_in_the_table(own):
    page = own(MIXED)
    roles = [f"role_{name}" for name in ["id", "sex", "x", "z", "y"]]
    assert shown(page, *roles) == ["left_out", "category", "number", "number", "label"]
    assert list(weights(page.set("role_id", "number").set("role_z", "left_out"))) == ["id", "sex[m]", "x", "w0"]
    page.set("role_sex", "label")
    assert list(weights(page)) == ["id", "x", "y[yes]", "w0"]
    assert shown(page, "label", "role_y") == ["sex", "category"]
    assert shown(page.set("role_sex", "category"), "label") == ["y"]


def test_a_role_changed_beside_a_pair_of_features_leaves_the_others_as_shown(app):
    page = app("data").set("role_sepal width (cm)", "number")
    assert list(weights(page)) == ["sepal width (cm)", "petal length (cm)", "petal width (cm)", "w0"]
    assert page.reopened().cards == page.cards


def test_the_rows_left_out_are_listed(own):
    page = own(MIXED)
    assert [table.rows[0][:2] for table in page.blocks(blocks.Table) if table.header[0] == "line"] == [["13", "no y"]]
    assert page.download("left_out")["content"].splitlines()[1].startswith(b"13,no y,12,f,")


def test_the_sheet_and_the_header_can_be_chosen(own):
    page = own(xlsx({"Info": INFO, "Data": [["a", "b"], *DATA]}))
    assert shown(page, "sheet") == ["Info"]
    assert shown(page.set("sheet", "Data"), "sheet", "header") == ["Data", "2"]
    assert list(weights(page.set("header", "1"))) == ["a", "w0"]


def test_another_sheet_can_be_chosen_when_one_is_refused(own):
    page = own(xlsx({"Sums": [["=1", "=2"]] * 4, "Data": DATA}))
    assert "formulas" in said(page)
    assert page.set("sheet", "Data").cards


@pytest.mark.parametrize(
    ("content", "key", "value"),
    [
        (b"x;y\n5,680;a\n6,100;a\n7,250;b\n8,000;b", "decimal", ","),
        (b"49 203\t0\n52 180\t0\n61 210\t1\n66 199\t1", "separator", "space"),
        (csv("default,student,income", "ab" * 10, "nnyy" * 5, numbers(20)), "label", "default"),
    ],
)
def test_a_refusal_shows_the_control_that_settles_it(own, content, key, value):
    page = own(content)
    assert not page.cards
    assert [block.key for block in blocks.flattened(page.screen.above) if isinstance(block, blocks.Field)] == [key]
    assert page.controls[key].place == "inline"
    assert page.set(key, value).cards


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"x,y\n1,a\n1e300,a\n3,b", "line 3, column x"),
        (b"\0\1", "not"),
        (b"", "empty"),
        (b"x,y\n1,a\n2,a", "one class"),
    ],
)
def test_bad_tables_get_a_message(own, content, cause):
    assert cause in said(own(content))


def test_names_cannot_become_formulas(own):
    assert list(weights(own(csv("=1+x,y", X, NO_YES)))) == ["'=1+x", "w0"]


def test_small_weights_keep_their_figures(own):
    page = own(csv("income,age,y", numbers(40, [0, 1] * 20) * 1e5, numbers(40), "ab" * 20))
    (table,) = [table for table in page.blocks(blocks.Table) if table.header[0] == "Feature"]
    assert float(table.rows[0][2].replace("−", "-")) == pytest.approx(weights(page)["income"], rel=1e-5)
    assert f"{weights(page)['income']:.4g}".replace("-", "−") in page.cards["logistic"]["weights"]


def test_the_roc_and_the_confusion_matrix_agree_with_the_cards(app):
    page = app("data").set("chart", "roc")
    (matrix,) = [table for table in page.blocks(blocks.Table) if table.header[0] == "SVM"]
    (hits, misses), (false_alarms, rejections) = ([int(cell) for cell in row[1:]] for row in matrix.rows)
    assert (hits + misses, false_alarms + rejections) == (50, 50)
    card = page.cards["svm"]
    assert [float(card[key]) for key in ["misses", "false_alarms"]] == [misses / 50, false_alarms / 50]
    assert float(card["error"]) == (misses + false_alarms) / 100
    curve = page.screen.plots[1].marks[-2]
    assert np.trapezoid(curve["y"], curve["x"]) == pytest.approx(float(card["auc"]), abs=5e-4)


def test_a_sliders_frames_are_what_its_stops_show(own):
    frame = own(THREE).frames("kappa")["1"]
    assert frame.screen.cards == own(THREE).set("kappa", 1).screen.cards


def test_a_test_file(own):
    page = own(b"x,y\n1,a\n2,a\n3,b\n4,b").upload("test_file", b"y,x\na,0\nb,1\nb,5\nb,6")
    assert page.cards["svm"]["test_error"] == "0.250"
    assert "test_error" not in [figure.id for figure in page.press("no_test").cards["svm"].figures]
    assert "no column x" in said(page.upload("test_file", b"z,y\n1,a\n2,b"))


def controls_about_the_file():
    controls = [thing for thing in gc.get_objects() if type(thing) is Control]
    return [control.key for control in controls if "secret_b" in control.key or control.text == "secret.csv"]


def test_nothing_of_a_file_reaches_the_address_or_outlives_its_session(own):
    page = own(THREE).set("positive", "p").set("negative", THE_REST).set("view", [0, 1, 0, 1]).set("decimal", ".")
    page.set("role_secret_b", "left_out").set("label", "kind")
    assert page.link == {"names": "1", "data": "file", "kappa": "0.2"}
    reloaded = page.reopened()
    assert not reloaded.warnings
    assert "Give a table" in said(reloaded)

    assert controls_about_the_file()
    page.upload("test_file", THREE).upload("new_file", THREE).set("chart", "learning").press("twin")
    state = Visit("data", page.sheet.link, files=page.session.files).state
    learning = state.analysis.learning
    made = state.opened.source, state.opened.table, state.analysis.data, state.test, state.new_rows, learning.data
    kept = [weakref.ref(thing) for thing in made]
    del page, state, learning, made
    gc.collect()
    assert [thing() for thing in kept] == [None] * len(kept)
    assert not controls_about_the_file()


def test_a_quiz_shows_the_table_but_no_result(app):
    page = app("data", quiz=1)
    assert not page.cards
    assert [table.header[0] for table in page.blocks(blocks.Table)] == ["", "line"]


def warnings(page):
    return " ".join(block.text for block in page.blocks(blocks.Notice) if block.level == "warning")


def test_the_label_and_its_classes_are_found_as_in_the_command(own):
    page = own(csv("target,x,smoker", [*NO_YES, "yse"], [*X, 0], [*SMOKER, "no"]))
    assert (shown(page, "label"), fitted_classes(page)) == (["target"], ["yes", "no"])
    assert "could also be smoker" in said(page)
    assert "another class: yse" in said(page)
    assert fitted_classes(own(csv("x,y", numbers(61), [*"abc" * 20, "d"]))) == ["c", "b"]


def test_a_column_that_decides_the_label_is_a_warning_until_it_is_left_out(own):
    page = own(csv("x,dead,outcome", X, HALVES, NO_YES))
    assert "decides the label alone: dead" in warnings(page)
    assert not warnings(page.set("role_dead", "left_out"))


def test_a_switch_makes_a_code_missing(own):
    page = own(csv("x,y", [*(100 + X[:57]), -999, -999, -999], NO_YES))
    assert "In x, the value -999" in warnings(page)
    assert weights(page)["x"] < 0 < weights(page.set("missing_-999", "1"))["x"]
    assert (warnings(page), page.link.keys()) == ("", {"names", "data", "kappa"})
    assert "60 rows and" in said(page.set("fill", "1"))


def test_the_test_file_follows_the_training_file_and_has_its_own_menus(own):
    rows = [["x", "y"], [1, "a"], [2, "a"], [3, "b"], [4, "b"]]
    book = xlsx({"2023": [rows[0], [1, "b"], [4, "a"]], "2024": rows})
    page = own(book).set("sheet", "2024").upload("test_file", book)
    assert page.cards["svm"]["test_error"] == "0.000"
    assert page.set("test_sheet", "2023").cards["svm"]["test_error"] == "1.000"
    assert "could be 1250" in said(page.upload("test_file", b"x;y\n1,250;a\n3,750;b"))
    assert page.set("test_decimal", ",").cards["svm"]["test_error"] == "0.000"
    assert page.link.keys() == {"names", "data", "kappa"}


def test_new_rows_are_classified(own):
    page = own(csv("x,y", X, NO_YES)).upload("new_file", b"name,x\nann,-3\nbob,4")
    rows = [row.split(",")[:5] for row in page.download("scored")["content"].decode("utf-8-sig").splitlines()]
    assert rows == [["name", "x", "fisher", "logistic", "svm"], ["ann", "-3", *["no"] * 3], ["bob", "4", *["yes"] * 3]]


def test_tuning_and_balancing_give_the_commands_numbers(own, tmp_path, capsys):
    (tmp_path / "data.csv").write_bytes(content := csv("x,z,y", X[20:], Z[20:], NO_YES[20:]))
    main(["fit", str(tmp_path / "data.csv"), "--json", "--tune", "--cost", "balanced"])
    result = json.loads(capsys.readouterr().out)
    page = own(content).set("tune", "1").set("balanced", "1")
    assert "kappa" not in page.controls
    for key, card in page.cards.items():
        figures = [float(card[figure]) for figure in ("error", "balanced_error", "penalty")]
        penalty = result[key].get("kappa") or result[key]["ridge"]
        assert figures == pytest.approx([result[key]["cv_error"], result[key]["cv_weighted_error"], penalty], abs=6e-4)


def test_the_odds_ratios_stand_with_the_weights(own):
    page = own(csv("exposed,y", np.repeat([0, 0, 1, 1], [12, 5, 7, 20]), np.repeat(list("abab"), [12, 5, 7, 20])))
    (table,) = [table for table in page.blocks(blocks.Table) if "odds ratio" in table.header]
    assert table.rows[0] == ["exposed", "1.92529", "0.6901", "0.0053", "6.86", "1.77 to 26.5"]
    assert "when it has no penalty" in said(page.set("logistic_kappa", 0.1))


def test_who_wins_on_the_table_and_on_its_twin(own):
    page = own(csv("secret_x,z,y", [*X, X[0]], [*Z, Z[0]], [*NO_YES, "no"])).set("chart", "learning")
    assert "Both use 60 of the 61 rows" in said(page)
    data = nk.DataSet(np.column_stack([X, Z]), NO_YES).standardised()
    methods = {"Fisher": nk.Fisher(), "Logistic": nk.Logistic(), "SVM": nk.SVM(0.2)}
    results = nk.study({"table": data, "twin": data.twin()}, methods, n=[10, 20, 50, 1000], repeats=200)
    (winners,) = [table for table in page.blocks(blocks.Table) if table.header[0].startswith("Who wins")]
    for model, row, sizes in zip(results.models, winners.rows, [(10, 20, 50), (10, 20, 50, 1000)], strict=True):
        by_size = dict(zip(winners.header, row, strict=True))
        for n in sizes:
            assert by_size[f"{n:,}"].text == (results.winner(model, n) or "too close to call")
    assert len(page.screen.plots) == 2

    assert not page.blocks(blocks.PageLink)
    to_experiment, to_explorer = page.press("twin").blocks(blocks.PageLink)
    assert "secret" not in str([to_experiment.link, to_explorer.link])
    assert page.link.keys() == {"names", "data", "kappa", "chart"}
    explorer = page.follow(to_explorer)
    assert not explorer.warnings
    assert float(explorer.cards["bayes"]["risk"]) == pytest.approx(data.twin().bayes_risk(), abs=1e-3)
    assert not page.upload("file", THREE).blocks(blocks.PageLink)


def test_too_few_rows_for_learning_curves(own):
    assert "need 15 different rows" in said(own(MIXED).set("chart", "learning"))


def test_the_learning_curves_show_fishers_peak(app, monkeypatch):
    monkeypatch.setattr("nedelko_app.tools.data.learning.REPEATS", 4)
    page = app("data", names=1, data="wine", chart="learning")
    assert "15" in page.blocks(blocks.Table)[0].header


def test_a_file_that_is_no_table_shows_its_first_lines(own):
    page = own(b"a\n1\n2\n")
    assert "only one column was found" in said(page)
    (table,) = page.blocks(blocks.Table)
    assert table.rows == [["line 1", "a"], ["line 2", "1"], ["line 3", "2"]]
