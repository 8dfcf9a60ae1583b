"""A picture under a plot's marks: densities, or regions, as the strength of a few colours."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array


@dataclass(frozen=True, eq=False)
class Shading:
    """A cell's opacity is the sum of its `amounts`, out of 255, and its colour is their mix."""

    amounts: Array  # (colours, rows, columns) of bytes, from the bottom left
    colours: Sequence[str]
    columns: int
    rows: int
    left: float
    right: float
    bottom: float
    top: float
    given: bool = False  # whether a quiz shows it

    @classmethod
    def of(
        cls,
        intensities: Array,
        colours: Sequence[str],
        view: Sequence[float],
        strength: float = 0.6,
        given: bool = False,
    ) -> "Shading":
        """From intensities (colours, rows, columns) on a view's grid. Opacity is the root of their sum, so that
        thin noise stays in sight."""
        total = intensities.sum(0)
        scale = np.sqrt(total, dtype=float)
        scale += 1e-150
        np.divide(255 * strength / scale.max(), scale, out=scale)
        amounts = intensities * scale
        amounts += 0.5
        left, right, bottom, top = view
        rows, columns = total.shape
        return cls(amounts.astype(np.uint8), tuple(colours), columns, rows, left, right, bottom, top, given)

    def layout_image(self) -> dict[str, Any]:
        """As an image of a Plotly layout."""
        from PIL import Image, ImageColor

        opacity = self.amounts.sum(0)
        palette = np.array([ImageColor.getrgb(colour) for colour in self.colours], dtype=float)
        mix = np.moveaxis(self.amounts / np.maximum(opacity, 1), 0, -1) @ palette
        png = io.BytesIO()
        Image.fromarray(np.dstack([mix, opacity])[::-1].astype(np.uint8)).save(png, "png")
        source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
        place = {"x": self.left, "y": self.top, "sizex": self.right - self.left, "sizey": self.top - self.bottom}
        return {"source": source, "xref": "x", "yref": "y", "sizing": "stretch", "layer": "below", **place}
