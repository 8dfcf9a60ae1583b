"""A message is English until it is translated, and a visitor's own text is never taken for one."""

import pickle

import numpy as np
import pytest

from nedelko_core.text import fixed, listed, short
from nedelko_core.words import Numeral, _, composed, counted, joined, reason, translate

THIN = "\N{NARROW NO-BREAK SPACE}"


def rows(count):
    return counted("{count:,} row", "{count:,} rows", count)


@pytest.mark.parametrize(
    ("count", "english", "russian"),
    [
        (0, "0 rows", "0 строк"),
        (1, "1 row", "1 строка"),
        (2, "2 rows", "2 строки"),
        (5, "5 rows", "5 строк"),
        (11, "11 rows", "11 строк"),
        (12, "12 rows", "12 строк"),
        (21, "21 rows", "21 строка"),
        (np.int64(104), "104 rows", "104 строки"),
        (10_001, "10,001 rows", f"10{THIN}001 строка"),
    ],
)
def test_a_count_picks_its_form(count, english, russian):
    assert (rows(count), translate(rows(count), "en"), translate(rows(count), "ru")) == (english, english, russian)


def test_messages_within_messages_are_translated():
    bands = [_("band of {method}", method=_("Fisher")), composed("{name}: {rows}", name=_("Iris"), rows=rows(150))]
    assert joined(bands, "; ") == "band of Fisher; Iris: 150 rows"
    assert translate(joined(bands, "; "), "ru") == "полоса: Фишер; Ирисы: 150 строк"


def test_only_a_numbers_commas_become_spaces_and_its_point_a_comma():
    message = composed("{text}, {number:,.1f}", text="1,000.5", number=12345.6)
    assert translate(message, "ru") == f"1,000.5, 12{THIN}345,6"
    assert (short(10_000), translate(short(10_000), "ru")) == ("10,000", f"10{THIN}000")


@pytest.mark.parametrize(
    ("numeral", "russian"),
    [
        (fixed(-0.25, 2, "°"), "−0,25°"),
        (Numeral("(1, −0.5), 2"), "(1; −0,5); 2"),
        (Numeral(r"K(x, x') = (0.5,\ {-1}), \qquad b"), r"K(x, x') = (0,5;\ {-1}); \qquad b"),
    ],
)
def test_a_numeral_takes_decimal_commas_and_its_lists_semicolons(numeral, russian):
    assert (translate(numeral, "en"), translate(numeral, "ru")) == (numeral, russian)


@pytest.mark.parametrize("own", ["Fisher", "1.5", "{name}", "{0} {", "}{{", "{name.__class__}", "%s", ""])
def test_a_visitors_text_stays_as_it_is(own):
    assert translate(own, "ru") == own
    assert translate(_("not {name}", name=own), "ru") == f"не {own}"
    assert translate(listed([own, "b", "c"], most=2), "ru") == f"{own}, b и ещё 1"


def test_an_error_keeps_its_message():
    assert translate(reason(ValueError(_("the file is empty"))), "ru") == "файл пуст"
    assert reason(OSError(2, "No such file")) == "[Errno 2] No such file"


def test_a_message_survives_the_way_to_another_process():
    message = pickle.loads(pickle.dumps(_("not {name}", name=rows(2))))
    assert (message, translate(message, "ru")) == ("not 2 rows", "не 2 строки")
