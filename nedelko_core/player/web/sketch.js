// Axes for the time before Plotly has loaded, which is most of a page's start. They stand about where its own will.

const TICK_ROOM = { x: 80, y: 40 }; // pixels, as in Plotly
const TITLE_SCALE = 1.2;
const LABEL_GAP = 7;
const TITLE_GAP = 4; // from the edge of the plot's box

function roundStep(rough) {
  const decade = 10 ** Math.floor(Math.log10(rough));
  return decade * [2, 5, 10].find((factor) => decade * factor >= rough);
}

// Each tick's value and label.
function ticksOf({ range, type, dtick, tickvals, ticktext, showticklabels }, room) {
  const label = (value) => String(Number(value.toPrecision(12))).replace("-", "−");
  if (showticklabels === false) return [];
  if (tickvals) return Array.from(tickvals, (value, i) => [value, ticktext?.[i] ?? label(value)]);
  const [low, high] = [Math.min(...range), Math.max(...range)];
  const step = dtick ?? roundStep((high - low) / (Math.min(Math.max(room, 4), 9) + 1));
  const first = Math.ceil(low / step);
  const places = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
  return places.map((place) => (type === "log" ? 10 ** place : place)).map((value) => [value, label(value)]);
}

export function sketchAxes(pen, { xaxis, yaxis, margin, font }, area, look) {
  const { left, top, width, height } = area;
  pen.save();
  pen.scale(look.ratio, look.ratio);
  Object.assign(pen, { font: `${font.size}px ${look.font}`, fillStyle: look.ink, strokeStyle: xaxis.gridcolor });
  pen.strokeRect(left, top, width, height);
  Object.assign(pen, { textAlign: "right", textBaseline: "middle" });
  for (const [value, text] of ticksOf(yaxis, height / TICK_ROOM.y)) pen.fillText(text, left - LABEL_GAP, area.y(value));
  Object.assign(pen, { textAlign: "center", textBaseline: "top" });
  for (const [value, text] of ticksOf(xaxis, width / TICK_ROOM.x)) {
    pen.fillText(text, area.x(value), top + height + LABEL_GAP);
  }
  pen.font = `${TITLE_SCALE * font.size}px ${look.font}`;
  pen.fillText(xaxis.title.text, left + width / 2, top + height + margin.b - font.size - TITLE_GAP);
  pen.rotate(-Math.PI / 2);
  pen.fillText(yaxis.title.text, -top - height / 2, left - margin.l + TITLE_GAP);
  pen.restore();
}
