"""The lecturer's page."""

import io
import zipfile

import pytest
from openpyxl import load_workbook

from nedelko_app.homework.assignment import Homework
from nedelko_app.homework.files import HomeworkFiles
from nedelko_app.ui.blocks import Code, Download, Notice, Prose, Table, Text
from nedelko_app.ui.controls import control


def texts(page):
    return "\n".join(block.text.source for block in page.blocks(Prose))


def small(app):
    return app("homework", hand="fisher", app="", code="svm_fit", variants=3)


def test_a_lecturer_gets_russian_variants_and_the_commands_own_files(app):
    page = app("homework").set("variants", 4).set("sheets", "ru")
    homework = Homework(page.controls["secret"].text, count=4, language="ru")
    assert page.download("moodle.xml")["content"] == HomeworkFiles(homework).moodle()
    assert "Найдите байесовский риск" in texts(page)


def test_each_download_is_in_the_archive(app):
    page = small(app)
    archive = zipfile.ZipFile(io.BytesIO(page.download("homework.zip")["content"]))
    names = {download.id for download in page.blocks(Download)} - {"homework.zip"}
    assert len(names) == 6
    for name in names:
        assert page.download(name)["content"] == archive.read(f"students/{name}" if "task" in name else name)


def test_each_visit_is_offered_its_own_secret_which_lasts_until_it_is_changed(app):
    page = small(app)
    secret, first = page.controls["secret"].text, texts(page)
    assert small(app).controls["secret"].text != secret
    assert page.set("variants", 5).set("lang", "en").controls["secret"].text == secret
    assert texts(page.press("new_secret")) != first
    assert texts(page.set("secret", secret)) == first


def test_the_secret_and_the_names_are_in_no_link_and_no_shared_cache(app):
    page = small(app)
    cached = control.cache_info().currsize
    page.set("secret", "swordfish")
    assert control.cache_info().currsize == cached
    page.set("names", "Anna\nBoris").set("solutions", 1).set("dialog", "share")
    shared = page.sheet.address + "".join(code.text for code in page.blocks(Code))
    assert "hand=fisher" in shared
    assert "swordfish" not in shared
    assert "Anna" not in shared


def test_any_variant_can_be_previewed_with_its_name_and_the_keys_answer(app):
    name = "<b>$x$</b> {0}"
    page = small(app).set("secret", "s").set("names", f"Anna\n\n{name}").set("variant", 2)
    assert f"Homework, variant 2: {name}" in [block.text for block in page.blocks(Text)]
    assert "Answer:" not in texts(page)
    answer = float(page.download("key.csv")["content"].decode().splitlines()[3].split(",")[4])
    assert f"Answer: {answer:g} ±".replace("-", "−") in texts(page.set("solutions", 1))
    assert name not in texts(page)
    assert page.press("next_variant").controls["variant"].text == "1"
    assert page.set("variant", 2).set("names", "Anna").controls["variant"].text == "1"


def test_a_count_past_the_limit_is_refused(app):
    page = small(app).set("variants", 10**6)
    assert "from 1 to 300" in page.warnings[0]
    assert page.controls["variants"].text == "3"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hand": [], "code": []}, "at least one task"),
        ({"names": "a\n" * 301}, "from 1 to 300"),
        ({"app": ["band"], "address": "example.org"}, "address"),
    ],
)
def test_bad_choices_name_their_cause_and_offer_no_files(app, changes, cause):
    page = small(app)
    for key, value in changes.items():
        page.set(key, value)
    assert cause in page.blocks(Notice)[0].text
    assert not page.blocks(Download)


def test_a_replaced_secret_can_be_had_back(app):
    page = small(app)
    first = page.controls["secret"].text
    second = page.press("new_secret").controls["secret"].text
    page.press("new_secret").set("secret", "typed")
    assert page.set("earlier_secret", first).controls["secret"].text == first
    assert {second, "typed"} < {option.text for option in page.controls["earlier_secret"].options}
    assert first not in page.sheet.address


def test_a_late_student_changes_no_variant_once_the_earlier_key_is_given(app):
    page = small(app).set("secret", "s").set("names", "Boris\nVera")
    assert "earlier key" in page.controls["names"].remark
    earlier = page.download("key.csv")["content"]

    page = small(app).upload("roster", "ФИО\nAnna\nBoris\nVera\n".encode()).upload("earlier_key", earlier)
    assert "another secret" in page.blocks(Notice)[0].text
    assert not page.blocks(Download)
    page.set("secret", "s")
    assert "Anna is new, and gets variant 3" in page.blocks(Notice)[0].text
    assert "Homework, variant 3: Anna" in [block.text for block in page.blocks(Text)]
    assert set(earlier.splitlines()) < set(page.download("key.csv")["content"].splitlines())
    assert "Homework, variant 1: Anna" in [block.text for block in page.press("remove_earlier_key").blocks(Text)]


def test_answers_are_marked_as_typed_or_from_a_file(app):
    page = small(app).set("secret", "s").set("names", "Anna\n<b>Boris</b>")
    key = page.download("key.csv")["content"]
    right = key.decode().splitlines()[1].split(",")[4]
    page.set("show", "mark").upload("key", key).set("typed", f"1 {right} -\n2 99 many")
    shares, marks = page.blocks(Table)
    assert [row[1].text for row in shares.rows] == ["50%", "0%"]
    assert [[cell.text for cell in row] for row in marks.rows] == [
        ["1. Anna", "1", "0", "1"],
        ["2. <b>Boris</b>", "0", "?", "0"],
    ]
    page.upload("answers", f"Вариант;1;2\n1;{right.replace('.', ',')};\n".encode("cp1251"))
    assert page.download("marks.csv")["content"].decode().splitlines()[1] == "1;Anna;1;0;1;"
    workbook = load_workbook(io.BytesIO(page.download("marks.xlsx")["content"]))
    assert [cell.value for cell in workbook.active[2][:5]] == [1, "Anna", 1, 0, 1]
    page.upload("answers", b"a;b\n1;2\n")
    assert [notice.level for notice in page.blocks(Notice)] == ["error"]
    assert page.link.keys() <= {"show", "hand", "app", "code", "variants"}
    assert page.set("show", "set").controls["secret"].text == "s"


def test_a_button_opens_the_dialog_for_scorm(app):
    assert small(app).press("scorm").sheet.dialog.id == "scorm"
