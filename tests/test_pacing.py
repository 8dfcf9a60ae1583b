"""Limits on a thread's own work, against a clock that the test moves."""

import pytest

from nedelko_core import pacing
from nedelko_core.pacing import checkpoint, time_limit


@pytest.fixture
def work(monkeypatch):
    spent = []
    monkeypatch.setattr(pacing.time, "thread_time", lambda: sum(spent))

    def work_for(seconds):
        spent.append(seconds)
        checkpoint()

    return work_for


@pytest.mark.parametrize(("outer", "inner", "first"), [(1, 5, "outer"), (5, 1, "inner")])
def test_of_two_limits_the_one_that_runs_out_gives_its_own_refusal(work, outer, inner, first):
    with (
        pytest.raises(ValueError, match=first),
        time_limit(outer, ValueError("outer")),
        time_limit(inner, ValueError("inner")),
    ):
        work(2)


def test_a_long_stretch_counts_only_in_part(work):
    done = 0
    with pytest.raises(ValueError, match="overdue"), time_limit(1, ValueError("overdue"), longest_stretch=0.4):
        while True:
            work(30)
            done += 1
    assert done == 2
