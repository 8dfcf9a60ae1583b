"""The experiment's table, compiled by pdfLaTeX and read back from the PDF."""

import math
import subprocess
import unicodedata

import pypdfium2
import pytest

import nedelko_core as nk

DOCUMENT = r"""\documentclass{article}
\usepackage[paperwidth=80cm]{geometry}
%s
\begin{document}\input{summary}\end{document}"""
RUSSIAN = r"\usepackage[T2A]{fontenc}\usepackage[russian]{babel}"
AWKWARD = ["*starred", "[1] 50% & $2 #3", "{a}\\b", "a<b>c|d", '"a" --b', "two\n\nlines\x00", "ε≤σ², x₁≈λ, Σ≥κ"]
CYRILLIC = ["Фишер «с ёжиком» № 1", "Две нормали — и шум"]


def letters(text):
    """Without the spaces, and with indices as plain digits: a PDF keeps neither."""
    return "".join(unicodedata.normalize("NFKD", text).replace("\x00", "").split())


def compiled(table, preamble, folder):
    (folder / "summary.tex").write_bytes(table)
    (folder / "paper.tex").write_text(DOCUMENT % preamble)
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout
    assert "Missing character" not in (folder / "paper.log").read_text(errors="replace")
    return letters(pypdfium2.PdfDocument(folder / "paper.pdf")[0].get_textpage().get_text_range())


@pytest.mark.parametrize(
    ("preamble", "names"), [("", AWKWARD), (RUSSIAN, AWKWARD + CYRILLIC)], ids=["english", "russian"]
)
def test_awkward_names_are_printed_as_they_are(tmp_path, preamble, names):
    models = dict.fromkeys(names, nk.paper_model(1))
    results = nk.study(models, {"fisher_~^": nk.Fisher(), "SVM κ≠0, ‖w′‖": nk.SVM(1 / 3)}, [30, math.inf], repeats=20)
    table = results.to_latex()
    assert ("T2A" in table) == ("T2A" in preamble)
    printed = compiled(table.encode(), preamble, tmp_path)
    for name in names:
        estimate = results.mean_risk(name, "fisher_~^", 30)
        assert letters(f"{name}, N = 30 0.2146 {estimate.mean:.4f} ± {estimate.stderr:.4f}") in printed
        assert letters(f"{name}, N = ∞ 0.2146 0.2146") in printed


@pytest.mark.parametrize(
    ("language", "preamble", "point"), [("en", "", "."), ("ru", RUSSIAN, ",")], ids=["english", "russian"]
)
def test_the_pages_download(app, tmp_path, language, preamble, point):
    page = app("experiment", lang=language, repeats=100)
    printed = compiled(page.download("latex")["content"], preamble, tmp_path)
    for number in range(1, 7):
        assert f"{nk.paper_model(number).bayes_risk():.4f}".replace(".", point) in printed
