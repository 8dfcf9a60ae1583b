"""Long work. It goes on only while a player asks for more, and lasts for as long as some tab holds it."""

import time
from collections.abc import Hashable, Iterator
from threading import Lock
from weakref import WeakValueDictionary

from ..ui.screen import Screen
from ..visits.visit import Visit

SLICE = 0.15  # seconds of work between two replies
MOST_FINISHED, MOST_UNFINISHED = 8, 3  # that a tab holds, so that it can go back to them
MOST_PRIVATE = 2  # each holds a visitor's table


class Job:
    def __init__(self, screens: Iterator[Screen], private: bool) -> None:
        self.private = private
        self.latest: Screen | None = None
        self.broken = False
        self._screens = screens
        self._lock = Lock()

    @property
    def finished(self) -> bool:
        return self.latest is not None and not self.latest.unfinished

    @property
    def _has_picture(self) -> bool:
        return self.latest is not None and not self.latest.blank

    def advance(self) -> bool:
        """Work for one slice, or up to the first picture, which a drag waits for. False if another visitor is at it."""
        if not self._lock.acquire(blocking=False):
            return False
        try:
            end = time.monotonic() + SLICE
            had_picture = self._has_picture
            while time.monotonic() < end and not self.finished and self._has_picture == had_picture:
                self.latest = next(self._screens)
            if self.finished:
                self._screens = iter(())  # and with it goes all that the work needed
        except BaseException:
            self.broken = True  # a generator cannot go on after an error
            raise
        finally:
            self._lock.release()
        return True


# Tabs with equal states share a job. This index keeps none alive, and so can push none out.
_held_by_any_tab: WeakValueDictionary[Hashable, Job] = WeakValueDictionary()
_index_lock = Lock()


class Jobs:
    """The jobs of one tab, with the one that it looked at last at the end."""

    def __init__(self) -> None:
        self._held: dict[Hashable, Job] = {}

    def __len__(self) -> int:
        return len(self._held)

    def find(self, visit: Visit) -> Job | None:
        key = visit.name, visit.state
        job = self._held.pop(key, None)
        if job is None or job.broken:
            job = _held_by_any_tab.get(key)
        if job is None or job.broken:
            return None
        self._hold(key, job)
        return job

    def find_or_start(self, visit: Visit) -> Job:
        assert visit.page.refine, "a page with an unfinished screen must have `refine`"
        with _index_lock:
            if job := self.find(visit):
                return job
            key = visit.name, visit.state
            job = Job(visit.page.refine(visit.state), visit.page.private)
            if not job.private:
                _held_by_any_tab[key] = job
        self._hold(key, job)
        return job

    def forget_private(self) -> None:
        self._held = {key: job for key, job in self._held.items() if not job.private}

    def _hold(self, key: Hashable, job: Job) -> None:
        self._held[key] = job
        private = [key for key, job in self._held.items() if job.private]
        finished = [key for key, job in self._held.items() if not job.private and job.finished]
        unfinished = [key for key in self._held if key not in private and key not in finished]
        for old in private[:-MOST_PRIVATE] + finished[:-MOST_FINISHED] + unfinished[:-MOST_UNFINISHED]:
            del self._held[old]
