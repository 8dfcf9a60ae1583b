import itertools

import pytest

from nedelko_core.screens.visit import Visit


@pytest.fixture
def grid():
    """(state, screen) for each combination of a step's sliders. A keyword gives a key other values than its stops."""

    def screens(lesson, step, **values):
        first = Visit(lesson, {"step": step})
        sliders = [control for control in first.form.controls if control.type == "slider"]
        values = {control.key: [option.text for option in control.options] for control in sliders} | values
        rows = itertools.product(*values.values())
        visits = [Visit(lesson, {"step": step} | dict(zip(values, map(str, row), strict=True))) for row in rows]
        assert not any(visit.form.warnings for visit in visits)
        states = [visit.state for visit in visits]
        return list(zip(states, first.page.render(states), strict=True))

    return screens


@pytest.fixture
def shows():
    """Whether a text is this number, rounded to as many decimals as it has."""

    def compare(text, value):
        decimals = len(text.partition(".")[2])
        return abs(float(text.replace("−", "-")) - value) <= 0.51 * 10**-decimals

    return compare
