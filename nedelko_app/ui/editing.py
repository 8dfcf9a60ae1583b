"""Editing a sample by hand: what each gesture does to the log of edits."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from nedelko_core.distributions import Distribution
from nedelko_core.edits import MAX_EDITS, Edit, edited_sample, edits_from_text, edits_to_text, numbered
from nedelko_core.formats.links import Changes, Custom
from nedelko_core.words import _

from .controls import Button, Gesture
from .form import Form

EDITS = Custom(edits_from_text, edits_to_text, _("up to {most} whole edits", most=MAX_EDITS))
EDITING = Gesture(_("Editing points"))
NEW_LABELS = {"positive": 1, "negative": -1}


def read_edits(form: Form, model: Distribution, n: float, seed: int) -> tuple[Edit, ...]:
    """The edits that apply to this sample, with the tools that make more."""
    log = form.value("edits", EDITS, ())
    cleared = form.value("cleared", EDITS, (), private=True)
    if n == math.inf:
        return ()
    log = _without_orphans(log, form)

    def change(gesture: Mapping[str, Any]) -> Changes:
        return _saved(_after(gesture, log, model, int(n), seed))

    form.offer("edits", EDITING, len(log), change, place="inline")
    form.companion("undo", "edits", _undo(bool(log or cleared)), _saved(log[:-1] if log else cleared), "inline")
    form.companion("clear", "edits", _clear(bool(log)), {"edits": None, "cleared": edits_to_text(log)}, "inline")
    return _leaving_a_point(log, int(n))


@cache
def _undo(enabled: bool) -> Button:
    return Button(_("Undo"), _("Take back the last edit."), enabled=enabled)


@cache
def _clear(enabled: bool) -> Button:
    return Button(_("Clear"), _("Take back all edits."), enabled=enabled)


def _saved(log: Sequence[Edit]) -> Changes:
    return {"edits": edits_to_text(log), "cleared": None}


def _after(
    gesture: Mapping[str, Any], log: tuple[Edit, ...], model: Distribution, n: int, seed: int
) -> tuple[Edit, ...]:
    """The log with one more edit. A gesture on a point that has gone meanwhile is dropped."""
    action, point, at = gesture["action"], gesture.get("point"), gesture.get("at")
    sample = edited_sample(model, n, seed, _leaving_a_point(log, n))
    labels = dict(zip(sample.ids.tolist(), sample.y.tolist(), strict=True))
    if action in NEW_LABELS:
        edit = Edit(None, NEW_LABELS[action], at)
    elif point not in labels:
        return log
    elif action == "move":
        edit = Edit(point, labels[point], at)
        if not gesture.get("begins") and log and log[-1].point == point and log[-1].at:
            log = log[:-1]  # the steps of one drag are one edit
    elif action == "flip":
        edit = Edit(point, -labels[point])
    elif len(labels) > 1:
        edit = Edit(point, 0)
    else:
        raise ValueError(_("The last point cannot be deleted."))
    if len(log) >= MAX_EDITS:
        raise ValueError(_("A sample takes up to {most} edits. Undo or clear some first.", most=MAX_EDITS))
    return (*log, edit)


def _without_orphans(log: tuple[Edit, ...], form: Form) -> tuple[Edit, ...]:
    """A link may hold an edit of an added point that was never added. Only that edit is dropped."""
    kept = [edit for _point, edit in numbered(log)]
    if len(kept) < len(log):
        form.warnings.append(_("The link edits an added point that does not exist. That edit is left out."))
        form.link["edits"] = edits_to_text(kept)
    return tuple(kept)


def _leaving_a_point(log: tuple[Edit, ...], n: int) -> tuple[Edit, ...]:
    """If a smaller N would leave no point, the last deletions wait in the log until N grows again."""
    while log and not _any_point_left(log, n):
        last = max(index for index, edit in enumerate(log) if edit.label == 0)
        log = log[:last] + log[last + 1 :]
    return log


def _any_point_left(log: tuple[Edit, ...], n: int) -> bool:
    labels = {point: edit.label for point, edit in numbered(log)}
    return any(labels.values()) or sum(0 <= point < n for point in labels) < n
