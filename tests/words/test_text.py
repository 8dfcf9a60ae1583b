import math

import pytest

from nedelko_app.ui.markup import plain
from nedelko_core.text import fixed


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(3 / 80, 3, "0.038"), (1 / 80, 3, "0.013"), (-1 / 8, 2, "−0.13"), (0.0374999, 3, "0.037"), (-math.inf, 1, "−∞")],
)
def test_numbers_are_rounded_as_by_hand(value, digits, text):
    assert fixed(value, digits) == text


@pytest.mark.parametrize(
    ("line", "text"),
    [(r"*The* $\kappa < w_0$", "The κ<w0"), (r"w = $\frac{1}{2}$", r"w = \frac{1}{2}"), ("$10^3 < N$", "10^3 < N")],
)
def test_a_formula_in_plain_text_never_reads_as_another_number(line, text):
    assert plain(line) == text
