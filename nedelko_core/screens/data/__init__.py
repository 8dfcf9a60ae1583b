"""The three methods on the visitor's own table."""

from ...words import _
from ..page import Page
from .data_state import DataState
from .results import refine, render

PAGE = Page(
    _("The true risk is unknown here, so cross-validation estimates it."), DataState.read, render, refine, private=True
)
