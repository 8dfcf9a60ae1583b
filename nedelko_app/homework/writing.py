"""A task's question and solution as HTML, in one language. Handouts, Moodle and the pages all show these."""

from base64 import b64encode
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from nedelko_core.words import Numeral, _, composed, counted, joined, translate

from ..ui import markup
from . import tex
from .assignment import Homework, Problem, Variant
from .bank import FORMAT
from .task import SPARE_DECIMALS, Task

WORDS = {
    "student": _("Student"),
    "answer": _("Answer"),
    "data": _("Data:"),
    "question_figure": _("The points of the table, on a grid"),
    "solution_figure": _("The solution's figure"),
}


def question_text(task: Task) -> str:
    """The question, with the precision that it is marked to."""
    precision = counted(
        "Give the answer to {count} decimal place.", "Give the answer to {count} decimal places.", task.decimals
    )
    if task.way == "hand":
        precision = joined([precision, _("Keep four decimals in the steps.")])
    return composed("{question}\n\n*{precision}*", question=task.question(), precision=precision)


def answer_line(task: Task) -> str:
    answer = tex.plain(task.answer, task.decimals + SPARE_DECIMALS)
    return _("Answer: {answer} ± {tolerance}", answer=answer, tolerance=Numeral(task.tolerance_text))


def handout_title(variant: Variant, solved: bool = False) -> str:
    if solved:
        return _("Solutions to variant {number}", number=variant.number)
    return _("Homework, variant {number}", number=variant.number)


def heading(problem: Problem) -> str:
    return composed("{number}. {title}", number=problem.number, title=problem.task.title)


def stamp(homework: Homework) -> str:
    return _("Nedelko homework {code}, format {format}", code=homework.code, format=FORMAT)


def link_words(homework: Homework) -> str:
    if homework.is_local:
        return _("Start Nedelko on your own computer, and open this link:")
    return _("Open this link:")


def fill(template: str, homework: Homework, **values: Any) -> str:
    """One of the files in templates/, where `say` translates a message, and `prose` sets one written in Markdown."""

    def say(message: str) -> str:
        return translate(message, homework.language)

    def prose(message: str) -> Markup:
        return Markup(markup.html(say(message)))

    return _templates().get_template(template).render({"homework": homework, "say": say, "prose": prose} | values)


def qr_code(link: str) -> Markup:
    """It saves typing the link."""
    import segno

    code = segno.make_qr(link, error="l", mask=0)  # trying all eight masks would take most of the time
    return Markup(code.svg_inline(border=4, light="#fff", omitsize=True, svgclass="qr", lineclass=None))


def base64_text(text: str) -> str:
    return b64encode(text.encode()).decode()


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader(__package__)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["base64"] = base64_text
    functions = question_text, answer_line, heading, stamp, link_words, qr_code
    environment.globals.update({function.__name__: function for function in functions}, words=WORDS)
    return environment
