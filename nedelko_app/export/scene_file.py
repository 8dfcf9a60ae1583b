"""One scene and its sliders, as a page that needs no other file."""

from collections.abc import Sequence
from typing import NamedTuple

from nedelko_core.words import _, joined

from ..ui.screen import Screen
from ..visits import menu
from ..visits.visit import Visit
from . import documents, grid
from .addresses import unknown_sliders
from .finishing import Finisher
from .recording import Budget, Recorder
from .standalone import UNFINISHED, copy_of, thinning_remarks
from .work import Work

MOST_SLIDERS = 2
LARGEST_FILE = {0: 5_900_000, 1: 5_900_000, 2: 12_000_000}  # bytes, by the number of sliders
MOST_SHEETS = 6000
MOST_SECONDS = 30
MOST_REFINING = {0: 30, 1: 5, 2: 2}  # seconds for one screen, so that the fewest stops always fit
BATCH_GAIN = 2  # how much cheaper a screen is in a batch than alone, at the least


class SceneFile(NamedTuple):
    html: str
    remarks: Sequence[str]  # on what had to be left out, which the page says too


def scene_file(
    visit: Visit, sliders: Sequence[str], quiz: bool = False, shown: Screen | None = None
) -> Work[SceneFile]:
    check_sliders(visit, sliders)
    start = copy_of(visit, quiz)
    title = menu.title(start.name, start.language)
    page = documents.page_text(start.name, start.language)
    room = LARGEST_FILE[len(sliders)] - len(documents.single_file(title, start.language, page, []).encode())
    finisher = Finisher(MOST_REFINING[len(sliders)]).knowing(visit, shown)
    most = yield from affordable(start, sliders, finisher, MOST_SHEETS)
    recording = yield from Recorder(start, Budget(most, room, spares_long_work=False), finisher, sliders).record()
    html = documents.single_file(title, start.language, page, [recording.texts[start.language]])
    unfinished = [UNFINISHED] if any(screen.unfinished for screen in finisher.refined.values()) else []
    return SceneFile(html, thinning_remarks(start, recording.cells[0]) + unfinished)


def affordable(start: Visit, sliders: Sequence[str], finisher: Finisher, most: int) -> Work[int]:
    """How many screens there is time for. A visitor's scene may be of any cost, so here alone a clock has a say."""
    problem = _(
        "This would take more than {seconds:g} seconds, even with few stops. "
        "Choose fewer sliders, a smaller sample or quicker methods.",
        seconds=MOST_SECONDS,
    )
    fewest = [start.at(cell.link) for cell in grid.cells(start, sliders, 1)]
    seconds = yield from finisher.seconds_each(fewest, MOST_SECONDS / len(fewest), ValueError(problem))
    gain = BATCH_GAIN if finisher.batch > BATCH_GAIN else 1
    return min(most, int(gain * MOST_SECONDS / seconds))


def check_sliders(visit: Visit, keys: Sequence[str]) -> None:
    if len(keys) > MOST_SLIDERS or len(set(keys)) < len(keys):
        raise ValueError(_("A file can have one slider, or two different ones."))
    if unknown := unknown_sliders(visit, keys):
        raise ValueError(joined(unknown.values()))
