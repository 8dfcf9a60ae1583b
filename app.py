"""The dashboard's entry point: the menu, and what every page needs loaded."""

import streamlit as st

from pages.ui.router import prepare

COURSE = {
    "": [("explorer", "Explorer"), ("experiment", "The experiment")],
    "Lessons: the paper": [
        ("losses", "1. Losses and margins"),
        ("kappa", "2. How κ turns the SVM"),
        ("giving_up", "3. When SVM gives up"),
        ("margin", "4. The shrinking margin"),
        ("outlier", "5. One outlier"),
        ("likelihood", "6. Likelihood models"),
        ("kernels", "7. Kernels"),
    ],
    "Lessons: the article": [
        ("training", "8. Training, step by step"),
        ("choosing", "9. Choosing κ"),
        ("many_classes", "10. Many classes"),
    ],
    "Your own": [("data", "Your data"), ("build", "Build a distribution"), ("reference", "Reference models")],
}

# A page's file name is its address, which links keep for years.
page = st.navigation(
    {
        section: [st.Page(f"pages/{name}.py", title=title, default=name == "explorer") for name, title in pages]
        for section, pages in COURSE.items()
    },
    position="top",
)
prepare(page.title)
page.run()
