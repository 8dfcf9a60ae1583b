"""What is slow to import stays off the way to a page, and only the host needs Streamlit."""

import subprocess
import sys

import pytest

FIRST_PLOT = "import pages.host.replies, nedelko_app.tools.explorer.page"
EVERY_PAGE = "from nedelko_app.visits.menu import NAMES, page_named; list(map(page_named, NAMES))"


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [(FIRST_PLOT, {"sklearn", "pandas", "scipy.stats"}), (EVERY_PAGE, {"streamlit", "sklearn", "pandas"})],
    ids=["the first plot", "every page"],
)
def test_what_is_not_imported(code, unwanted):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert not unwanted & set(loaded.split())
