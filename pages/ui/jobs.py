"""Studies under way. Visitors who ask for the same one share it, and a reload picks it up where it was."""

import time
from collections.abc import Iterator

from nedelko_core import Results, Study, read_study, write_study

from .memo import Memo
from .workload import in_turns

BUDGET = 150_000_000  # in points fitted by SVM: about a minute of one core
MAX_FITS = 1_000_000  # bounds the memory for the replicates, and their CSV
OVERHEAD = 20  # what each fit costs besides its points
REFRESH = 0.4


class Job:
    def __init__(self, study_file: str) -> None:
        self._stream = read_study(study_file).stream()
        self._results: Results | None = None

    def _advance(self) -> Iterator[Results]:
        for results in self._stream:
            self._results = results
            yield results

    def watch(self) -> Iterator[Results]:
        """The results once every cell has an estimate, then a few times a second, and last when complete."""
        shown = 0.0
        steps = in_turns(self._advance())
        while (results := self._results) is None or results.progress < 1:
            if results and results.done.all() and time.monotonic() > shown + REFRESH:
                yield results
                shown = time.monotonic()
            if next(steps, None) is None:
                break
        assert self._results
        yield self._results


_jobs = Memo(Job, 8)


def watch(study: Study) -> Iterator[Results]:
    return _jobs(write_study(study)).watch()


def share_of_budget(study: Study) -> float:
    work = sum((n + OVERHEAD) * method.effort(n) for n in study.n for method in study.methods.values())
    return max(work * len(study.models) * study.repeats / BUDGET, study.fits / MAX_FITS)
