"""What `nedelko homework` writes."""

import base64
import csv
import io
import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import pytest

from nedelko_app.cli import folder, main
from nedelko_app.homework.assignment import Homework
from nedelko_app.homework.bank import KINDS
from nedelko_app.homework.files import HomeworkFiles
from nedelko_app.homework.task import Task
from nedelko_app.visits.visit import Visit

EDITORS_TAGS = {"p", "em", "strong", "a", "img", "pre", "code", "table", "thead", "tbody", "tr", "th", "td"}
SECRET = "correct-horse-7"
NAMES = ("Иванова Анна", "=SUM(A1:A9)", '<script>alert("$x$")</script> *b* {{ 1 }}')
HOMEWORK = Homework(SECRET, tuple(KINDS), names=NAMES, language="ru", address="https://example.org/app/")


@pytest.fixture(scope="module")
def files():
    return HomeworkFiles(HOMEWORK).by_path()


def key_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def for_students(files):
    return {path: content for path, content in files.items() if path.startswith(("students/", "sheets"))}


def run(output, *options):
    return main(["homework", "--output", str(output), "--tasks", "fisher", "svm_fit", *map(str, options)])


def test_the_key_has_each_students_answers_and_the_format(files):
    key = key_of(files["key.csv"])
    problems = [problem for variant in HOMEWORK.variants() for problem in variant.problems]
    assert [(int(row["variant"]), row["task"], float(row["answer"])) for row in key] == [
        (problem.variant, problem.kind, problem.task.answer) for problem in problems
    ]
    assert {row["format"] for row in key} == {"1"}
    assert {row["student"] for row in key} == {NAMES[0], f"'{NAMES[1]}", NAMES[2]}


def test_no_file_has_the_secret(files):
    assert SECRET not in repr(HOMEWORK)
    assert not any(SECRET.encode() in content for content in files.values())


def test_students_files_owe_nothing_to_the_answers(files, monkeypatch):
    answer = str(float(key_of(files["key.csv"])[0]["answer"])).replace(".", ",")
    assert f"Ответ: {answer} ±" in files["solutions.html"].decode()
    variants = list(HOMEWORK.variants())
    monkeypatch.setattr(Homework, "variants", lambda self: variants)
    monkeypatch.setattr(Task, "answer", property(lambda self: 0.77))
    for kind in KINDS.values():
        monkeypatch.setattr(kind, "solve", lambda self: 0.77)
        monkeypatch.setattr(kind, "solution", lambda self: "Another solution")
    assert for_students(HomeworkFiles(HOMEWORK).by_path()) == for_students(files)


def test_a_students_file_has_only_that_students_sheet(files):
    sheet = files["students/variant-001.html"].decode()
    assert sheet.count("<article") == 1
    assert sheet.count("<section") == len(KINDS)
    assert NAMES[0] in sheet
    for name, data in re.findall(r'download="(.*?)" href="data:text/csv;base64,(.*?)"', sheet):
        assert base64.b64decode(data) == files[f"students/{name}"]


def test_names_stay_text_and_sheets_need_no_script_or_request(files):
    for path in "sheets.html", "solutions.html":
        page = files[path].decode()
        assert [unescape(name) for name in re.findall("<bdi>(.*?)</bdi>", page)] == list(NAMES)
        assert not re.search(r"<script|\bsrc=|url\((?!#)|@import", page)


def test_a_printed_link_is_short_and_opens_its_own_task(files):
    page = files["students/variant-002.html"].decode()
    links = [unescape(link) for link in re.findall(r">(https://.*?)</a>", page)]
    tasks = [problem.task for problem in HOMEWORK.variants()[1].problems if problem.task.way == "app"]
    for link, task in zip(links, tasks, strict=True):
        assert re.fullmatch(r"https://example.org/app/task\?code=[A-Z-]{,20}&lang=ru", link)
        assert Visit("task", dict(parse_qsl(urlsplit(link).query))).state.task == task


