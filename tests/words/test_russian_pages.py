"""No English reaches a Russian page, and its numbers are those of the English one."""

import html
import re
from xml.etree import ElementTree

import pytest

from nedelko_app.course.contents import LESSONS
from nedelko_app.course.script import script_of
from nedelko_app.player.wire import encode
from nedelko_app.server.session import Request, Session
from nedelko_app.ui.blocks import Download, Group, Painting, Table
from nedelko_app.visits.menu import TOOLS
from nedelko_app.visits.visit import Visit
from nedelko_core.methods import METHODS
from tests.export.conftest import decoded

NAMES = "Nedelko Markdown Moodle Python PowerPoint Weka English MachineLearning scikit learn"
FORMATS = "LaTeX libsvm xlsx xls ods inf"
MATHEMATICS = "softmax min max exp log const arctan"
ALLOWED = set(f"{NAMES} {FORMATS} {MATHEMATICS}".split())
# What a lesson gives in English on purpose: a term that its students will meet, or a source.
QUOTED = (
    "hinge loss",
    "support vector machine",
    "kernel trick",
    "receiver operating characteristic",
    "Efron",
    "Ng, Jordan",
    "The efficiency of logistic regression compared to normal discriminant analysis",
    "J. Langford, «Tutorial on Practical Prediction Theory for Classification»",
)
LATIN_WORD = re.compile("(?![A-Z]+(?![A-Za-z]))[A-Za-z]{3,}")  # not a formula's wx or ln, nor capitals such as SVM
CODE_OR_TAG = re.compile(r"<code.*?</code>|</?[a-z][^>]*>", re.DOTALL)
# The fields that the player does not show. Any other is taken for words.
KEYS = "id ids key type page link address carried language filename media_type frames_key beside"
LOOKS = "place look level colour dash shape arrangement source picture shading"
UNSHOWN = set(f"{KEYS} {LOOKS}".split())
PLOTLY_PARTS = {"layout", "traces", "marks"}
PLOTLY_TEXTS = {"text", "ticktext", "name", "hovertext", "hovertemplate"}


def shown_texts(node, in_plotly=False, is_shown=True):
    if isinstance(node, str) and is_shown:
        yield html.unescape(CODE_OR_TAG.sub(" ", node))
    elif isinstance(node, list):
        for item in node:
            yield from shown_texts(item, in_plotly, is_shown)
    elif isinstance(node, dict) and node.get("type") != "Code":
        is_link_text = "label" in node and node.get("type") != "Tile"  # of a control, an option or a guess
        for key, value in node.items():
            if key not in UNSHOWN and not (key == "text" and is_link_text):
                inside = in_plotly or key in PLOTLY_PARTS
                yield from shown_texts(value, inside, not inside or key in PLOTLY_TEXTS)


def english_in(texts, own=""):
    """The texts with a Latin word that is neither allowed nor among the visitor's `own`."""
    known = ALLOWED | set(LATIN_WORD.findall(own))
    unquoted = (re.sub("|".join(map(re.escape, QUOTED)), "", text) for text in texts)
    return {text for text in unquoted if set(LATIN_WORD.findall(text)) - known}


def decimal_points_on(page):
    """But for those of sections, of addresses, and of the visitor's own file, which is quoted as it is."""
    texts = set(sent({"sheet": page.sheet})) - set(sent({"given": given_tables(page.sheet.screen.below)}))
    return {text for text in texts if re.search(r"\d\.\d", re.sub(r"(§|DOI |http)\S*", "", text))}


def given_tables(blocks):
    inside = [table for block in blocks if isinstance(block, Group) for table in given_tables(block.blocks)]
    return inside + [block for block in blocks if isinstance(block, Table) and block.given]


def sent(message):
    return list(shown_texts(decoded(encode(message, "ru"))))


def english_on(page, own=""):
    return english_in(sent({"sheet": page.sheet, "refusals": page.warnings}), own)


def card_numbers(sheet):
    cards = decoded(encode({"cards": sheet.screen.cards}, sheet.language))["cards"]
    values = [figure["value"] for card in cards for figure in (card["headline"], *card["figures"])]
    return [re.findall(r"−|\d", value) for value in values]


