"""A plot as SVG. Every still picture is drawn here: exports, handouts, thumbnails and a notebook's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..text import significant
from ..words import translate
from .lettering import TYPE_SIZE, Item, flowed, keyed, paragraph, stroke, symbols, text_at, width_of
from .plot import Plot, Trace, as_trace, round_step
from .shading import Shading
from .theme import GREY, INK

Axis = Mapping[str, Any]

FARTHEST = 1e4  # pixels: a place beyond this is brought nearer, to keep the file short
TICK_ROOMS = 70, 40  # pixels, across and up
FEWEST_TICKS, MOST_TICKS = 4, 10
TICK_LENGTH = 5
LABEL_GAP = 7
TITLE_ROOM = 20
SLANT = 35  # degrees, for labels that do not fit side by side
NAME_SIZE = 12
NAME_SHARES = 0.1, 0.9, 0.26, 0.74, 0.42, 0.58  # of a line's length, so that the names of close lines stand apart
RULE = f'stroke="{GREY}" stroke-opacity="0.35" stroke-width="1" fill="none"'
ANCHORS = {"left": "end", "center": "middle", "right": "start"}
LIFTS = {"top": 0.6, "middle": 0, "bottom": -0.6}  # in sizes of the type


class Tick(NamedTuple):
    value: float
    label: str


@dataclass(frozen=True)
class Frame:
    """From a plot's units to pixels. The axes' ranges fill a box of this size, whose top left is the origin."""

    axes: tuple[Axis, Axis]
    width: float
    height: float

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Array:
        across, up = _share_along(self.axes[0], x), _share_along(self.axes[1], y)
        return np.column_stack([self.width * across, self.height * (1 - up)]).clip(-FARTHEST, FARTHEST).round(1)


def _share_along(axis: Axis, values: ArrayLike) -> Array:
    low, high = axis["range"]
    places = np.array(values, dtype=float)
    if axis["type"] == "log":
        with np.errstate(divide="ignore", invalid="ignore"):
            places = np.log10(places)
    return np.where(np.isfinite(places), (places - low) / (high - low), np.nan)


def drawing(plot: Plot, width: float, height: float, language: str = "en") -> Item:
    """The plot with its title, its own keys and its axes. Those need a range."""
    indent = plot.layout["margin"]["l"] / 2
    title = paragraph(translate(plot.title, language), width - indent, bold=True)
    keys = [keyed(shape, colour, translate(name, language), width - indent) for shape, colour, name in _keys(plot)]
    caption = flowed([title, *keys], width - indent)
    panel = _panel(plot, width, max(height - caption.height, height / 2), language)
    return Item(caption.at(indent, 0) + panel.at(0, caption.height), width, height)


def _keys(plot: Plot) -> list[tuple[str, str, str]]:
    keys = []
    for mark in plot.marks if plot.layout["showlegend"] else ():
        if not (mark.get("showlegend") and mark.get("name")):
            continue
        if "marker" in mark:
            keys.append((mark["marker"]["symbol"], mark["marker"]["color"], mark["name"]))
        else:
            keys.append(("shade" if mark.get("fill") else mark["line"]["dash"], mark["line"]["color"], mark["name"]))
    return keys


def _panel(plot: Plot, width: float, height: float, language: str) -> Item:
    x_axis, y_axis, margin = (plot.layout[key] for key in ("xaxis", "yaxis", "margin"))
    y_ticks = _ticks(y_axis, height / TICK_ROOMS[1], language)
    widest_y = TYPE_SIZE if y_axis.get("tickangle") else _widest(y_ticks)
    left = max(margin["l"], TITLE_ROOM + widest_y + 1.5 * LABEL_GAP)
    across = width - left - margin["r"]
    x_ticks = _ticks(x_axis, across / TICK_ROOMS[0], language)
    is_slanted = _are_crowded(x_ticks, x_axis, across)
    labels_height = TYPE_SIZE + is_slanted * math.sin(math.radians(SLANT)) * _widest(x_ticks)
    bottom = min(LABEL_GAP + labels_height + TITLE_ROOM, height / 2)
    up = height - margin["t"] - bottom

    frame = Frame((x_axis, y_axis), across, up)
    if plot.square:
        aspect = np.ptp(x_axis["range"]) / np.ptp(y_axis["range"])
        frame = Frame(frame.axes, round(min(across, up * aspect)), round(min(up, across / aspect)))
    x_title, y_title = (translate(axis["title"]["text"], language) for axis in frame.axes)
    parts = [
        _rules(frame, x_ticks, y_ticks),
        _clipped(contents(plot.shading, plot.marks, frame, language), frame),
        *_names_on_lines(plot.marks, frame, language),
        *(_x_label(frame, tick, is_slanted) for tick in x_ticks),
        *(_y_label(frame, tick) for tick in y_ticks),
        _fitted_title(frame.width / 2, frame.height + bottom - TITLE_ROOM / 2, x_title, width - left),
        _turned(TITLE_ROOM / 2 - left, frame.height / 2, -90, _fitted_title(0, 0, y_title, height - bottom)),
    ]
    whole = Item(f'<g fill="{INK}" stroke-width="1.3" stroke-linejoin="round">{"".join(parts)}</g>')
    return Item(whole.at(left + (across - frame.width) / 2, margin["t"] + (up - frame.height) / 2), width, height)


def _ticks(axis: Axis, room: float, language: str) -> list[Tick]:
    """Those within the range, of which there is room for about so many."""
    low, high = sorted(axis["range"])
    if axis.get("showticklabels") is False:
        return []
    if "tickvals" in axis:
        values = list(axis["tickvals"])
    else:
        step = axis.get("dtick") or round_step((high - low) / np.clip(room + 1, FEWEST_TICKS, MOST_TICKS))
        places = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float)
        values = (10**places if axis["type"] == "log" else places).tolist()
    labels = axis.get("ticktext") or [significant(value, 10) for value in values]
    within = np.abs(_share_along(axis, values) - 0.5) <= 0.5 + 1e-9
    return [Tick(values[index], translate(labels[index], language)) for index in np.flatnonzero(within)]


def _widest(ticks: Sequence[Tick]) -> float:
    return max((width_of(tick.label) for tick in ticks), default=0)


def _are_crowded(ticks: Sequence[Tick], axis: Axis, length: float) -> bool:
    places = length * _share_along(axis, [tick.value for tick in ticks])
    return any(
        abs(next_place - place) < (width_of(tick.label) + width_of(next_tick.label) + LABEL_GAP) / 2
        for (tick, place), (next_tick, next_place) in pairwise(zip(ticks, places, strict=True))
    )


def _rules(frame: Frame, x_ticks: Sequence[Tick], y_ticks: Sequence[Tick]) -> str:
    """The grid, the ticks and the border, as far as the axes ask for them."""
    x_axis, y_axis = frame.axes
    path = f"M0 0h{frame.width:g}v{frame.height:g}H0z" if x_axis.get("showline") else ""
    for x in frame.width * _share_along(x_axis, [tick.value for tick in x_ticks]):
        start, end = _reach(x_axis, frame.height)
        path += f"M{x:.1f} {frame.height - start:g}V{frame.height - end:g}"
    for y in frame.height * (1 - _share_along(y_axis, [tick.value for tick in y_ticks])):
        start, end = _reach(y_axis, frame.width)
        path += f"M{start:g} {y:.1f}H{end:g}"
    return f'<path d="{path}" {RULE}/>'


def _reach(axis: Axis, depth: float) -> tuple[float, float]:
    """Where a tick's rule starts and ends, measured from its axis into the plot."""
    return -TICK_LENGTH if axis.get("ticks") else 0, depth if axis.get("showgrid", True) else 0


