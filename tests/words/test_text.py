import math

import pytest

from nedelko_core.text import fixed


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(3 / 80, 3, "0.038"), (1 / 80, 3, "0.013"), (-1 / 8, 2, "−0.13"), (0.0374999, 3, "0.037"), (-math.inf, 1, "−∞")],
)
def test_numbers_are_rounded_as_by_hand(value, digits, text):
    assert fixed(value, digits) == text