def test_moodle_gets_only_what_its_importer_and_editor_keep(files):
    xml = files["moodle.xml"].decode()
    texts = re.findall(r"<text>(.*?)</text>", xml, flags=re.S)
    assert all(text.startswith("<![CDATA[") or re.fullmatch(r"-?[\d.]+", text) for text in texts)
    for question in ElementTree.fromstring(xml).findall("question[@type='numerical']"):
        assert "точкой, а не запятой" in question.findtext("questiontext/text")
        for html in question.findtext("questiontext/text"), question.findtext("generalfeedback/text"):
            assert set(re.findall(r"<(\w+)", html)) <= EDITORS_TAGS
            outside_formulas = re.sub(r"\\\(.*?\\\)|<code.*?</code>", "", html, flags=re.S)
            assert not re.search(r"[$\\]", outside_formulas), html
    assert r"Единственный признак \(x\) принимает" in xml


def test_moodle_xml_has_what_moodles_importer_reads(files):
    """The paths are those of import_category, import_headers and import_numerical in question/format/xml/format.php."""
    quiz = ElementTree.fromstring(files["moodle.xml"])
    key = sorted(key_of(files["key.csv"]), key=lambda row: int(row["number"]))
    assert quiz.tag == "quiz"
    assert [question.get("type") for question in quiz] == ["category", *["numerical"] * len(NAMES)] * len(KINDS)

    categories = quiz.findall("question[@type='category']")
    assert len({category.findtext("category/text") for category in categories}) == len(KINDS)
    assert categories[0].findtext("category/text") == f"Nedelko {HOMEWORK.code}/01. Байесовский риск"
    assert all(category.find("info").get("format") == "plain_text" for category in categories)

    for question, row in zip(quiz.findall("question[@type='numerical']"), key, strict=True):
        assert question.findtext("name/text")
        (answer,) = question.findall("answer")
        assert answer.get("fraction") == "100"
        assert (answer.findtext("text"), answer.findtext("tolerance")) == (row["answer"], row["tolerance"])
        assert re.fullmatch(r"-?\d+\.\d+", row["answer"])
        assert question.find("questiontext").get("format") == question.find("generalfeedback").get("format") == "html"
        for part in question.find("questiontext"), question.find("generalfeedback"):
            attached = {file.get("name"): base64.b64decode(file.text) for file in part.findall("file")}
            assert set(re.findall(r'"@@PLUGINFILE@@/(.*?)"', part.findtext("text"))) == set(attached)
            if part.tag == "generalfeedback" or "figure.svg" in attached:
                assert ElementTree.fromstring(attached.pop("figure.svg")).tag == "{http://www.w3.org/2000/svg}svg"
            assert attached == {name: files[f"students/{name}"] for name in attached}
            assert bool(attached) == (part.tag == "questiontext" and KINDS[row["task"]].way == "code")
    assert NAMES[0] not in files["moodle.xml"].decode()


def test_the_command_takes_names_and_can_be_run_again(tmp_path):
    names, output = tmp_path / "names.txt", tmp_path / "new" / "folder"
    names.write_text("Анна\nБорис\n", encoding="utf-8-sig")
    for _ in range(2):
        assert run(output, "--names", names, "--secret", SECRET, "--lang", "ru") == 0
    assert [row["student"] for row in key_of((output / "key.csv").read_bytes())] == ["Анна"] * 2 + ["Борис"] * 2
    own = {"solutions.html", "key.csv", "moodle.xml", "answers.csv", "answers.xlsx"}
    assert {path.name for path in output.iterdir()} == {"sheets.html", "students", *own}


def test_the_printed_secret_gives_the_homework_again(tmp_path, capsys):
    assert run(tmp_path / "first", "--variants", 2) == 0
    (secret,) = re.findall(r"The secret is (\S+)\.", capsys.readouterr().out)
    assert run(tmp_path / "second", "--variants", 2, "--secret", secret) == 0
    assert (tmp_path / "first/moodle.xml").read_bytes() == (tmp_path / "second/moodle.xml").read_bytes()


