"""Printable sheets and worked solutions: HTML files that need no script and make no request."""

from collections.abc import Iterable
from functools import cache
from importlib import resources

from markupsafe import Markup

from ..version import __version__
from ..words import _
from .assignment import Homework, Variant
from .writing import fill, stamp


def sheet(homework: Homework, variant: Variant, solved: bool = False) -> str:
    """One student's part of a document."""
    if solved:
        title = _("Solutions to variant {number}", number=variant.number)
    else:
        title = _("Homework, variant {number}", number=variant.number)
    return fill(
        "sheet.html", homework, variant=variant, solved=solved, title=title, stamp=stamp(homework), qr_code=qr_code
    )


def document(homework: Homework, title: str, sheets: Iterable[str]) -> bytes:
    """Each sheet starts a new page when printed."""
    style, body = Markup(sheet_style()), Markup("".join(sheets))
    return fill("document.html", homework, title=title, style=style, body=body, version=__version__).encode()


@cache
def sheet_style() -> str:
    return resources.files(__package__).joinpath("templates", "sheet.css").read_text(encoding="utf-8")


def qr_code(link: str) -> Markup:
    """A long link cannot be typed from paper."""
    import segno

    code = segno.make_qr(link, error="l", mask=0)  # trying all eight masks would take most of the time
    return Markup(code.svg_inline(border=4, light="#fff", omitsize=True, svgclass="qr", lineclass=None))
