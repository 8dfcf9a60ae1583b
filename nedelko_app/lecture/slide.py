"""One slide's Markdown, taken apart into its words, its scene and its vote. It is data, and never a template."""

import re
import textwrap
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from nedelko_core.formats.links import Link, query, without
from nedelko_core.words import _, reason

from ..export.addresses import page_and_link, unknown_sliders
from ..ui import markup
from ..ui.guide import GUESS_KEYS
from ..visits.visit import Visit

PAGE_NAME = "lecture"
LETTERS = "abcdefgh"  # of a vote's options
SLIDER_KEY = "slider"  # in a scene's link: the sliders to show, parted by commas
# What an address bar may have held when it was copied, which is no part of the scene.
PASSING_KEYS = ("lang", "present", "room", "bare", "revealed", *GUESS_KEYS)
SCENE_LABELS = ("scene", "сцена")
OWN_HOSTS = re.compile(r"localhost|127\.0\.0\.1|.*\.streamlit\.app")
LONGEST_QUOTED = 60
MOST_PROBLEMS = 10  # that a screen lists

CODE_BLOCK = re.compile(markup.FENCED_CODE, re.MULTILINE)
CODE = re.compile(markup.CODE, re.MULTILINE)
LINK = re.compile(
    r"(?P<picture>!?)\[(?P<label>[^\[\]\n]*)\]\( *+<?(?P<address>[^()<>\s]*+)>? *+(?:\"[^\"\n]*+\" *+)?\)"
    r"|^[ \t]*<?(?P<bare>(?:https?://|/)[^\s<>]*)>?[ \t]*$",
    re.MULTILINE,
)
# A Russian keyboard ticks with its own х. The indented lines after an option say why it is right or wrong.
OPTION = re.compile(
    r"^ {0,3}[-*+][^\S\n]+\[([^\S\n]?|[xXхХ])\][^\S\n]*(?!\()(.*)((?:\n[^\S\n]+(?![-*+]\s+\[)\S.*)*)", re.MULTILINE
)


class Problem(NamedTuple):
    line: int
    text: str

    @property
    def message(self) -> str:
        return _("Line {line}: {problem}", line=self.line, problem=self.text)


@dataclass(frozen=True)
class Scene:
    page: str
    link: Link
    sliders: Sequence[str]  # those that the link names

    @property
    def mark(self) -> str:
        """It tells this scene from the one that an old address had on the same slide."""
        return f"{zlib.crc32(f'{self.page}?{query(self.link)}'.encode()):08x}"[:4]


class Option(NamedTuple):
    label: str
    is_right: bool
    reason: str


@dataclass(frozen=True)
class Slide:
    words: str
    scene: Scene | None
    question: str  # if the vote has one besides the heading
    options: Sequence[Option]
    problems: Sequence[Problem]


def without_code(text: str) -> str:
    """Every other character stays in its place, but a block of code holds no heading or option."""
    return CODE_BLOCK.sub(_blanked, text)


def _blanked(code: re.Match[str]) -> str:
    return re.sub(r".", "`", code[0])


def slide_of(text: str, line: int) -> Slide:
    """`text` begins with the heading, on this line of the file."""
    heading, _break, body = text.partition("\n")
    problems = words_problems(heading, line)[1]
    scene, body, scene_problems = _take_scene(body, line + 1)
    body, other_problems = words_problems(body, line + 1)
    problems += scene_problems + other_problems

    found = list(OPTION.finditer(without_code(body)))
    if len(found) == 1 or len(found) > len(LETTERS):
        problem = _("A vote must have from 2 to {most} options.", most=len(LETTERS))
        problems.append(Problem(_line_of(found[0], line + 1), problem))
    if not 1 < len(found) <= len(LETTERS):
        return Slide(body.strip(), scene, "", (), problems)
    options = [Option(one[2].strip(), bool(one[1].strip()), textwrap.dedent(one[3]).strip()) for one in found]
    before, after = body[: found[0].start()], OPTION.sub("", body[found[0].start() :])
    *earlier, last = re.split(r"\n\s*\n", before.strip())
    is_question = last.rstrip("*_ ").endswith(("?", "…", ":"))
    words = "\n\n".join([*earlier, after] if is_question else [before, after])
    return Slide(words.strip(), scene, last if is_question else "", options, problems)


def words_problems(words: str, line: int) -> tuple[str, list[Problem]]:
    """The words, in which a link that leads nowhere has become plain text, and what is wrong with them."""
    problems = []
    for tex in markup.bad_formulas(words):
        problem = _("The formula {formula} cannot be read.", formula=f"${tex[:LONGEST_QUOTED]}$")
        problems.append(Problem(line + words.count("\n", 0, max(words.find(tex.partition("\n")[0]), 0)), problem))
    for link in reversed(_links(words)):
        try:
            if link["picture"]:
                raise ValueError(_("A lecture holds no pictures but its scenes."))
            if (link["address"] or "").startswith("/"):
                page_and_link(link["address"])
        except ValueError as error:
            problems.append(Problem(_line_of(link, line), reason(error)))
            words = words[: link.start()] + words[slice(*link.span("label"))] + words[link.end() :]
    return words, problems


def _links(text: str) -> list[re.Match[str]]:
    """Those outside code. Take a label from the text itself, by its span."""
    return list(LINK.finditer(CODE.sub(_blanked, text)))


def _line_of(match: re.Match[str], first_line: int) -> int:
    return first_line + match.string.count("\n", 0, match.start())


def _take_scene(body: str, line: int) -> tuple[Scene | None, str, list[Problem]]:
    """The scene, and the body without its link. A link within a sentence leaves its words there."""
    link = next(filter(_leads_to_the_app, _links(body)), None)
    if not link:
        return None, body, []
    before, after = body[: link.start()], body[link.end() :]
    is_alone = not (before.rpartition("\n")[2] + after.partition("\n")[0]).strip()
    body = before + ("" if is_alone else body[slice(*link.span("label"))]) + after
    try:
        scene, warnings = _scene_at(link["bare"] or link["address"])
    except ValueError as error:
        scene, warnings = None, [reason(error)]
    return scene, body, [Problem(_line_of(link, line), warning) for warning in warnings]


def _leads_to_the_app(link: re.Match[str]) -> bool:
    """Any site may have a page /svm, so a whole address must show that it is ours."""
    address = link["bare"] or link["address"]
    if link["picture"] or address.startswith("//"):
        return False
    if address.startswith(("/", "?")) or (link["label"] or "").strip().lower() in SCENE_LABELS:
        return True
    try:
        return bool(
            OWN_HOSTS.fullmatch(urlsplit(address).hostname or "") or (link["bare"] and page_and_link(address)[1])
        )
    except ValueError:
        return False


def _scene_at(address: str) -> tuple[Scene, list[str]]:
    """With what is wrong in its link. Those keys take their defaults."""
    name, link = page_and_link(address)
    if name == PAGE_NAME:
        raise ValueError(_("A lecture cannot be a scene of a lecture."))
    named = [key for key in link.pop(SLIDER_KEY, "").split(",") if key]
    if link.get("step") == "practice":
        link.setdefault("problem", "0")  # or it would be drawn at random
    visit = Visit(name, without(link, PASSING_KEYS))
    unknown = unknown_sliders(visit, [key for key in named if key != "none"])
    sliders = [key for key in dict.fromkeys(named) if key not in unknown]
    return Scene(name, visit.public_link, sliders), [*visit.warnings(), *unknown.values()]
