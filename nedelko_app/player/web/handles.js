// Marks that are tied to two handles, such as the line through them. They follow a drag without waiting for Python.

const LINE_REACH = 1000; // in widths of the view, so that the line crosses it wherever its handles are

// The two handles at the places that a mark names, if it names any.
/** @param {nk.Mark} mark @param {nk.Handle[]} handles */
function handlesOf({ through }, handles) {
  const standsAt = (place) => (handle) => handle.at[0] === place[0] && handle.at[1] === place[1];
  const pair = through ? [handles.find(standsAt(through[0])), handles.findLast(standsAt(through[1]))] : [];
  const [from, to] = pair;
  return from && to ? [from, to] : [];
}

export function isTied(handle, marks, handles) {
  return marks.some((mark) => handlesOf(mark, handles).includes(handle));
}

// The marks, with those that are tied to handles put where `placeOf` says that the handles are now.
/** @param {nk.Plot} plot @param {nk.Handle[]} handles */
export function followingHandles({ marks, layout }, handles, placeOf) {
  const [left, right] = layout.xaxis.range;
  return marks.map((mark) => {
    const pair = handlesOf(mark, handles);
    if (!mark.through || pair.every((handle) => placeOf(handle) === handle.at)) return mark;
    const pose = poseOf(pair.map(placeOf));
    const reach = LINE_REACH * (right - left);
    const shape = mark.endless ? [-reach, reach].map((along) => [along, 0]) : shapeOf(mark, poseOf(mark.through));
    const x = shape.map(([along, across]) => pose.x + along * pose.cos - across * pose.sin);
    const y = shape.map(([along, across]) => pose.y + along * pose.sin + across * pose.cos);
    return { ...mark, x, y };
  });
}

// The middle of two places, and the direction from the first to the second. Two in one place have none.
/** @param {number[][]} places */
function poseOf([[x1, y1], [x2, y2]]) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2, cos: (x2 - x1) / length, sin: (y2 - y1) / length };
}

// A mark's corners, as measured along a pose and across it.
/** @param {nk.Mark} mark */
function shapeOf(mark, { x, y, cos, sin }) {
  return Array.from(mark.x, (_, i) => {
    const [right, up] = [mark.x[i] - x, mark.y[i] - y];
    return [right * cos + up * sin, up * cos - right * sin];
  });
}
