"""A logarithmic axis with ticks of our own choice."""

from collections.abc import Sequence

from nedelko_core.figures.plot import axis
from nedelko_core.text import significant

ROOM = 1.2  # past each end, as a factor


def log_axis(title: str, ticks: Sequence[float]) -> dict:
    """From the first of the ticks to the last."""
    ends = ticks[0] / ROOM, ticks[-1] * ROOM
    return axis(title, ends, log=True, tickvals=list(ticks), ticktext=[significant(tick, 6) for tick in ticks])