IRIS = "sepal petal length width class setosa versicolor virginica"
TASK_FILES = "variant task problem students csv fold"  # the names of their files, folders and columns
OWN_WORDS = {"data": IRIS, "homework": f"{TASK_FILES} localhost"}
STUDY = "repeats=100&models=1,5"
SCENES = [  # but for the glossary and the summaries, which give English names on purpose
    *((name, "") for name in TOOLS if name not in ("experiment", "glossary")),
    *((name, f"step={step}") for name in LESSONS for step in script_of(name, "en").steps if step != "summary"),
    *((name, "step=practice&problem=1&solution=1") for name in LESSONS),
    ("explorer", "n=inf&model=5&numbers=all&yours=1"),
    ("explorer", f"n=2&model=7&methods={','.join(METHODS)}"),
    ("explorer", "n=4&seed=1&kappa=0&numbers=classes&others=1"),
    ("explorer", "model=3&kappa=10&balance=0.9&contours=1&view=0_1_0_1"),
    ("explorer", "model=xor&kernel=poly&quiz=1"),
    ("explorer", "n=10000&methods=svm,least_error"),
    ("experiment", STUDY),
    ("experiment", f"{STUDY}&score=log_loss&n=4"),
    ("experiment", f"{STUDY}&score=cost&n=inf&methods=fisher,tuned_svm"),
    ("experiment", "repeats=100&show=spread"),
    ("experiment", "repeats=100&show=sweep&against=noise_weight&methods=fisher"),
    ("experiment", "repeats=100&show=sweep&methods=fisher,logistic"),
    ("experiment", "repeats=100&show=map&methods=fisher,prototype"),
    ("experiment", "repeats=100&show=map&methods=fisher"),
    ("experiment", "repeats=10000&n=10000"),
    ("data", "use=all&chart=roc"),
    ("homework", "solutions=1&secret=слово"),
]


@pytest.mark.parametrize(("name", "query"), SCENES)
def test_a_page_is_wholly_russian_and_has_the_same_numbers(app, name, query):
    page = app(name, query, lang="ru")
    assert page.warnings == []
    assert english_on(page, TASK_FILES if "practice" in query else OWN_WORDS.get(name, "")) == set()
    assert decimal_points_on(page) == set()
    assert card_numbers(page.sheet) == card_numbers(app(name, query, lang="en").sheet)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_summary_has_decimal_commas_outside_its_code(app, lesson):
    assert decimal_points_on(app(lesson, step="summary", lang="ru")) == set()


def test_english_is_seen_wherever_it_stands(app):
    found = english_in(shown_texts(decoded(encode({"sheet": app("svm", step="slack").sheet}, "en"))))
    assert {"Push the boxed point", "The boxed point", "margin M"} <= found


def test_the_menu_the_phrases_and_the_terms_are_russian():
    reply = Session().answer(Request("explorer", {"lang": "ru"}))
    texts = sent({"menu": reply["menu"], "words": [*reply["phrases"].values(), *reply["terms"].values()]})
    assert "Лаборатория" in texts
    assert (
        english_in([re.sub(r"\[\w+\]", "", text) for text in texts], own="Page Down Esc") == set()
    )  # blanks, and keys


@pytest.mark.parametrize("name", [*TOOLS, *LESSONS])
def test_a_mangled_link_is_explained_in_russian(name):
    form = Visit(name, {"step": "play"} if name in LESSONS else {}).form
    link = dict.fromkeys({*form.asked - form.private - {"hide", "step"}, "ключ"}, "чушь") | {"lang": "ru"}
    visit = Visit(name, link | ({"step": "play"} if name in LESSONS else {}))
    warnings = sent({"warnings": visit.warnings()})
    # A warning names the link's key, and may list the values that it can take.
    sentences = [re.sub(r"\w+=чушь|(значений|списка) [\w, ./-]+?(?= через| и ещё|\. )", "", text) for text in warnings]
    assert len(warnings) > 1
    assert english_in(sentences, OWN_WORDS.get(name, "")) == set()


@pytest.mark.parametrize("dialog", ["share", "export"])
@pytest.mark.parametrize(
    ("name", "query"), [("explorer", ""), ("svm", "step=slack"), ("experiment", STUDY), ("data", "")]
)
def test_a_dialog_is_russian(app, name, query, dialog):
    page = app(name, query, lang="ru").set("dialog", dialog)
    assert page.sheet.dialog
    assert english_on(page, OWN_WORDS.get(name, "")) == set()


