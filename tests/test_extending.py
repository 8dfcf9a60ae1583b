"""A new method and a new distribution are one file and one line each."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
METHOD = """
from dataclasses import dataclass
from .fisher import Fisher

@dataclass(frozen=True)
class Shrunk(Fisher):
    label = "Shrunk"

    def solve(self, batch, penalty):
        return super().solve(batch, penalty + 1)
"""
DISTRIBUTION = """
from dataclasses import dataclass
from ..parameters import Number, declare, steps
from . import Coin, Distribution, Ellipse, Part

@dataclass(frozen=True)
class Discs(Distribution):
    gap: float = declare(0.5, Number("Gap", "How far each disc is from the origin.", steps(0, 2, 0.25)))

    def signal(self):
        return [Part(1, Ellipse((y * self.gap, 0)), Coin((y + 1) / 2)) for y in (1, -1)]

NAMED = {"discs": ("Two discs", Discs())}
"""
VISIT = """
from tests.conftest import App
import nedelko_core as nk

page = App(model="discs", gap=0.75, methods="svm,shrunk")
assert not page.warnings and "Gap" in [widget.label for widget in page.widgets]
page.test.session_state["export"] = True
exec(page.run().test.code[0].value, {})
print(page.cards["Shrunk"]["value"])
study = nk.read_study("repeats = 5\\nmodels.a = {model = 'discs', gap = 1}\\nmethods.b.method = 'shrunk'")
assert nk.read_study(nk.write_study(study)).run().progress == 1
"""


def test_the_explorer_its_snippet_and_study_files_pick_them_up(tmp_path):
    for folder in "nedelko_core", "pages", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    core = tmp_path / "nedelko_core"
    for file, text, table, old, new in [
        ("methods/shrunk.py", METHOD, "methods/__init__.py", "_PLACES = {", '_PLACES = {"shrunk": "shrunk:Shrunk",'),
        ("distributions/discs.py", DISTRIBUTION, "catalogue.py", "FILES = [", 'FILES = ["discs", '),
    ]:
        (core / file).write_text(text, encoding="utf-8")
        (core / table).write_text((core / table).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    done = subprocess.run([sys.executable, "-c", VISIT], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert f"Shrunk: risk {done.stdout.split()[-1]}," in done.stdout
