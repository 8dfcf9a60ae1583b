"""Where the visitor's data come from, and which of their columns and classes to use.

A file lives in its visitor's session alone. Neither it nor any choice about it goes into the link.
"""

import streamlit as st
from starlette.formparsers import MultiPartParser

from nedelko_core.data import BUNDLED, Dataset, Table, bundled, read_table
from nedelko_core.data.limits import MAX_BYTES, MAX_CELLS, MAX_FEATURES, MAX_ROWS
from nedelko_core.data.dataset import label_column
from nedelko_core.parameters import Choice

from .memo import Memo
from .page import Page

# The web server would otherwise spill any upload over 1 MB into a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES

SOURCE = Choice(
    "Data",
    "A set that comes with scikit-learn, or your own.",
    BUNDLED | {"file": "Upload a file", "paste": "Paste a table"},
)
LIMITS = f"Up to {MAX_BYTES >> 20} MB, {MAX_ROWS:,} rows, {MAX_FEATURES} features and {MAX_CELLS:,} cells."
DECIMAL = Choice(
    "Decimal mark", "Needed only where a file leaves it in doubt.", {"auto": "Detect", ".": "Point", ",": "Comma"}
)
ENCODING = Choice(
    "Encoding",
    "Set it if names come out wrong.",
    {"auto": "Detect", "cp1251": "Windows-1251", "cp1252": "Windows-1252"},
)
CHOICES = ["label", "positive", "negative", "use", "x1", "x2", "view"]
_bundled = Memo(bundled, len(BUNDLED))


def choose_table(page: Page) -> Table | None:
    with st.sidebar:
        source = page.control("data", SOURCE, "iris", resets=CHOICES)
    if source in BUNDLED:
        return _bundled(source)
    page.link.private.update(CHOICES)
    session, key = st.session_state, f"own:{source}"

    def keep() -> None:
        given = session[f"{key}:widget"]
        session[key] = given.getvalue() if hasattr(given, "getvalue") else given
        page.link.update(**dict.fromkeys(CHOICES))

    with st.sidebar:
        if source == "file":
            st.file_uploader(
                "CSV, TSV or xlsx", ["csv", "tsv", "txt", "xlsx"], key=f"{key}:widget", on_change=keep, help=LIMITS
            )
        else:
            session.setdefault(f"{key}:widget", session.get(key, ""))
            st.text_area("A row for each point, with its class last", key=f"{key}:widget", on_change=keep, help=LIMITS)
        with page.section("How to read it"):
            how = [page.control(name, kind, "auto") for name, kind in (("decimal", DECIMAL), ("encoding", ENCODING))]
    if not session.get(key):
        st.info(
            f"Give a table in the sidebar, with a column for each feature and one for the class. {LIMITS} It stays in "
            "this server's memory, for you alone, and is never written to disk or put in a link."
        )
        return None
    if session.get("own:read", (None,))[0] != (session[key], how):
        session["own:read"] = (session[key], how), read_table(session[key], *(None if v == "auto" else v for v in how))
    return session["own:read"][1]


def choose_dataset(page: Page, table: Table) -> Dataset:
    """Choices are kept by their place in the list, and shown in menus, where names are never read as markup."""

    def pick(key: str, label: str, help: str, names: list, default: int, resets: list[str] | None = None) -> str:
        menu = Choice(label, help, {str(i): name or "all the rest" for i, name in enumerate(names)})
        return names[int(page.control(key, menu, str(default), resets or ["view"], long=True))]

    names = list(table.columns)
    label = pick("label", "Label column", "The column of classes.", names, len(names) - 1, CHOICES)
    classes = list(label_column(table, label).classes or ())
    positive = pick("positive", "Class +1", "Drawn as blue circles.", classes, len(classes) - 1, ["negative"])
    others = [name for name in classes if name != positive]
    negative = (
        pick("negative", "Class −1", "Drawn as green triangles.", [*others, None], len(others) - 1)
        if others[1:]
        else None
    )

    numeric = [name for name, column in table.columns.items() if not column.unfit and name != label]
    features = None
    if len(numeric) > 2:
        use = Choice("Features", "Two can be drawn on a plane.", {"two": "Two", "all": f"All {len(numeric)}"})
        if page.control("use", use, "two" if table is _bundled.known("iris") else "all") == "two":
            across = pick(
                "x1", "Across", "The feature on the horizontal axis.", numeric, len(numeric) - 2, ["x2", "view"]
            )
            rest = [name for name in numeric if name != across]
            features = [across, pick("x2", "Up", "The feature on the vertical axis.", rest, len(rest) - 1)]
    choices = table, label, positive, negative, features
    if st.session_state.get("own:dataset", (None,))[0] != choices:
        st.session_state["own:dataset"] = choices, Dataset.of(*choices)
    return st.session_state["own:dataset"][1]