@pytest.mark.parametrize(("name", "query"), [("explorer", "n=4&yours=1"), ("svm", "step=slack")])
def test_an_exported_picture_is_russian(app, name, query):
    page = app(name, query, lang="ru").set("dialog", "export")
    assert "png" in [block.id for block in page.blocks(Painting)]
    words = list(ElementTree.fromstring(page.download("svg")["content"]).itertext())
    assert "x₁" in " ".join(words)
    assert english_in(words) == set()


@pytest.mark.parametrize(
    ("key", "value"), [("kappa", "11"), ("n", "много"), ("seed", "-1"), ("noise_weight", "2"), ("methods", [])]
)
def test_a_refused_gesture_is_explained_in_russian(app, key, value):
    page = app(lang="ru").set(key, value)
    assert page.warnings
    assert english_on(page, " ".join(METHODS)) == set()


ROWS = "".join(f"{i};{i % 7},5;{'аб'[i % 3 == 0]};{i * i % 11};5;{'+-'[i % 2]}\n" for i in range(1, 25))
AWKWARD = f"Отчёт\n№;рост;пол;вес;этаж;класс\n{ROWS}25;?;а;1;5;+\n26;1;а;1;5;\nИтого;1;;2;;\n"
FILES = {
    "empty": "",
    "binary": "а\0б",
    "one column": "а\n1\n2\n",
    "one class": "а,б,в\n1,2,да\n2,3,да\n3,5,да\n",
    "three classes": "а,б,в\n" + "".join(f"{i}.5,{i % 5}.1,{'где'[i % 3]}\n" for i in range(12)),
    "no header": "".join(f"{i}.5,{i % 5}.1,{i % 2}\n" for i in range(12)),
    "open quotation": 'а,б\n1,"да\n2,нет\n',
    "libsvm": "".join(f"{i % 2} 1:{i} 2:{i % 5}\n" for i in range(12)),
    "awkward": AWKWARD,
}


def with_file(app, text):
    return app("data", lang="ru").set("data", "file").upload("file", text.encode(), "файл")


@pytest.mark.parametrize("kind", FILES)
def test_a_visitors_table_is_explained_in_russian(app, kind):
    page = with_file(app, FILES[kind])
    encodings = " ".join(option.label for option in getattr(page.controls.get("encoding"), "options", ()))
    assert english_on(page, encodings) == set()


def test_a_wrong_encoding_is_explained_in_russian(app):
    page = app("data", lang="ru").set("data", "file").upload("file", AWKWARD.encode("cp1251")).set("encoding", "utf-8")
    assert any("байт 1 недопустим в кодировке" in text for text in sent({"sheet": page.sheet}))


def test_a_refused_distribution_file_is_explained_in_russian():
    session, content = Session(), "Zm9ybWF0ID0gOQo="  # format = 9
    upload = {"key": "distribution_file", "name": "файл", "size": 11, "start": 0, "data": content}
    (refusal,) = session.answer(Request("build", {"lang": "ru"}, upload=upload))["refusals"]
    assert sent({"text": refusal.text}) == ["Не удаётся открыть файл: format: эта версия читает формат 1, а не 9"]


def test_downloaded_tables_are_russian_but_for_the_keys_that_programs_read(app):
    def text(page, download_id):
        assert download_id in [block.id for block in page.blocks(Download)]
        return page.download(download_id)["content"].decode("utf-8-sig")

    data = with_file(app, AWKWARD)
    assert english_in(text(data, "left_out").splitlines()) == set()
    assert text(data, "weights").startswith("feature,Фишер,Лог. регрессия,SVM,стандартная ошибка,")
    study = app("experiment", STUDY, lang="ru").set("dialog", "export")
    assert ",Фишер," in text(study, "summary")
    assert ",Фишер," in text(study, "replicates")
    latex = text(study, "latex")
    assert latex.startswith("% Средний риск ± стандартная ошибка при N = 30, по 100 выборкам")
    assert "Модель & Байес & Фишер & Лог. регрессия" in latex


def test_plotly_parts_thousands_with_a_space_and_uses_no_letters_for_them(app):
    layout = decoded(encode({"layout": app(lang="ru").screen.plots[0].layout}, "ru"))["layout"]
    assert (layout["separators"], layout["xaxis"]["exponentformat"]) == (",\N{NARROW NO-BREAK SPACE}", "power")
