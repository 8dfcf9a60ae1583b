import math

import pytest

from nedelko_app.ui.markup import html, plain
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


@pytest.mark.parametrize(
    ("formula", "is_operator"),
    [(r"0.2 \pm 0.078", True), (r"w_j \pm s", True), (r"y = \pm 1", False), (r"\pm\mu", False), (r"p_\pm(x)", False)],
)
def test_plus_or_minus_is_spaced_only_between_two_terms(formula, is_operator):
    assert ("<mo>&#x000B1;</mo>" in html(f"${formula}$")) == is_operator
