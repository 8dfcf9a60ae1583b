"""Steps on paper, each with its picture: a lesson's notes, and a lecture's handout."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from nedelko_core.words import _, translate

from ..course.script import script_of
from ..course.steps import printed_links
from ..player.phrases import PHRASES
from ..ui import markup
from ..ui.blocks import Markdown
from ..visits.visit import Visit
from . import documents
from .finishing import Finisher
from .pictures import Still, picture
from .standalone import relinked
from .work import Work, part

ANSWER = _("Answer:")


def notes(lesson: str, language: str, finisher: Finisher) -> Work[str]:
    """A whole page, with the answers."""
    script = script_of(lesson, language)
    visits = [Visit(lesson, {**link, "lang": language}) for link in printed_links(lesson)]
    body = yield from handout(script.title, script.opening, visits, finisher, with_answers=True)
    return documents.filled("notes.html", language, script.title, handout=body)


def handout(title: str, lead: str, visits: Sequence[Visit], finisher: Finisher, with_answers: bool) -> Work[str]:
    """HTML for a page's body."""
    language = visits[0].language
    steps: list[dict[str, Any]] = []
    for visit in visits:
        (screen,) = yield from part(finisher.screens([visit]), len(steps), 1, len(visits))
        sheet = visit.sheet(screen)
        still = replace(Still.of(visit, sheet), title="")
        address = _data_address(picture(still, "slide", language)) if sheet.screen.plots else ""
        steps.append({"guide": sheet.guide, "screen": sheet.screen, "picture": address})

    def prose(text: Markdown) -> Markup:
        """A link into the app leads nowhere from paper."""
        return Markup(markup.html(relinked(translate(text.source, language), lambda words, address: words)))

    values: dict[str, Any] = {"lead": lead, "steps": steps, "with_answers": with_answers, "prose": prose}
    values |= {"say": lambda message: translate(message, language), "phrases": PHRASES | {"answer": ANSWER}}
    return documents.filled("handout.html", language, title, **values)


def _data_address(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
