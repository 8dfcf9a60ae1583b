"""A grid's sheets, made beforehand, for web/offline.js to look up. Counts decide what it holds, and no clock does."""

import base64
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nedelko_core.formats.links import Link
from nedelko_core.pacing import checkpoint
from nedelko_core.words import _

from ..player.wire import encode
from ..ui.blocks import Notice
from ..ui.controls import Button
from ..ui.screen import Screen
from ..visits.visit import Sheet, Visit
from . import grid
from .finishing import Finisher
from .grid import Cell
from .named_stops import asking_words
from .standalone import Surroundings, standalone
from .work import Work, part

REEL = 64  # sheets that are packed and unpacked together
PACKING = 6  # zlib's level. The tightest takes four times as long, to save a few percent
SPARE = 0.9  # of the room, which a second try aims at
RENDERING = 0.7  # about its share of a reel's work


@dataclass(frozen=True)
class Budget:
    sheets: int
    size: int  # bytes, in each language
    spares_long_work: bool = True  # whether a slider whose every stop needs some keeps only a few


@dataclass(frozen=True)
class Recording:
    texts: Mapping[str, str]  # in base 64, by language
    cells: Sequence[Cell]
    can_be_solved: bool  # whether it has a task, and a cell that solves it

    @property
    def size(self) -> int:
        return max(map(len, self.texts.values()))


class _NoRoom(Exception):
    def __init__(self, sheets_that_fit: int) -> None:
        self.sheets_that_fit = sheets_that_fit


@dataclass(frozen=True)
class Recorder:
    """It records the controls with these `keys`, or else all."""

    start: Visit
    budget: Budget
    finisher: Finisher = field(default_factory=Finisher)
    keys: Collection[str] | None = None
    languages: Sequence[str] = ()  # by default, the visit's own
    around: Surroundings = field(default_factory=Surroundings)
    notices: Sequence[Notice] = ()  # for every sheet

    def record(self) -> Work[Recording]:
        guide = self.start.sheet().guide if self.start.page.guide else None
        words = asking_words(guide) if guide else ""
        sides = [self.start, self.start.after("reveal", "pressed")] if self.start.form.concealed else [self.start]
        costly = (yield from part(self._costly_sliders(), 0, 0, 1)) if self.budget.spares_long_work else []
        most = self.budget.sheets
        too_many = 0  # how many cells the last try had
        while True:
            cells = [cell for side in sides for cell in grid.cells(side, self.keys, most // len(sides), words, costly)]
            if most == 0 and len(cells) == too_many:  # the smallest grid of all did not fit
                raise self._refusal()
            try:
                return (yield from self._recorded(cells))
            except _NoRoom as full:
                too_many = len(cells)
                # A grid that is larger than was asked for has next to no stops left to spare.
                most = 0 if too_many > most else min(int(SPARE * full.sheets_that_fit), too_many - 1)

    def _costly_sliders(self) -> Work[list[str]]:
        """Those that lead to long work even when all that the start needs is done."""
        start = self.start.after("reveal", "pressed")
        if not start.page.refine:
            return []
        yield from self.finisher.screens([start])
        found = []
        for slider in grid.recordable(start, self.keys):
            ends = [start.at(cell.link) for cell in grid.cells(start, [slider.key], 1) if cell.link != start.form.link]
            if slider.type not in grid.CHOICES and any(map(self.finisher.lacks_work, ends)):
                found.append(slider.key)
        return found

    def _refusal(self) -> ValueError:
        problem = _(
            "This would take more than {size:.1f} MB, even with few stops. Choose fewer sliders or a smaller sample.",
            size=self.budget.size / 1e6,
        )
        return ValueError(problem)

    def _recorded(self, cells: Sequence[Cell]) -> Work[Recording]:
        presses = _presses(self.start, cells)
        buttons = {key for pressed in presses for key in pressed}
        starts = {language: _in_language(self.start, language) for language in self.languages or [self.start.language]}
        reels: dict[str, list[bytes]] = {language: [] for language in starts}
        verdicts: set[bool | None] = set()
        for first in range(0, len(cells), REEL):
            batch = cells[first : first + REEL]
            rendered: dict[Any, Screen] = {}  # by state, which for most pages is the same in every language
            for language, packed in reels.items():
                visits = [starts[language].at(cell.link) for cell in batch]
                if missing := [visit for visit in visits if visit.state not in rendered]:
                    screens = yield from part(self.finisher.screens(missing), first, RENDERING * len(batch), len(cells))
                    rendered |= zip([visit.state for visit in missing], screens, strict=True)
                sheets = [
                    self._sheet(visit, rendered[visit.state], cell, {key: key in pressed for key in buttons})
                    for cell, visit, pressed in zip(batch, visits, presses[first:], strict=False)
                ]
                verdicts |= {sheet.guide.task.solved for sheet in sheets if sheet.guide and sheet.guide.task}
                packed.append(encode({"sheets": sheets}, language, PACKING))
                self._check_room(sum(map(len, packed)) * 4 / 3, first + len(batch))
            yield (first + len(batch)) / len(cells)
        index = {
            "start": grid.settings_of(self.start, {key for cell in cells for key in cell.options}),
            "defaults": {key: text for cell in cells for key, text in cell.defaults.items()},
            "cells": [cell.settings for cell in cells],
            "presses": presses,
            "reel_length": REEL,
            "is_stuck": verdicts - {None} == {False},  # it has a task, and no cell solves it
        }
        texts = {language: as_text(index | {"reels": packed}, language) for language, packed in reels.items()}
        recording = Recording(texts, cells, can_be_solved=True in verdicts)
        self._check_room(recording.size, len(cells))
        return recording

    def _sheet(self, visit: Visit, screen: Screen, cell: Cell, buttons: Mapping[str, bool]) -> Sheet:
        checkpoint()
        if self.notices:
            screen = replace(screen, notices=[*screen.notices, *self.notices])
        return standalone(visit, screen, cell, buttons, self.around)

    def _check_room(self, size: float, sheets: int) -> None:
        if size > self.budget.size:
            raise _NoRoom(int(sheets * self.budget.size / size))


def as_text(message: Mapping[str, Any], language: str) -> str:
    """In base 64, which can stand anywhere in a page, whatever the message holds."""
    return base64.b64encode(encode(message, language, PACKING)).decode()


def _in_language(visit: Visit, language: str) -> Visit:
    if language == visit.language:
        return visit
    return Visit(visit.name, visit.form.link, replace(visit.visitor, language=language), visit.form.files)


def _presses(start: Visit, cells: Sequence[Cell]) -> list[dict[str, Link]]:
    """For each cell, the settings that each of its buttons leads to, if those are another cell's."""
    if not any(control.type == "button" for control in start.form.controls):
        return [{} for _cell in cells]
    recorded = {grid.identity(cell.link) for cell in cells}
    found = []
    for cell in cells:
        checkpoint()
        visit = start.at(cell.link)
        presses = {}
        for control in visit.form.controls:
            if isinstance(control.widget, Button) and control.widget.enabled:
                after = visit.after(control.key, "pressed")
                leads_on = grid.identity(after.form.link) in recorded and after.form.link != cell.link
                if leads_on or control.key == "reveal":
                    presses[control.key] = grid.settings_of(after, cell.options)
        found.append(presses)
    return found
