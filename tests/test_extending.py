"""A new method, distribution, lesson or homework task takes one file or folder, and one line."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
METHOD = """
from dataclasses import dataclass
from .base import Method
from .fisher import Fisher

@dataclass(frozen=True)
class Shrunk(Fisher, same_rules=False):
    label = "Shrunk"

    def solve(self, batch, penalty):
        return super().solve(batch, penalty + 1)

class OnlyFit(Method):
    def fit(self, X, y):
        return Fisher().fit(X, y)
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
LESSON = """
from dataclasses import dataclass
from nedelko_core.distributions import paper_model
from nedelko_core.distributions.base import NOISE_WEIGHT
from nedelko_core.figures.plot import View
from ...ui import cards, scene_plot
from ...ui.form import setting
from ...ui.screen import Screen
from ..steps import PLAY, Lesson, LessonState, Step

@dataclass(frozen=True)
class State(LessonState):
    noise_weight: float = setting(0.1, NOISE_WEIGHT)

def draw(state):
    model = paper_model(2, noise_weight=state.noise_weight)
    facts = {"noisy": state.noise_weight > 0}
    return Screen([scene_plot.picture(model, View.around(5))], [cards.bayes_card(model)], facts=facts)

PAGE = Lesson("din", State, [Step("first", draw, ("noise_weight",)), Step(PLAY, draw)]).page()
"""
WORDS = """
# Din
What does noise cost?
## first: Noise
It is {% if noisy %}loud{% else %}quiet{% endif %}.
## play: Free play
Go on.
"""
TASK = """
from dataclasses import dataclass
from ..sketch import Sketch
from ..task import Task

@dataclass(frozen=True)
class Half(Task):
    title = "Half the noise"
    lessons = ("din",)
    weight: float

    @classmethod
    def draw(cls, dice):
        return cls(dice.decimal(0.01, 0.99, 0.001))

    def is_fair(self):
        return True

    def solve(self):
        return self.weight / 2

    def question(self):
        return f"Halve {self.weight}."

    def solution(self):
        return "Divide."

    def solution_figure(self):
        return Sketch.plane(1)
"""
VISIT = """
from tests.conftest import App
import nedelko_core as nk
from nedelko_app.ui.blocks import Code
from nedelko_app.visits.menu import menu

page = App(model="discs", gap=0.75, methods="svm,shrunk")
assert not page.warnings and page.controls["gap"].shown == "0.75"
exec(page.set("dialog", "export").blocks(Code)[-1].text, {})
only_fit = App(methods="fisher,only_fit", numbers="all")
assert only_fit.cards["only_fit"]["risk"] == only_fit.cards["fisher"]["risk"]
assert "only to a sample" in only_fit.frames("n")["inf"].screen.card("only_fit").note
study = nk.read_study("repeats = 5\\nmodels.a = {model = 'discs', gap = 1}\\nmethods.b.method = 'shrunk'")
assert nk.read_study(nk.write_study(study)).run().progress == 1

assert "Din" in str(menu("en")) and "din" in str(App("start").screen)
assert App("din").set("noise_weight", 0).sheet.guide.text.source == "It is quiet."
assert "Halve" in str(App("din", step="practice").sheet)
assert "Half the noise" in str(App("homework").controls)
print(page.cards["shrunk"]["risk"])
"""


def test_the_pages_the_snippet_and_study_files_pick_them_up(tmp_path):
    core = shutil.copytree(ROOT / "nedelko_core", tmp_path / "nedelko_core")
    application = shutil.copytree(ROOT / "nedelko_app", tmp_path / "nedelko_app")
    (tmp_path / "tests").mkdir()
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path / "tests")
    (application / "course" / "din").mkdir()
    for file, text in [
        (core / "methods/shrunk.py", METHOD),
        (core / "distributions/discs.py", DISTRIBUTION),
        (application / "course/din/lesson.py", LESSON),
        (application / "course/din/en.md", WORDS),
        (application / "course/din/ru.md", WORDS),
        (application / "homework/kinds/half.py", TASK),
    ]:
        file.write_text(text, encoding="utf-8")
    for table, place, line in [
        (core / "methods/__init__.py", "_PLACES = {", '"shrunk": "shrunk:Shrunk", "only_fit": "shrunk:OnlyFit",'),
        (core / "catalogue.py", "FILES = [", '"discs",'),
        (application / "course/contents.py", '"outlier",', '"din",'),
        (application / "homework/bank.py", "_PLACES = {", '"half": "half:Half",'),
    ]:
        source = table.read_text(encoding="utf-8")
        table.write_text(source.replace(place, place + line), encoding="utf-8")
    done = subprocess.run([sys.executable, "-c", VISIT], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert f"Shrunk: risk {done.stdout.split()[-1]}," in done.stdout
