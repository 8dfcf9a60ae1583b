"""Markdown with $TeX$ as HTML with MathML, which browsers draw with no script, font or request.

The Markdown may be a lecturer's. Nothing in it becomes a script, a style or a request.
"""

import re
from functools import cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from cachetools.func import lru_cache
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

# [[risk]] or [[risk|the risks]]: a term that explains itself, and the words that stand for it.
TERM = re.compile(r"\[\[([a-z0-9-]+)(?:\|([^\]]+))?\]\]")
# A line must not break between a formula and the comma or full stop after it.
STOP_AFTER_FORMULA = re.compile(r'(<span class="math inline">(?:(?!</span>).)*</span>[.,;:?)]+)')
# The converter makes every sign an operator, which browsers pad on both sides. TeX does not pad these.
TIGHT = r'<mo lspace="0" rspace="0"'
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
SPACING = [
    (re.compile(r"(?<=<mrow>)<mo(?=>&#x0002C;</mo></mrow>)"), TIGHT),  # {,}
    (re.compile(r"<mo(?=[^>]*>&#x0(221E|002F|2016|007C);)"), TIGHT),  # ∞ / ‖ |
    (re.compile(r"(>&#x0(?:003[CDE]|226[45]|2248|002[8C]);</mo>)<mo(?=>&#x0(2212|002B);)"), rf"\1{TIGHT}"),  # y = −1
    (re.compile(r"(</m(?:i|n|sub|sup)>)<mi>(&#x000B1;)</mi>(?=<m)"), r"\1<mo>\2</mo>"),  # but it leaves a ± b unpadded
    (re.compile(r"(<mi>ln</mi>)(?=<m[ins])"), r'\1<mspace width="0.17em"/>'),
]
RAISED = re.compile(r"<m(frac|sqrt|root|sup|subsup|table|over|under)")  # without its layout, 10³ would read 103
FENCED_CODE = r"^(?P<fence>```|~~~)(?s:.*?)^(?P=fence).*$"
CODE = rf"{FENCED_CODE}|`[^`\n]*`"
PARAGRAPH = re.compile(rf"(?:{FENCED_CODE}\n?|^.*\S.*\n?)+", re.MULTILINE)  # a blank line within code ends none
MACRO = re.compile(r"\\(def|(re)?new(command|environment)|DeclareMathOperator)\b")  # one can double itself without end
LONGEST_FORMULA = 2000  # characters
UNSAFE_ATTRIBUTES = ("href", "src", "style", "class", "id")


def html(markdown: str) -> str:
    """Raw HTML in the text stays text. A formula between $$ may wrap at each `\\qquad`."""
    return "".join(_paragraph(paragraph[0]) for paragraph in PARAGRAPH.finditer(markdown))


def plain(markdown: str) -> str:
    """One line as plain text. A formula keeps only its signs, or stays as typed if they would then mean another."""
    parser = _parser()
    (line,) = parser.parseInline(markdown)
    for token in line.children or ():
        if token.type.startswith("math") and RAISED.search(_mathml(token.content)):
            token.type = "text"
    return unescape(re.sub(r"<[^>]*>", "", parser.renderer.render([line], parser.options, {})))


def bad_formulas(markdown: str) -> list[str]:
    """Those that `html` cannot draw, and shows as they were typed."""
    blocks = [token for paragraph in PARAGRAPH.finditer(markdown) for token in _parser().parse(paragraph[0].strip())]
    tokens = [token for block in blocks for token in (block, *(block.children or ()))]
    formulas = [token.content.strip() for token in tokens if token.type.startswith("math")]
    return [tex for tex in formulas if not _mathml(tex)]


def with_tight_commas(tex: str) -> str:
    """TeX takes the comma of 0,5 for a list's, and puts a space after it, unless it stands in braces."""
    return DECIMAL_COMMA.sub("{,}", tex)


# While a slider moves, most paragraphs stay as they were.
@lru_cache(maxsize=2048)
def _paragraph(markdown: str) -> str:
    return STOP_AFTER_FORMULA.sub(r'<span class="nk-formula">\1</span>', _parser().render(markdown.strip()))


@lru_cache(maxsize=2048)
def _mathml(tex: str) -> str:
    """Empty if the formula is bad."""
    braces = re.sub(r"\\.", "", tex)
    if len(tex) > LONGEST_FORMULA or MACRO.search(tex) or braces.count("{") != braces.count("}"):
        return ""
    try:
        math = convert_to_element(with_tight_commas(tex))
        for element in math.iter():
            if element.tag != "mtext" and re.match(r"\\\w", element.text or ""):  # an unknown command
                return ""
            for name in ("xmlns", *UNSAFE_ATTRIBUTES):
                element.attrib.pop(name, None)
        # The converter's own output would unescape all of the text, and not only its numbered characters.
        mathml = tostring(math, encoding="unicode").replace("&amp;#x", "&#x")
    except Exception:  # it has an unrelated class for each mistake, and lets Python's own through
        return ""
    for pattern, replacement in SPACING:
        mathml = pattern.sub(replacement, mathml)
    return mathml


def _formula(tex: str, options: dict[str, Any]) -> str:
    whole = _mathml(tex.strip())
    if not whole:
        return f"<code>{escape(tex)}</code>"
    if not options["display_mode"]:
        return whole
    pieces = [_mathml(piece.strip()) for piece in tex.split(r"\qquad")]
    return ("".join(pieces) if all(pieces) else whole).replace("<math ", '<math displaystyle="true" ')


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
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "image", "lheading"])
    parser.use(dollarmath_plugin, renderer=_formula, allow_labels=False, allow_digits=False, double_inline=True)
    parser.inline.ruler.before("link", "term", _term)
    return parser
