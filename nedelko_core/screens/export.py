"""The dialog that takes a page away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .blocks import Block, Script
from .controls import Control
from .form import Form
from .screen import Screen

if TYPE_CHECKING:
    from .visit import Visit


@dataclass(frozen=True)
class Exporting:
    @classmethod
    def read(cls, form: Form, controls: Sequence[Control], is_open: bool) -> "Exporting":
        return cls()

    def blocks(self, visit: "Visit", screen: Screen) -> list[Block]:
        return [block.folded() if isinstance(block, Script) else block for block in screen.exports]
