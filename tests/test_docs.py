"""Every example in the docs runs, and every link in them opens."""

import re
import shlex
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import nedelko_core as nk
from nedelko_core.cli import main

ROOT = Path(__file__).parents[1]
DOCS = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
LINK = r"\(http://localhost:8501/(\w*)\??([^)]*)\)"


def blocks(name, languages):
    return re.findall(rf"```(?:{languages})\n(.*?)```", DOCS[name], re.S)


@pytest.mark.parametrize("name", ["README.md", "python.md"])
def test_python_examples(name, capsys):
    exec("\n".join(blocks(name, "python")), {})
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


@pytest.mark.parametrize(("page", "query"), sorted(set(re.findall(LINK, "".join(DOCS.values())))))
def test_links_to_pages(app, page, query):
    opened = app(page or "explorer", **dict(parse_qsl(query)))
    assert opened.messages
    assert not opened.warnings


@pytest.mark.parametrize(
    ("page", "query", "answer"), re.findall(rf"\[Answer\]{LINK}(.*?)(?:\n\n|\Z)", DOCS["teaching.md"], re.S)
)
def test_the_exercises_answers_are_on_screen(app, page, query, answer):
    shown = {
        text for card in app(page or "explorer", **dict(parse_qsl(query))).cards.values() for text in card.values()
    }
    assert set() < set(re.findall(r"\*\*(.*?)\*\*", answer)) <= shown


def test_links_between_docs():
    for name, text in DOCS.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (ROOT / ("" if name == "README.md" else "docs") / target).exists(), (name, target)
