"""An address of the app and the names of its sliders, as someone copied or typed them."""

from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit

from nedelko_core.text import listed
from nedelko_core.words import _

from ..visits.menu import HOME, NAMES
from ..visits.visit import Visit

LONGEST_QUOTED = 40


def page_and_link(address: str) -> tuple[str, dict[str, str]]:
    """It may be whole, or start from its path. A ValueError says that it leads to no page."""
    parts = urlsplit(address.strip())
    name = parts.path.rstrip("/").rpartition("/")[2] or HOME
    if name not in NAMES:
        # The app may stand in a folder of its server, and "localhost:8501/" reads as such a folder too.
        is_apps_root = parts.path.endswith("/") and not address.strip().startswith("/")
        if not is_apps_root:
            problem = _(
                "There is no page /{name}. The pages are: {pages}.", name=name[:LONGEST_QUOTED], pages=", ".join(NAMES)
            )
            raise ValueError(problem)
        name = HOME
    return name, dict(parse_qsl(parts.query, keep_blank_values=True))


def unknown_sliders(visit: Visit, keys: Iterable[str]) -> dict[str, str]:
    """What to say of each key that names none of the scene's sliders."""
    known = [control.key for control in visit.own_controls if control.type == "slider"]
    names = listed(known, 30) or "–"
    return {
        key: _("This scene has no slider “{key}”. It has: {known}.", key=key[:LONGEST_QUOTED], known=names)
        for key in keys
        if key not in known
    }
