"""The dashboard's entry point: the menu, and what every page needs loaded."""

import streamlit as st

from pages.ui.course import COURSE
from pages.ui.router import prepare

page = st.navigation(
    {
        section: [st.Page(f"pages/{name}.py", title=title, default=name == "explorer") for name, title in pages]
        for section, pages in COURSE.items()
    },
    position="top",
    expanded=True,
)
prepare(page.title)
page.run()