def test_another_homework_is_replaced_only_on_request_and_then_wholly(tmp_path, capsys):
    assert run(tmp_path, "--variants", 3, "--secret", "one") == 0
    key = (tmp_path / "key.csv").read_bytes()
    (tmp_path / "students/variant-003-marked.html").write_text("The lecturer's own")
    assert run(tmp_path, "--variants", 1, "--secret", "two") == 2
    assert "--overwrite" in capsys.readouterr().err
    assert (tmp_path / "key.csv").read_bytes() == key
    assert run(tmp_path, "--variants", 1, "--secret", "two", "--overwrite") == 0
    assert {path.name for path in (tmp_path / "students").iterdir()} == {
        "variant-001.html",
        "variant-001-task-2.csv",
        "variant-003-marked.html",
    }


def test_an_empty_list_of_names_is_refused(tmp_path, capsys):
    (tmp_path / "names.txt").write_bytes(b"\n \n")
    assert run(tmp_path / "out", "--names", tmp_path / "names.txt") == 2
    assert "no names" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_names_keep_their_variants_when_the_list_changes(tmp_path, capsys):
    def rows_after(*names, secret=SECRET):
        (tmp_path / "names.txt").write_text("\n".join(names), encoding="utf-8")
        assert run(tmp_path, "--names", tmp_path / "names.txt", "--secret", secret, "--overwrite") == 0
        return [row for row in key_of((tmp_path / "key.csv").read_bytes()) if row["number"] == "1"]

    boris, formula, _vera, zoya = rows_after("Boris", "=A1", "Vera", "Zoya")
    anna, *stayed = rows_after("Anna", "Boris", "=A1", "Zoya")
    assert stayed == [boris, formula, zoya]
    assert anna["variant"] == "5"
    assert "Anna" in (tmp_path / "students/variant-005.html").read_text("utf-8")
    assert not (tmp_path / "students/variant-003.html").exists()
    assert re.search("Anna is new.*\nVera is no longer listed", capsys.readouterr().out)
    assert [row["variant"] for row in rows_after("Anna", "Zoya", secret="another homework")] == ["1", "2"]


def test_a_filled_table_of_answers_is_never_overwritten(tmp_path):
    assert run(tmp_path, "--variants", 2, "--secret", "s") == 0
    assert run(tmp_path, "--variants", 3, "--secret", "s", "--overwrite") == 0
    assert (tmp_path / "answers.csv").read_text("utf-8-sig") == "variant,1,2\n1,,\n2,,\n3,,\n"
    (tmp_path / "answers.csv").write_text("variant,1,2\n1,0.5,\n")
    assert run(tmp_path, "--variants", 4, "--secret", "s", "--overwrite") == 0
    assert (tmp_path / "answers.csv").read_text() == "variant,1,2\n1,0.5,\n"


def contents(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize(("operation", "calls"), [("write_bytes", 9), ("replace", 23)])
def test_an_overwrite_that_fails_at_any_point_changes_nothing(tmp_path, monkeypatch, operation, calls, error):
    assert run(tmp_path, "--variants", 3, "--secret", "one") == 0
    before = contents(tmp_path)
    real = getattr(Path, operation)
    for fatal in range(0, calls, 2):
        countdown = iter(range(fatal, -1000, -1))

        def failing(*arguments, countdown=countdown):
            if next(countdown) == 0:
                raise error
            return real(*arguments)

        monkeypatch.setattr(Path, operation, failing)
        assert run(tmp_path, "--variants", 2, "--secret", "two", "--overwrite") in (2, 130)
        assert contents(tmp_path) == before


@pytest.mark.parametrize("fatal", range(1, 7))
def test_a_killed_overwrite_leaves_no_key_beside_other_sheets_and_is_taken_back(tmp_path, fatal):
    before = {"key": b"old", "kept": b"mine", "a": b"old", "gone": b"old"}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    program = f"""
import itertools, os, pathlib, runpy
replace_files = runpy.run_path({folder.__file__!r})["replace_files"]
real, calls = pathlib.Path.replace, itertools.count()
pathlib.Path.replace = lambda *paths: os._exit(9) if next(calls) == {fatal} else real(*paths)
replace_files(pathlib.Path({str(tmp_path)!r}), dict.fromkeys(["key", "a", "b"], b"new"), ["gone"])
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    visible = {name: content for name, content in contents(tmp_path).items() if not name.startswith(".")}
    assert visible == before or "key" not in visible
    folder.restore(tmp_path)
    assert contents(tmp_path) == before
