"""What holds for all lessons. Each also has a file that checks its claims against independent truth."""

import hashlib
import random
import re
from importlib import resources
from urllib.parse import parse_qsl

import pytest
from jinja2 import meta

from nedelko_app.course.contents import LESSONS
from nedelko_app.course.script import SUMMARY_PARTS, script_of
from nedelko_app.course.steps import PLAY, printed_links
from nedelko_app.course.summary import SUMMARY
from nedelko_app.course.templates import environment
from nedelko_app.ui.markup import TERM, html
from nedelko_app.visits.visit import Visit, sheets

MOST_WORDS = 140  # in a step's English text, as it is shown
RANDOM_SCENES = 2  # for each step
LINK = re.compile(r"\]\(/(\w*)\??(.*?)\)")


def source(lesson, language):
    return resources.files("nedelko_app.course").joinpath(lesson, f"{language}.md").read_text("utf-8")


def templates(step):
    guesses = [text for guess in step.guesses.values() for text in (guess.heading, guess.body)]
    return [step.body, step.question, *guesses, step.task, *(fold.body for fold in step.folds)]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_all_its_parts(lesson):
    script = script_of(lesson, "en")
    steps = [step for name, step in script.steps.items() if name not in (PLAY, SUMMARY)]
    assert 3 <= len(steps) <= 7
    assert "?" in script.opening
    assert any(step.question for step in steps)
    assert any(step.task for step in steps)
    assert sum(len(step.folds) for step in script.steps.values()) >= 2, "a derivation, and a problem's solution"
    assert all(guess.body for step in steps for guess in step.guesses.values())
    assert "?" not in script.steps[PLAY].body, "an open question is the title of a fold that answers it"
    assert list(script.steps)[-2:] == [PLAY, SUMMARY]
    assert tuple(script.summary) == SUMMARY_PARTS


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_russian_is_up_to_date_and_makes_the_same_claims(lesson):
    digest = hashlib.sha256(source(lesson, "en").encode()).hexdigest()[:12]
    assert source(lesson, "ru").splitlines()[0] == f"<!-- follows en.md {digest} -->", "update ru.md, then this line"
    english, russian = script_of(lesson, "en"), script_of(lesson, "ru")
    assert list(russian.steps) == list(english.steps)
    assert russian.terms.keys() == english.terms.keys()
    assert [symbol.formula for symbol in russian.symbols] == [symbol.formula for symbol in english.symbols]
    assert all(re.search("[А-я]", f"{term.name} {term.other_names}") for term in russian.terms.values())
    assert sorted(LINK.findall(source(lesson, "ru"))) == sorted(LINK.findall(source(lesson, "en")))
    for name, step in english.steps.items():
        assert list(russian.steps[name].guesses) == list(step.guesses)
        for one, other in zip(templates(step), templates(russian.steps[name]), strict=True):
            assert re.findall(r"{%.*?%}", one) == re.findall(r"{%.*?%}", other)
            names = [meta.find_undeclared_variables(environment("en").parse(text)) for text in (one, other)]
            assert names[0] == names[1]
    assert all(words for _key, words in TERM.findall(source(lesson, "ru"))), "a Russian term needs its own words"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_terms_are_defined_once_and_before_they_are_used(language):
    defined = set()
    for lesson in LESSONS:
        for part in re.split(r"^## ", source(lesson, language), flags=re.MULTILINE):
            new = set(re.findall(r"^### term ([^\s:]+)", part, flags=re.MULTILINE))
            assert not new & defined, lesson
            defined |= new
            assert {key for key, _words in TERM.findall(part)} <= defined, (lesson, part[:30])


def test_a_symbol_is_defined_once():
    formulas = [symbol.formula for lesson in LESSONS for symbol in script_of(lesson, "en").symbols]
    assert len(set(formulas)) == len(formulas)


@pytest.mark.parametrize("lesson", LESSONS)
def test_its_links_open_what_they_name(lesson):
    for page, query in LINK.findall(source(lesson, "en")):
        assert not Visit(page or "explorer", dict(parse_qsl(query))).warnings()


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_notes_move_a_control_only_to_show_the_same_answer(lesson):
    def verdicts(visit):
        prediction = visit.sheet().guide.prediction
        return prediction and [guess.right for guess in prediction.guesses]

    for link in (link for link in printed_links(lesson) if len(link) > 1):
        printed, opening = Visit(lesson, link), Visit(lesson, {"step": link["step"]})
        assert not printed.warnings()
        assert printed.state != opening.state
        assert verdicts(printed) == verdicts(opening)


def settings(visit):
    """The texts that each control can take."""
    controls = [control for control in visit.form.controls if control.place != "inline"]
    values = {control.key: [option.text for option in control.options] for control in controls if control.options}
    return values | {control.key: ["0", "1"] for control in controls if control.type == "switch"}


@pytest.mark.parametrize(("key", "text"), [("model", "unequal"), ("seed", "3")])
def test_a_link_cannot_change_what_a_steps_words_take_for_granted(app, key, text):
    page = app("kernels", step="reach", **{key: text})
    assert key in page.warnings[0]
    assert page.link == app("kernels", step="reach").link


def scenes(visit, rng):
    """The step as it opens, each control at its ends, and some random settings of them all."""
    values = settings(visit)
    yield visit
    for key, texts in values.items():
        yield from (visit.after(key, text) for text in (texts[0], texts[-1]))
    for _ in range(RANDOM_SCENES):
        changed = visit.after("seed", str(rng.randrange(1000)))
        for key, texts in values.items():
            changed = changed.after(key, rng.choice(settings(changed).get(key, texts)))  # stops can depend on a menu
        yield changed


@pytest.mark.parametrize(("lesson", "step"), [(name, step) for name in LESSONS for step in script_of(name, "en").steps])
def test_every_step_has_words_for_every_setting(lesson, step):
    first = Visit(lesson, {"step": step})
    assert first.state.step == step
    opening = first.sheet()
    assert not opening.warnings
    distinct = {visit.state: visit for visit in scenes(first, random.Random(step))}
    for sheet in sheets(list(distinct.values())):
        guide = sheet.guide
        words = re.sub(r"\$\$.*?\$\$", "", guide.text.source, flags=re.DOTALL)
        assert 0 < len(re.sub(r"\$.*?\$", "x", words).split()) <= MOST_WORDS
        assert not re.search(r"\bnan\b|\binf\b|\de[+-]\d\d|{{|{%|\$|\\[a-z]", html(guide.text.source)), sheet.address
        assert not guide.prediction or sum(guess.right for guess in guide.prediction.guesses) == 1
    assert not opening.guide.task or not opening.guide.task.solved
