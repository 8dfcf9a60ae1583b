"""The dialog that packs lessons for a learning platform."""

from dataclasses import dataclass

from nedelko_core.formats.links import Several
from nedelko_core.words import _

from ..course.contents import COURSE, numbered_titles
from ..ui.blocks import Block, Download, Field, Group, Text
from ..ui.screen import Screen
from ..visits.visit import Visit
from .work import Work

WHAT_IT_IS = _(
    "Add the file to Moodle, Canvas or Blackboard as a SCORM package. It then records how far each student is, and the "
    "share of the lessons' tasks that they have solved."
)


@dataclass(frozen=True)
class Packaging:
    lessons: tuple[str, ...]

    @classmethod
    def read(cls, visit: Visit, is_open: bool) -> "Packaging":
        (_title, first_part), *_others = COURSE
        kind = Several(_("Lessons"), "", numbered_titles(visit.language))
        return cls(visit.form.control("scorm_lessons", kind, first_part, private=True, place="inline", show=is_open))

    def blocks(self, visit: Visit, screen: Screen) -> list[Block]:
        def package() -> Work[bytes]:
            from .scorm import package_of

            return package_of(self.lessons, visit.language)

        button = Download("scorm", _("Make the package"), "nedelko-scorm.zip", "application/zip", package)
        time = Text(_("It takes a few seconds for each lesson."), "caption")
        return [Text(WHAT_IT_IS), Field("scorm_lessons"), Group([button, time])]
