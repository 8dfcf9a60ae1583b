import pytest

from nedelko_app.ui.form import Form
from nedelko_app.visits.visit import Visit
from nedelko_core.methods import METHODS


def test_a_value_given_again_resets_nothing(app):
    page = app(edits="new_1_0_0", seed=7, noise_weight=0.3)
    before = page.link
    assert page.set("seed", " 7").set("model", "2").link == before
    assert "edits" not in page.set("seed", 8).link


def test_each_drag_of_a_point_is_an_edit_of_its_own(app):
    page = app()
    for begins, at in (True, [1, 1]), (False, [2, 2]), (True, [3, 3]), (False, [4, 4]):
        page.set("edits", {"action": "move", "point": 3, "at": at, "begins": begins})
    assert [edit[-3:] for edit in page.link["edits"].split("~")] == ["2_2", "4_4"]
    assert page.press("undo").link["edits"].endswith("2_2")


def reading(link):
    visit = Visit("explorer", link)
    controls = [vars(control) for control in visit.form.controls]
    return visit.state, list(visit.form.link.items()), controls, visit.hideable, visit.warnings()


@pytest.mark.parametrize(
    "link",
    [
        {"methods": ",".join(METHODS), "kernel": "poly", "noise_weight": "0.2"},
        {"model": "5", "n": "inf", "hide": "kappa,flip,numbers", "kappa": "1", "quiz": "1"},
        {"model": "1", "kappa": "-1", "focus": "nobody", "angle": "steep"},
    ],
)
def test_a_form_in_cached_sections_reads_every_key_as_a_whole_one_does(link, monkeypatch):
    controls = [control for control in Visit("explorer", link).form.controls if control.options]
    links = [link, *(link | {control.key: control.options[-1].text} for control in controls)]
    in_sections = [reading(each) for each in links * 2]
    monkeypatch.setattr(Form, "section", lambda form, read, keys, *arguments: read(form, *arguments))
    assert in_sections == [reading(each) for each in links * 2]
