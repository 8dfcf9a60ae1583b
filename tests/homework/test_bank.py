"""What holds for every kind: fairness, the same variants in every release, and practice kept apart."""

import hashlib
import json
import math
import re
from dataclasses import astuple
from itertools import islice
from xml.etree import ElementTree

import pytest

from nedelko_app.homework.assignment import DEFAULT_KINDS, Homework, new_secret
from nedelko_app.homework.bank import FORMAT, KINDS, homework_draws, homework_tasks, is_for_practice, practice_task
from nedelko_app.homework.codes import LETTERS, task_code, task_with_code
from nedelko_app.homework.writing import question_text
from nedelko_app.ui import markup
from nedelko_core.words import translate

# Format 1: for each kind, the first variant's answer, and a hash of the numbers and answers of 70 variants.
# Lecturers keep their secrets for years. If this fails, restore the kind, and give the changed one a new key.
PINNED = {
    "bayes_risk": (0.224, "08e12a7d3c7d"),
    "margins": (0.77986, "9831e431a163"),
    "fisher": (43.452, "621b944a6e1e"),
    "posterior": (0.35466, "58402102d579"),
    "hard_margin": (0.6842, "fe05f118dc8e"),
    "giving_up": (1.2, "3564d9865947"),
    "outlier": (0.25112, "b5d2da608ed8"),
    "likelihood": (-4.2411, "1807b39d5f84"),
    "kernel": (1.10286, "a9a7ab4fcb30"),
    "gradient_step": (-0.06114, "2b38c320a692"),
    "many_classes": (0.275, "07477e9893de"),
    "threshold": (4.9364, "3affb9435e50"),
    "useless_features": (0.16133, "5e5dc4730e70"),
    "kappa": (0.3068, "be3c21015437"),
    "band": (0.431, "e5adc29d7c39"),
    "noise": (0.155931, "c7725dbc6ac1"),
    "sample_size": (0.148883, "7561eed5c1e9"),
    "svm_fit": (0.51214, "0be35f53892d"),
    "cross_validation": (0.61919, "02c481a07490"),
    "perceptron": (52.0, "53247153c726"),
    "dual": (0.5, "e674e4df17b0"),
    "odds_ratio": (2.1507, "fc4014dc3f03"),
    "fold_errors": (0.4582, "c43b9904d29c"),
    "vc_bound": (0.16092, "4b1c4944c9ca"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_secret_gives_the_same_variants_in_every_release(kind, variants):
    numbers = json.dumps([(astuple(task), round(task.answer / task.tolerance)) for task in variants(kind)])
    assert FORMAT == 1
    assert (variants(kind)[0].answer, hashlib.sha256(numbers.encode()).hexdigest()[:12]) == PINNED[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_rounding_either_way_is_accepted_and_a_neighbours_answer_is_not(kind, variants):
    tasks = variants(kind)
    for place, task in enumerate(tasks):
        units = task.answer / task.tolerance
        honest = [math.floor(units + 1e-6) * task.tolerance, math.ceil(units - 1e-6) * task.tolerance, task.solve()]
        assert all(map(task.accepts, honest))
        neighbours = tasks[max(0, place - 59) : place] + tasks[place + 1 : place + 60]
        assert not any(neighbour.accepts(number) for neighbour in neighbours for number in honest)


@pytest.mark.parametrize("kind", KINDS)
def test_practice_and_homework_share_no_task(kind, variants):
    practice = [practice_task(kind, seed) for seed in range(10)]
    assert all(task.is_fair() and is_for_practice(task) for task in practice)
    assert not any(map(is_for_practice, variants(kind)))
    assert len(set(practice)) >= 9
    assert practice_task(kind, 3) == practice[3]


@pytest.mark.parametrize("kind", KINDS)
def test_texts_and_figures_are_whole_in_both_languages(kind, variants):
    for task in variants(kind)[:4]:
        assert f"{task.answer:.{task.decimals}f}"[1:-1].rstrip("0.") in task.solution()
        for message in task.title, question_text(task), task.solution():
            for language in "en", "ru":
                page = ElementTree.fromstring(f"<div>{markup.html(translate(message, language))}</div>")
                for code in page.iter("code"):
                    code.text = ""
                assert not re.search(r"[$\\{}]|\|\s*-|\bnan\b", " ".join(page.itertext())), message
            prose = re.sub(r"```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$", "", translate(message, "ru"), flags=re.S)
            assert set(re.findall(r"[a-z]{3,}", prose)) <= {"scikit", "learn", "fold"}, prose
            assert not re.search(r"\d\.\d", re.sub(r"```.*?```|`.*?`", "", translate(message, "ru"), flags=re.S))
        assert "nan" not in task.solution_figure().svg("en")
        assert ElementTree.fromstring(task.solution_figure().svg("en")).findall(".//{*}g[@clip-path]/{*}path")


def test_a_variant_depends_on_the_secret_and_its_number_alone():
    def fisher_tasks(homework):
        return [problem.task for sheet in homework.variants() for problem in sheet.problems if problem.kind == "fisher"]

    tasks = fisher_tasks(Homework("йод", ("fisher",), 5))
    assert tasks[:3] == fisher_tasks(
        Homework(" и\N{COMBINING BREVE}од\n", ("margins", "fisher"), 9, tuple("abc"), "ru")
    )
    assert not set(tasks) & set(islice(homework_tasks("fisher", "иод"), 5))


def test_the_offered_secrets_are_long_and_differ():
    secrets = {new_secret() for _ in range(100)}
    assert len(secrets) == 100
    assert all(len(secret.replace("-", "")) == 20 for secret in secrets)


def test_other_tasks_get_other_letters_and_the_default_tasks_keep_theirs():
    choices = [DEFAULT_KINDS, DEFAULT_KINDS[::-1], DEFAULT_KINDS[:5], ("fisher",), ("margins",)]
    codes = [Homework("s", kinds).code for kinds in choices]
    assert len(set(codes)) == len(choices)
    assert codes[0] == Homework("s", names=("Anna",), language="ru").code == "CMWV"


@pytest.mark.parametrize("page", ["", "/", "/homework", "/homework/", "/Homework", "/start", "/kappa", "/task"])
@pytest.mark.parametrize("root", ["https://example.org", "http://homework", "https://example.org/apps/nedelko"])
def test_the_address_of_any_page_stands_for_the_apps(root, page):
    assert Homework("s", address=root + page).address == root


@pytest.mark.parametrize("kind", [key for key, kind in KINDS.items() if kind.way == "app"])
def test_a_code_gives_its_task_and_no_slip_of_one_letter_gives_any(kind):
    for task, serial in islice(homework_draws(kind, "s"), 3):
        code = task_code(kind, serial)
        assert task_with_code(code) == task_with_code(code.lower().replace("-", " ")) == task
    letters = code.replace("-", "")
    for place in range(len(letters) + 1):
        head, tail = letters[:place], letters[place + 1 :]
        slips = {head + typed + rest for typed in ("", *LETTERS) for rest in (tail, letters[place:])} - {letters}
        assert not any(map(task_with_code, slips))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"secret": " "}, "secret"),
        ({"count": 0}, "from 1 to 300"),
        ({"count": 10**9}, "from 1 to 300"),
        ({"names": ("a",) * 301}, "not 301"),
        ({"names": ("a", "b" * 101)}, "Name 2"),
        ({"count": 300, "kinds": tuple(KINDS)[:7]}, "up to 2,000"),
        ({"kinds": ()}, "at least one task"),
        ({"kinds": ("fisher", "fisher")}, "only once"),
        ({"kinds": ("fish",)}, "cross_validation"),
        ({"language": "de"}, "en, ru"),
        ({"address": "example.org"}, "address"),
        ({"address": "javascript:alert(1)"}, "address"),
        ({"address": "https://example.org/?model=1"}, "address"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Homework(**{"secret": "s"} | settings)
