// Paints the lines, markers and words of figures/layers.py on a canvas, fast enough to keep up with a drag.

import { newPen } from "./dom.js";
import { StampedLayer, stampOf } from "./stamps.js";
import { DASHES, inked } from "./theme.js";

const CORNERS = {
  square: [-1, -1, 1, -1, 1, 1, -1, 1],
  diamond: [0, -1.3, 1.3, 0, 0, 1.3, -1.3, 0],
  "triangle-up": [0, -1.3, 1.2, 0.8, -1.2, 0.8],
  "triangle-down": [0, 1.3, 1.2, -0.8, -1.2, -0.8],
};
const TEXT_BASELINES = { top: "bottom", middle: "middle", bottom: "top" };
const TEXT_ALIGNMENTS = { left: "right", center: "center", right: "left" };
const MANY_MARKERS = 250; // in one mark, from which they are stamped
const MOST_SPRITES = 500;
const sprites = new Map();

/**
 * The canvas must be blank. `area` maps a plot's units to CSS pixels.
 * @param {CanvasRenderingContext2D} pen
 * @param {nk.Mark[]} marks
 * @param {Look} look
 */
export function paintMarks(pen, marks, area, look) {
  const { ratio } = look;
  const scaled = { x: (value) => area.x(value) * ratio, y: (value) => area.y(value) * ratio };
  const box = [area.left, area.top, area.width, area.height].map((length) => Math.round(length * ratio));
  const stamped = stampedAmong(marks);
  if (stamped.length && box[2] > 0 && box[3] > 0) layerOf(stamped, box, scaled, look).putOn(pen);
  pen.save();
  pen.beginPath();
  pen.rect(box[0], box[1], box[2], box[3]);
  pen.clip();
  for (const mark of marks) {
    pen.globalAlpha = mark.opacity ?? 1;
    if (mark.mode === "lines") paintLines(pen, mark, scaled, look);
    else if (mark.mode === "text") paintTexts(pen, mark, scaled, look);
    else if (!stamped.includes(mark)) paintMarkers(pen, mark, scaled, look);
  }
  pen.restore();
}

// Stamps lie under all other marks. So the markers before them are stamped too, or they would come to hide them.
/** @param {nk.Mark[]} marks */
function stampedAmong(marks) {
  const markers = marks.filter((mark) => mark.mode === "markers");
  return markers.slice(0, markers.findLastIndex((mark) => mark.x.length >= MANY_MARKERS) + 1);
}

/** @param {nk.Markers[]} marks @param {number[]} box */
function layerOf(marks, [left, top, width, height], at, look) {
  const layer = new StampedLayer(left, top, width, height);
  for (const mark of marks) {
    const image = sprite(mark.marker, look);
    const stamp = stampOf(image, mark.opacity ?? 1);
    placeMarkers(mark, at, image, (x, y) => layer.stamp(stamp, x, y));
  }
  return layer;
}

// Calls `put` with the corner of each marker's image.
/** @param {nk.Markers} mark */
function placeMarkers({ x, y, only }, at, image, put) {
  const half = image.width / 2;
  for (let i = 0; i < x.length; i++) {
    if ((only && !only[i]) || !Number.isFinite(x[i]) || !Number.isFinite(y[i])) continue;
    put(Math.round(at.x(x[i]) - half), Math.round(at.y(y[i]) - half));
  }
}

// One pixel a cell, for the browser to stretch.
/** @param {CanvasRenderingContext2D} pen @param {nk.Shading} shading */
export function paintShading(pen, { amounts, colours, columns, rows }) {
  const { canvas } = pen;
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  const palette = colours.map((hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)));
  const image = new ImageData(columns, rows);
  const { data } = image;
  const cells = columns * rows;
  for (let cell = 0; cell < cells; cell++) {
    let opacity = 0;
    let red = 0;
    let green = 0;
    let blue = 0;
    for (let k = 0; k < palette.length; k++) {
      const amount = amounts[k * cells + cell];
      opacity += amount;
      red += amount * palette[k][0];
      green += amount * palette[k][1];
      blue += amount * palette[k][2];
    }
    if (!opacity) continue;
    const at = 4 * ((rows - 1 - Math.floor(cell / columns)) * columns + (cell % columns));
    data[at] = red / opacity;
    data[at + 1] = green / opacity;
    data[at + 2] = blue / opacity;
    data[at + 3] = opacity;
  }
  pen.putImageData(image, 0, 0);
}

function sprite({ symbol, size, color }, look) {
  const colour = inked(color, look);
  const scale = look.ratio * look.zoom;
  const key = [symbol, size.toFixed(1), colour, scale].join();
  if (sprites.has(key)) return sprites.get(key);
  if (sprites.size > MOST_SPRITES) sprites.clear();
  const side = 2 * Math.ceil((0.7 * size + 1) * scale);
  const pen = newPen(side, side);
  const shape = symbol.replace("-open", "");
  pen.setTransform(scale, 0, 0, scale, side / 2, side / 2);
  traceSymbol(pen, shape, size / 2);
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: size > 6 ? 1.4 : 1 });
  if (shape === symbol) pen.fill();
  else pen.stroke();
  sprites.set(key, pen.canvas);
  return pen.canvas;
}

function traceSymbol(pen, shape, radius) {
  if (shape === "x-thin") {
    for (const end of [-radius, radius]) {
      pen.moveTo(-radius, end);
      pen.lineTo(radius, -end);
    }
  } else if (CORNERS[shape]) {
    for (let i = 0; i < CORNERS[shape].length; i += 2)
      pen.lineTo(CORNERS[shape][i] * radius, CORNERS[shape][i + 1] * radius);
    pen.closePath();
  } else {
    pen.arc(0, 0, radius, 0, 2 * Math.PI);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {nk.Markers} mark @param {Look} look */
function paintMarkers(pen, mark, at, look) {
  const image = sprite(mark.marker, look);
  placeMarkers(mark, at, image, (left, top) => pen.drawImage(image, left, top));
}

/** @param {CanvasRenderingContext2D} pen @param {nk.Lines} mark @param {Look} look */
function paintLines(pen, { x, y, line, fill }, at, look) {
  const colour = inked(line.color, look);
  const scale = look.ratio * look.zoom;
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: line.width * scale, lineJoin: "round" });
  pen.setLineDash(DASHES[line.dash].map((length) => length * scale));
  const finish = () => {
    if (fill) pen.fill();
    if (line.width) pen.stroke();
    pen.beginPath();
  };
  pen.beginPath();
  let down = false;
  for (let i = 0; i < x.length; i++) {
    const there = Number.isFinite(x[i]) && Number.isFinite(y[i]);
    if (there && down) pen.lineTo(at.x(x[i]), at.y(y[i]));
    else if (there) pen.moveTo(at.x(x[i]), at.y(y[i]));
    else if (down && !fill) finish(); // a fan's lines all cross, and as one path would take ten times as long
    down = there;
  }
  finish();
}

/** @param {CanvasRenderingContext2D} pen @param {nk.Texts} mark @param {Look} look */
function paintTexts(pen, { x, y, text, textposition, textfont }, at, look) {
  const [up, across] = textposition.split(" ");
  const size = look.zoom > 1 ? Math.max(textfont.size * look.zoom, look.size) : textfont.size;
  pen.font = `${size * look.ratio}px ${look.font}`;
  pen.fillStyle = inked(textfont.color, look);
  pen.textBaseline = TEXT_BASELINES[up];
  pen.textAlign = TEXT_ALIGNMENTS[across];
  for (let i = 0; i < x.length; i++) pen.fillText(text[i], at.x(x[i]), at.y(y[i]));
}
