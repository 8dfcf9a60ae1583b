"""Every example in the docs runs, and every link in them opens."""

import doctest
import re
import shlex
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import nedelko_core as nk
from nedelko_app.cli import main
from nedelko_app.visits.visit import Visit
from nedelko_core.distributions.scoring import Scoring

ROOT = Path(__file__).parents[1]
DOCS = {
    path.name: path.read_text(encoding="utf-8") for path in [*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")]
}
LINK = r"\(http://localhost:8501/(\w*)\??([^)]*)\)"
PUBLIC = {name: getattr(nk, name) for name in nk.__all__ if name != "__version__"} | {"scores": Scoring}


def blocks(name, languages):
    return re.findall(rf"```(?:{languages})\n(.*?)```", DOCS[name], re.S)


@pytest.mark.parametrize("name", ["README.md", "python.md", "pages.md"])
def test_python_examples(name, capsys):
    exec("\n".join(blocks(name, "python")), {"__name__": "__main__"})
    assert capsys.readouterr().out


@pytest.mark.parametrize("name", ["command-line.md", "your-data.md"])
def test_commands_and_files(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(name, "toml|csv"):
        Path(block.split()[1]).write_text(block, encoding="utf-8")
    if name == "command-line.md":
        assert len(nk.read_distribution(Path("distribution.toml").read_bytes()).parts) == 3
    commands = "".join(blocks(name, "bash")).splitlines()
    assert [main(shlex.split(command)[1:]) for command in commands] == [0] * len(commands)


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_has_an_example_that_runs(name):
    thing = PUBLIC[name]
    assert thing is Scoring or ">>>" in (thing.__doc__ or "")
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(thing, name):
        runner.run(test)
    assert runner.tries > 0 == runner.failures


@pytest.mark.parametrize(("page", "query"), sorted(set(re.findall(LINK, "".join(DOCS.values())))))
def test_links_to_pages(page, query):
    assert not Visit(page or "explorer", dict(parse_qsl(query))).sheet().warnings


@pytest.mark.parametrize(
    ("page", "query", "answer"), re.findall(rf"\[Answer\]{LINK}(.*?)(?:\n\n|\Z)", DOCS["teaching.md"], re.S)
)
def test_the_exercises_answers_are_on_screen(app, page, query, answer):
    cards = app(page or "explorer", query).cards.values()
    shown = {figure.value for card in cards for figure in (card.headline, *card.figures)}
    assert set() < set(re.findall(r"\*\*(.*?)\*\*", answer)) <= shown


def test_links_between_docs():
    for name, text in DOCS.items():
        folder = ROOT if name.startswith("README") else ROOT / "docs"
        for target, heading in re.findall(r"\]\((?!http|/)([^)#]*)#?([^)]*)\)", re.sub("`.*?`", "", text)):
            path = folder / (target or name)
            assert path.exists(), (name, target)
            if heading:
                headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
                assert heading in [re.sub(r"[^\w-]", "", one.lower().replace(" ", "-")) for one in headings], name
