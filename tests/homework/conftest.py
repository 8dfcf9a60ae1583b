from functools import cache
from itertools import islice

import pytest

from nedelko_app.homework.bank import homework_tasks


@pytest.fixture(scope="session")
def variants():
    """The first 70 variants of a kind: more than the 60 in a row whose answers must differ."""
    return cache(lambda kind: list(islice(homework_tasks(kind, "a secret for the tests"), 70)))
