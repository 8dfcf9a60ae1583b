"""The menu, in the order of the course. A page's file name is its address, which links keep for years."""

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


def page_after(title: str) -> tuple[str, str]:
    """The next page's file name and title."""
    pages = [page for section in COURSE.values() for page in section]
    return pages[[name for _, name in pages].index(title) + 1]
