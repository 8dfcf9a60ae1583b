"""A homework task as the blocks of a page, for the lecturer's preview and the student's practice."""

from nedelko_core.words import _, composed, translate

from ..ui.blocks import Block, Download, Group, Picture, Text, prose
from .sketch import Sketch
from .task import Task
from .writing import WORDS, answer_line, question_text


def question_blocks(task: Task, language: str, data_file: str, figure: bool = True) -> list[Block]:
    text: Block = prose(translate(question_text(task), language))
    if figure and (sketch := task.question_figure()):
        text = _beside(text, sketch, WORDS["question_figure"], language)
    blocks = [text]
    if task.data():
        blocks.append(Download(data_file, data_file, data_file, "text/csv", task.data))
    return blocks


def problem_block(task: Task, language: str, data_file: str = "") -> Block:
    """The question under its title, for a student to solve on the page."""
    return Group([Text(task.title, "heading"), *question_blocks(task, language, data_file)], "problem", given=True)


def solution_block(task: Task, language: str) -> Block:
    parts = {"title": _("Solution."), "solution": task.solution(), "answer": answer_line(task)}
    text = composed("**{title}** {solution}\n\n**{answer}**", **parts)
    return _beside(prose(translate(text, language)), task.solution_figure(), WORDS["solution_figure"], language)


def _beside(text: Block, sketch: Sketch, description: str, language: str) -> Block:
    return Group([text, Picture(sketch.data_address(language), description)], "illustrated")