def _x_label(frame: Frame, tick: Tick, is_slanted: bool) -> str:
    x, y = frame.width * float(_share_along(frame.axes[0], tick.value)), frame.height + LABEL_GAP + TYPE_SIZE / 2
    return _turned(x, y, -SLANT, text_at(0, 0, tick.label, anchor="end")) if is_slanted else text_at(x, y, tick.label)


def _y_label(frame: Frame, tick: Tick) -> str:
    y = frame.height * (1 - float(_share_along(frame.axes[1], tick.value)))
    if angle := frame.axes[1].get("tickangle"):
        return _turned(-LABEL_GAP - TYPE_SIZE / 2, y, angle, text_at(0, 0, tick.label))
    return text_at(-LABEL_GAP, y, tick.label, anchor="end")


def _fitted_title(x: float, y: float, title: str, room: float) -> str:
    """A long one is set smaller."""
    return title and text_at(x, y, title, TYPE_SIZE * min(1, room / width_of(title)))


def _turned(x: float, y: float, angle: float, svg: str) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) rotate({angle})">{svg}</g>'


def _names_on_lines(marks: Sequence[Trace], frame: Frame, language: str) -> list[str]:
    """Those that differ only in colour, which a printer may lose. Fixed places keep an animation calm."""
    named = [mark for mark in marks if mark["mode"] == "lines" and mark.get("name") and not mark.get("fill")]
    looks = {(mark["line"]["dash"], mark["line"]["color"]) for mark in named}
    names = [mark["name"] for mark in named]
    alike = [mark for mark in named if sum(dash == mark["line"]["dash"] for dash, _colour in looks) > 1]
    written = []
    for mark, share in zip(alike, cycle(NAME_SHARES)):
        name = translate(mark["name"], language)
        length = width_of(name, NAME_SIZE) + NAME_SIZE / 2
        run = _run_in_view(frame.pixels(mark["x"], mark["y"]), frame)
        if names.count(mark["name"]) > 1 or len(run) < 2 * length:
            continue
        first = round(share * (len(run) - length))
        start, end = run[first], run[first + int(length) - 1]
        (x, y), (across, down) = (start + end) / 2, end - start
        paper = (
            f'<rect x="{-length / 2:.1f}" y="-7" width="{length:.1f}" height="14" rx="4" fill="#fff" opacity="0.85"/>'
        )
        words = text_at(0, 0, name, NAME_SIZE, more=f'fill="{mark["line"]["color"]}"')
        written.append(_turned(x, y, round((math.degrees(math.atan2(down, across)) + 90) % 180 - 90), paper + words))
    return written


