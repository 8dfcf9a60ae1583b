"""Moodle XML: a category for each task, holding its variants as numerical questions.

Moodle's editor strips MathML and inline SVG, so formulas are TeX and figures are attached files. Its importer drops
a space between two tags or entities, unless the text is CDATA.
"""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from nedelko_core.pacing import checkpoint
from nedelko_core.words import _, translate

from ..ui.markup import with_tight_commas
from .assignment import Homework, Problem, Variant
from .writing import fill

TABLE = '<table class="table table-sm table-bordered w-auto">'  # Moodle's own styles, since it has none of ours
# With an English interface Moodle takes only a point, and with a Russian one either.
DECIMAL_POINT = _("Type a decimal point, not a comma, as in -0.25.")


def moodle_xml(homework: Homework, variants: Sequence[Variant]) -> bytes:
    categories = zip(*(variant.problems for variant in variants), strict=True)
    return fill("moodle.xml", homework, categories=categories, parts_of=_parts_of).encode()


def _parts_of(homework: Homework, problem: Problem) -> list[dict[str, Any]]:
    """The question's text and its feedback, each with the files that it refers to."""
    checkpoint()
    task = problem.task

    def prose(message: str) -> Markup:
        return Markup(_parser().render(translate(message, homework.language)).replace("<table>", TABLE))

    def part(tag: str, solved: bool) -> dict[str, Any]:
        figure = task.solution_figure() if solved else task.question_figure()
        files = {"figure.svg": figure.svg(homework.language)} if figure else {}
        if not solved and task.data():
            files[problem.data_file] = task.data()
        values = {"problem": problem, "solved": solved, "figure": figure, "decimal_point": DECIMAL_POINT}
        html = fill("moodle.html", homework, prose=prose, **values)  # any > in its text is escaped, so cannot end CDATA
        return {"tag": tag, "html": Markup(html), "files": files}

    return [part("questiontext", solved=False), part("generalfeedback", solved=True)]


def _formula(tex: str) -> str:
    return r"\(" + escape(with_tight_commas(tex.strip()).replace("°", r"^\circ"), quote=False) + r"\)"


def _displayed(tex: str) -> str:
    """In pieces, between which a narrow screen can break it."""
    pieces = (_formula(rf"\displaystyle {piece.strip()}") for piece in tex.split(r"\qquad"))
    return f"<p>{' &emsp; '.join(pieces)}</p>\n"


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin, allow_labels=False)
    parser.add_render_rule("math_inline", lambda _self, tokens, index, *_rest: _formula(tokens[index].content))
    parser.add_render_rule("math_block", lambda _self, tokens, index, *_rest: _displayed(tokens[index].content))
    return parser
