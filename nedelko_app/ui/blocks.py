"""The parts of a screen that are not plots: words, tables, links, files, and controls set among them."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from nedelko_core.formats.links import Link

Content = bytes | str


@dataclass(frozen=True)
class Block:
    """A quiz shows only the blocks that are `given`."""

    given: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Markdown:
    """Our own words, with formulas, links and terms. A visitor's text must never go into it."""

    source: str


@dataclass(frozen=True)
class Prose(Block):
    text: Markdown


def prose(source: str, given: bool = False) -> Prose:
    return Prose(Markdown(source), given=given)


@dataclass(frozen=True)
class Text(Block):
    """Plain text, which is safe for a visitor's names."""

    text: str
    look: Literal["plain", "heading", "caption"] = "plain"


@dataclass(frozen=True)
class Notice(Block):
    text: str
    level: Literal["info", "success", "warning", "error"] = "info"


@dataclass(frozen=True)
class Code(Block):
    """Text with a button that copies it."""

    text: str


@dataclass(frozen=True)
class Picture(Block):
    source: str  # a data: address
    description: str


@dataclass(frozen=True)
class Progress(Block):
    share: float
    text: str


@dataclass(frozen=True)
class Field(Block):
    """The place of a control that the form made with `place="inline"`."""

    key: str
    labelled: bool = True


@dataclass(frozen=True)
class PageLink(Block):
    """A way to another page, or to another state of this one. It takes the language and the quiz along."""

    page: str
    label: str
    link: Link = field(default_factory=dict)
    primary: bool = False


@dataclass(frozen=True)
class Tile(PageLink):
    """A way to a page, with a picture and a line about it."""

    text: str = ""
    picture: str = ""  # a data: address


@dataclass(frozen=True, kw_only=True)
class Resume(PageLink):
    """The way to the course's beginning. Once a student has begun, the player adds Continue, and a way to forget it."""

    continue_label: str
    clear_label: str
    clear_question: str
    titles: Mapping[str, str]  # of the lessons


@dataclass(frozen=True)
class Download(Block):
    """A file that is made only when it is asked for. `id` must be unique on its screen.

    With no label it has no button. If making it takes long, `_make` is a generator like `work`.
    """

    id: str
    label: str
    filename: str
    media_type: str
    _make: Callable[..., Content | Generator[float, None, Content]]  # the underscore keeps it from the browser
    worded: bool = field(default=False, kw_only=True)  # whether it holds messages, so that `_make` takes the language

    def work(self, language: str = "en") -> Generator[float, None, bytes]:
        """Yields the share that is done, and returns the content."""
        made = self._make(language) if self.worded else self._make()
        content = (yield from made) if isinstance(made, Generator) else made
        return content.encode() if isinstance(content, str) else content


@dataclass(frozen=True)
class Painting(Download):
    """A picture that the browser paints. What is made here is only its scene: see player/pictures.py."""

    frames_key: str = ""  # for an animation: the upload that takes its frames, and the download that joins them


@dataclass(frozen=True)
class Script(Block):
    """Python for the Export menu, which is written only when that is open."""

    title: str
    _write: Callable[[], str]

    def folded(self) -> "Group":
        return Group([Code(self._write())], "fold", self.title, given=self.given)


@dataclass(frozen=True)
class Cell:
    text: str
    details: Sequence[str] = ()  # in small print
    look: Literal["plain", "strong", "faint", "alert"] = "plain"


@dataclass(frozen=True)
class Table(Block):
    header: Sequence[str | Cell | Field]
    rows: Sequence[Sequence[str | Cell | Field]]
    compact: bool = False  # on a phone, put each row's first cell above the rest rather than scroll sideways


@dataclass(frozen=True)
class Group(Block):
    """Blocks side by side, in columns, as a text and its picture, as a problem, in a box, or folded under a title."""

    blocks: Sequence[Block]
    look: Literal["row", "columns", "illustrated", "path", "problem", "box", "fold"] = "row"
    title: str = ""


def flattened(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, and all that their groups hold."""
    found: list[Block] = []
    for block in blocks:
        found.append(block)
        if isinstance(block, Group):
            found += flattened(block.blocks)
    return found
