"""Markdown with $TeX$ as HTML with MathML, which browsers draw with no script, font or request."""

import re
from functools import cache
from html import escape
from typing import Any

from cachetools.func import lru_cache
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

# [[risk]] or [[risk|the risks]]: a term that explains itself, and the words that stand for it.
TERM = re.compile(r"\[\[([a-z0-9-]+)(?:\|([^\]]+))?\]\]")
# A line must not break between a formula and the comma or full stop after it.
STOP_AFTER_FORMULA = re.compile(r'(<span class="math inline">(?:(?!</span>).)*</span>[.,;:?)]+)')


def html(markdown: str) -> str:
    """Raw HTML in the text stays text. A formula between $$ may wrap at each `\\qquad`."""
    return "".join(_paragraph(paragraph) for paragraph in re.split(r"\n\s*\n", markdown))


# While a slider moves, most paragraphs stay as they were.
@lru_cache(maxsize=2048)
def _paragraph(markdown: str) -> str:
    return STOP_AFTER_FORMULA.sub(r'<span class="nk-formula">\1</span>', _parser().render(markdown.strip()))


@lru_cache(maxsize=2048)
def _mathml(tex: str) -> str:
    return convert(tex).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")


def _formula(tex: str, options: dict[str, Any]) -> str:
    if not options["display_mode"]:
        return _mathml(tex)
    pieces = (_mathml(piece.strip()) for piece in tex.split(r"\qquad"))
    return "".join(pieces).replace("<math ", '<math displaystyle="true" ')


def _term(state: StateInline, silent: bool) -> bool:
    match = TERM.match(state.src, state.pos)
    if not match:
        return False
    if not silent:
        key, words = match.groups()
        token = state.push("html_inline", "", 0)
        token.content = f'<dfn tabindex="0" data-term="{key}">{escape(words or key.replace("-", " "))}</dfn>'
    state.pos = match.end()
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "image"])
    parser.use(dollarmath_plugin, renderer=_formula, allow_labels=False, double_inline=True)
    parser.inline.ruler.before("link", "term", _term)
    return parser
