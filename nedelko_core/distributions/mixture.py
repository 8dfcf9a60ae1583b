"""Any weighted sum of parts."""

from dataclasses import dataclass

from .base import Distribution
from .part import Part

MAX_PARTS = 12


@dataclass(frozen=True)
class Mixture(Distribution):
    components: tuple[Part, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.components, tuple | list) or not all(isinstance(p, Part) for p in self.components):
            raise ValueError("components must be a list of Part")
        if len(self.components) > MAX_PARTS:
            raise ValueError(f"a mixture has at most {MAX_PARTS} parts, not {len(self.components)}")
        if not any(part.weight for part in self.components):
            raise ValueError("a mixture needs a part with a weight above 0")
        object.__setattr__(self, "components", tuple(self.components))

    def signal(self) -> tuple[Part, ...]:
        return self.components