def _run_in_view(corners: Array, frame: Frame) -> Array:
    """Places a pixel apart, along the longest stretch of a curve that is unbroken and clear of the frame's edges."""
    runs = [np.empty((0, 2))]
    for piece in _pieces(corners, np.isfinite(corners.sum(-1))):
        way = np.append(0, np.cumsum(np.hypot(*np.diff(piece, axis=0).T)))
        places = np.column_stack([np.interp(np.arange(way[-1]), way, values) for values in piece.T])
        far_corner = np.array([frame.width, frame.height]) - LABEL_GAP
        runs += _pieces(places, ((places > LABEL_GAP) & (places < far_corner)).all(-1))
    return max(runs, key=len)


def _pieces(places: Array, kept: Array) -> list[Array]:
    """Each unbroken stretch of the kept ones."""
    ends = np.flatnonzero(np.diff(kept, prepend=False, append=False)).reshape(-1, 2)
    return [places[start:end] for start, end in ends]


def _clipped(svg: str, frame: Frame) -> str:
    """Equal frames get equal names, so that any pictures can share a page."""
    name = f"box-{frame.width:.0f}-{frame.height:.0f}"
    box = f'<rect width="{frame.width:.0f}" height="{frame.height:.0f}"/>'
    return f'<clipPath id="{name}">{box}</clipPath><g clip-path="url(#{name})">{svg}</g>'


def contents(shading: Shading | None, marks: Sequence[Trace], frame: Frame, language: str = "en") -> str:
    """What stands inside a plot's axes, an element to a row."""
    elements = [_image(shading, frame)] if shading else []
    for mark in map(as_trace, marks):
        places = frame.pixels(mark["x"], mark["y"])
        if mark["mode"] == "lines":
            elements.append(_curve(mark, places))
        elif mark["mode"] == "markers":
            elements.append(_dots(mark, places))
        else:
            elements.append(_labels(mark, places, language))
    return "\n".join(filter(None, elements))


def _image(shading: Shading, frame: Frame) -> str:
    corners = frame.pixels([shading.left, shading.right], [shading.top, shading.bottom])
    (x, y), (width, height) = corners[0], corners[1] - corners[0]
    box = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<image {box} preserveAspectRatio="none" href="{shading.layout_image()["source"]}"/>'


def _curve(mark: Trace, places: Array) -> str:
    there = np.isfinite(places.sum(-1))
    continues = np.append(False, there[:-1])[there]
    steps = zip(continues.tolist(), places[there].tolist(), strict=True)
    path = "".join(f"{'L' if on else 'M'}{x:g} {y:g}" for on, (x, y) in steps)
    line = mark["line"]
    fill = line["color"] if mark.get("fill") else "none"
    look = f'fill="{fill}" {stroke(line["color"], line["width"], line["dash"])} opacity="{mark.get("opacity", 1):g}"'
    return path and f'<path d="{path}" {look}/>'


def _dots(mark: Trace, places: Array) -> str:
    marker = mark["marker"]
    there = places[np.isfinite(places.sum(-1))].tolist()
    return symbols(there, marker["symbol"], marker["size"], marker["color"], mark.get("opacity", 1))


def _labels(mark: Trace, places: Array, language: str) -> str:
    lift, side = mark["textposition"].split()
    size, fill = mark["textfont"]["size"], f'fill="{mark["textfont"]["color"]}"'
    return "".join(
        text_at(x, y - LIFTS[lift] * size, translate(words, language), size, ANCHORS[side], fill)
        for (x, y), words in zip(places.tolist(), mark["text"], strict=True)
        if math.isfinite(x + y)
    )
