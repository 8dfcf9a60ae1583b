import pytest

import nedelko_core as nk
from nedelko_app.ui.blocks import PageLink

FILE = nk.Mixture(
    [nk.Part(3, nk.Normal((12, 0), (2, 1), 45), nk.Coin(1)), nk.Part(1, nk.Point((6, 0)), nk.Coin(0))], noise_weight=0.2
)


def test_a_built_distribution_opens_in_the_explorer_and_as_a_file(app):
    page = app("build").set("part_shape", "ellipse").set("part_labels", "posterior").set("noise_weight", 0.2)
    explorer = page.follow(page.blocks(PageLink)[0]).set("n", "inf")
    assert explorer.cards["fisher"]["risk"] == page.cards["fisher"]["risk"]
    saved = nk.read_distribution(page.download("file")["content"])
    assert f"{saved.bayes_risk():.4f}" == page.cards["bayes"]["risk"]


def test_a_file_opens_whole_and_a_bad_one_changes_nothing(app):
    page = app("build").upload("distribution_file", nk.write_distribution(FILE).encode())
    assert nk.read_distribution(page.reopened().download("file")["content"]) == FILE
    with pytest.raises(ValueError, match="TOML"):
        page.upload("distribution_file", b"[[parts")


def test_opening_a_file_leaves_the_table_of_your_data_alone(app):
    rows = "\n".join(["a,b,class", *(f"{i % 7},{i * i % 11},{i % 2}" for i in range(20))])
    page = app("data").set("data", "file").upload("file", rows.encode())
    data_link, cards = page.sheet.link, page.cards
    page.go("build", {}).upload("distribution_file", nk.write_distribution(FILE).encode())
    assert page.go("data", data_link).cards == cards


def test_a_centre_can_be_typed_or_dragged_and_the_chosen_part_is_on_top(app):
    page = app("build", start="inside", part=1)
    assert [handle.on_top for handle in page.screen.handles] == [True, False]
    assert page.set("part_centre_1", "−12,5").screen.handles[0].at == (-12.5, 0)
    page.set("handle_2", [1.5, 2])
    assert [(handle.at, handle.on_top) for handle in page.screen.handles] == [((-12.5, 0), False), ((1.5, 2), True)]


def test_a_mixture_keeps_some_weight(app):
    page = app("build").press("remove_part")
    assert not page.controls["remove_part"].widget.enabled
    assert "weight above 0" in page.set("part_weight", 0).warnings[0]
    assert page.frames("part_weight")["0"].link == page.sheet.link


def test_a_student_part_flips_and_a_test_go_into_the_file_and_on_to_the_explorer(app):
    page = app("build").set("part_shape", "student").set("part_df", 2).set("flip", 0.1)
    page.set("test", 1).set("test_balance", 0.3).set("test_shift_1", 1)
    assert "variances" in page.cards["fisher"].note
    risks = [page.cards[key]["risk"] for key in ("bayes", "logistic")]
    opened = app("build", test_shift_2=2).upload("distribution_file", page.download("file")["content"])
    explorer = page.follow(page.blocks(PageLink)[0]).set("n", "inf")
    for other in opened, explorer:
        assert [other.cards[key]["risk"] for key in ("bayes", "logistic")] == risks
    assert explorer.set("model", 1).set("model", "custom").cards["bayes"]["risk"] == risks[0]
    assert explorer.set("test", 0).reopened().cards["bayes"]["risk"] != risks[0]
