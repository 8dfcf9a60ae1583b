"""Colours and symbols. All of them read on both a light and a dark background."""

INK = "#1c1f27"  # the page swaps this for its theme's text colour
GRID = "rgba(128,128,128,0.18)"
GREY = "#8b909a"
BLUE, GREEN = "#2f74e8", "#1fa352"
CLASS_COLOURS = {1: BLUE, -1: GREEN}
CLASS_SYMBOLS = {1: "circle", -1: "triangle-up"}
MANY_CLASSES = [
    (BLUE, "circle"),
    (GREEN, "triangle-up"),
    ("#d957b4", "square"),
    ("#c9b400", "diamond"),
    (GREY, "triangle-down"),
]
# Methods keep their colour, so several of one kind differ by these.
DASHES = ("solid", "longdash", "dashdot", "dash", "longdashdot", "dot")
