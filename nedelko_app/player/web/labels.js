// Lines that differ only in colour get their names written on them, where there is most room.

import { newPen } from "./dom.js";
import { inked } from "./theme.js";

const STEP = 6; // pixels between the places at which a line is sampled
const CLEARANCE = 3; // pixels round a label
const SHORT_NAME = 3; // letters
const FAINT = 0.5; // an opacity, below which a line is one of a fan
const MOST_AVOIDED = 300; // markers in a mark; a larger sample leaves no gaps to find
// What counts against a place, beside each sample of another mark that the label would hide.
const COSTS = { otherLabel: 1000, near: 0.5, bend: 2, middle: 6, move: 30, shortened: 25 };
const FINENESS = 2; // of a label's image beside the screen, so that it stays sharp when it is turned

/**
 * A line goes by its own name. If it has none, or shares it with a line of another colour, it takes that of the one
 * card that has its look.
 * @param {nk.Mark[]} marks
 * @param {nk.Card[]} cards
 */
export function namedLines(marks, cards) {
  const lines = [];
  const strokes = marks.filter((mark) => mark.mode === "lines").filter(({ fill }) => !fill);
  for (const mark of strokes) {
    const { color, dash } = mark.line;
    const keys = cards.filter((card) => card.colour === color && card.dash === dash);
    const isOwn = mark.name && !strokes.some((other) => other.name === mark.name && other.line.color !== color);
    const name = !isOwn && keys.length === 1 ? keys[0].name : mark.name;
    if (name) lines.push({ name, colour: color, dash, mark });
  }
  return lines;
}

export class Labels {
  shares = new Map(); // how far along its line each name stood last, so that it does not hop about during a drag
  images = new Map(); // by colour and text. A canvas would shape slanted letters anew at every angle
  /** @type {Look | null} */
  look = null; // that the images were made for

  /** @param {CanvasRenderingContext2D} pen @param {nk.Mark[]} marks @param {nk.Card[]} cards */
  paint(pen, marks, cards, area, look) {
    const lines = namedLines(marks, cards);
    const unmarked = lines.filter(({ mark }) => !mark.through); // handles tell a line apart
    const alike = unmarked.filter((one) =>
      unmarked.some((other) => other.dash === one.dash && other.colour !== one.colour),
    );
    if (!alike.length) return;
    const bold = lines.filter(({ mark }) => (mark.opacity ?? 1) >= FAINT);
    const runs = new Map(bold.map(({ mark }) => [mark, longestRun(mark, area)]));
    const obstacles = new Map([...runs, ...markerPlaces(marks, area)]);
    const handles = lines.flatMap(({ mark }) => mark.through ?? []);
    const taken = handles.map(([x, y]) => [area.x(x), area.y(y)]);
    const names = [...new Set(alike.map((line) => line.name))];
    for (const name of names) {
      const namesakes = alike.filter((line) => line.name === name);
      const runOf = ({ mark }) => runs.get(mark) ?? [];
      const line = namesakes.sort((one, other) => runOf(other).length - runOf(one).length)[0];
      const run = runs.get(line.mark) ?? longestRun(line.mark, area);
      const others = [...obstacles.keys()].filter((mark) => mark !== line.mark).map((mark) => obstacles.get(mark));
      const labels = wordings(name, names).map((text) => this.label(text, line.colour, look));
      const boxes = labels.flatMap((label) => placesAlong(run, label, area));
      const box = this.bestPlace(name, boxes, others, taken);
      if (!box) continue;
      taken.push(...outlineOf(box));
      this.shares.set(name, box.share);
      write(pen, box, look);
    }
  }

  /** @param {string} text @param {string} colour @param {Look} look */
  label(text, colour, look) {
    if (look !== this.look) this.images.clear();
    this.look = look;
    const key = `${colour} ${text}`;
    if (!this.images.has(key)) this.images.set(key, labelOf(text, colour, look));
    return this.images.get(key);
  }

  // The likeliest places go first, so that most of the rest are given up after a few obstacles.
  bestPlace(name, boxes, others, taken) {
    const before = this.shares.get(name);
    const candidates = boxes.map((box) => {
      const fromEnd = Math.min(box.share, 1.05 - box.share);
      const moved = before === undefined ? 0 : Math.min(Math.abs(box.share - before), 0.2);
      const shape = COSTS.bend * box.bend + (box.label.text === name ? 0 : COSTS.shortened);
      return { box, cost: shape + COSTS.middle * fromEnd + COSTS.move * moved };
    });
    let best = null;
    let least = COSTS.otherLabel;
    for (let { box, cost } of candidates.sort((one, other) => one.cost - other.cost)) {
      for (const places of others) if (cost < least) cost += crowding(box, places, least - cost);
      if (cost < least && !taken.some((place) => gapTo(box, place) < CLEARANCE)) [best, least] = [box, cost];
    }
    return best;
  }
}

// A name, and for a tight place its first letters, if no other name begins with them.
function wordings(name, names) {
  const start = name.slice(0, SHORT_NAME);
  const isUnique = names.every((other) => other === name || !other.startsWith(start));
  return isUnique && name.length > 2 * SHORT_NAME ? [name, `${start}.`] : [name];
}

function isInside({ x, y, cos, sin, length, depth }, { left, top, width, height }) {
  const across = (length * Math.abs(cos) + depth * Math.abs(sin)) / 2;
  const up = (length * Math.abs(sin) + depth * Math.abs(cos)) / 2;
  return left <= x - across && x + across <= left + width && top <= y - up && y + up <= top + height;
}

/** @param {nk.Mark[]} marks @returns {[nk.Mark, number[][]][]} */
function markerPlaces(marks, area) {
  return marks
    .filter((mark) => mark.mode === "markers")
    .filter(({ x }) => x.length <= MOST_AVOIDED)
    .map((mark) => {
      const places = [];
      for (let i = 0; i < mark.x.length; i++)
        if (!mark.only || mark.only[i]) places.push([area.x(mark.x[i]), area.y(mark.y[i])]);
      return [mark, places];
    });
}

// Evenly spaced pixels along the longest stretch of a line that is unbroken and in view.
/** @param {nk.Mark} mark */
function longestRun({ x, y }, area) {
  const pixelAt = (i) => [area.x(x[i] ?? Number.NaN), area.y(y[i] ?? Number.NaN)];
  let longest = [];
  let run = [];
  let ahead = 0; // how far into the next segment the next sample is
  for (let i = 1; i < x.length; i++) {
    const [[x1, y1], [x2, y2]] = [pixelAt(i - 1), pixelAt(i)];
    const [start, end] = partInView(x1, y1, x2, y2, area);
    if (start !== 0) [run, ahead] = [[], 0];
    if (!(start < end)) continue;
    const length = Math.hypot(x2 - x1, y2 - y1);
    let along = start * length + ahead;
    for (; along < end * length; along += STEP)
      run.push([x1 + ((x2 - x1) * along) / length, y1 + ((y2 - y1) * along) / length]);
    ahead = along - end * length;
    if (run.length > longest.length) longest = run;
  }
  return longest;
}

// The shares of a segment at which it enters the area and leaves it. If it misses, the first is not the less.
function partInView(x1, y1, x2, y2, { left, top, width, height }) {
  const crossings = (from, to, low, high) => [(low - from) / (to - from), (high - from) / (to - from)];
  const across = crossings(x1, x2, left - 0.5, left + width + 0.5);
  const up = crossings(y1, y2, top - 0.5, top + height + 0.5);
  return [Math.max(0, Math.min(...across), Math.min(...up)), Math.min(1, Math.max(...across), Math.max(...up))];
}

// The boxes that a label could take. It lies on a straight line, and beside a curve, whose shape it must not hide.
function placesAlong(run, label, area) {
  const { length, depth } = label;
  const span = Math.min(Math.ceil(length / STEP), run.length - 1);
  if (span * STEP < length / 2) return [];
  const chord = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
  const isStraight = chord(run[0], run.at(-1)) > STEP * (run.length - 1) - 0.01;
  const boxes = [];
  for (let first = 0; first + span < run.length; first += 2) {
    const [[x1, y1], [x2, y2]] = [run[first], run[first + span]];
    const straight = chord(run[first], run[first + span]);
    const forward = x2 < x1 ? -straight : straight; // a label reads from left to right
    const [cos, sin] = [(x2 - x1) / forward, (y2 - y1) / forward];
    const bend = STEP * span - straight;
    for (const aside of isStraight ? [0] : [-0.8 * depth, 0.8 * depth]) {
      const [x, y] = [(x1 + x2) / 2 - aside * sin, (y1 + y2) / 2 + aside * cos];
      const box = { label, x, y, cos, sin, length, depth, bend, share: (first + span / 2) / run.length };
      if (isInside(box, area)) boxes.push(box);
    }
  }
  return boxes;
}

function placeIn({ x, y, cos, sin }, along, across) {
  return [x + along * cos - across * sin, y + along * sin + across * cos];
}

function outlineOf(box) {
  const places = [];
  for (let along = -box.length / 2; along < box.length / 2 + STEP; along += STEP)
    places.push(placeIn(box, along, -box.depth / 2), placeIn(box, along, box.depth / 2));
  return places;
}

// How far a place is above or below a box, or Infinity if it is clear of the box's ends.
function gapTo({ x, y, cos, sin, length, depth }, place) {
  const right = place[0] - x;
  const down = place[1] - y;
  if (Math.abs(right * cos + down * sin) >= length / 2 + CLEARANCE) return Number.POSITIVE_INFINITY;
  return Math.abs(down * cos - right * sin) - depth / 2;
}

// What the places under a box and near it cost, counted only up to `enough`.
function crowding(box, places, enough) {
  let cost = 0;
  for (let i = 0; i < places.length && cost < enough; i++) {
    const gap = gapTo(box, places[i]);
    if (gap < box.depth) cost += COSTS.near + Number(gap < CLEARANCE);
  }
  return cost;
}

/** @param {string} text @param {string} colour @param {Look} look */
function labelOf(text, colour, look) {
  const scale = FINENESS * look.ratio;
  const [length, depth] = [Math.ceil(look.widthOf(text) + look.size / 2), Math.ceil(look.size + 2)];
  const pen = newPen(length * scale, depth * scale);
  pen.scale(scale, scale);
  Object.assign(pen, { fillStyle: look.paper, globalAlpha: 0.85 });
  pen.roundRect(0, 0, length, depth, depth / 3);
  pen.fill();
  Object.assign(pen, { fillStyle: inked(colour, look), globalAlpha: 1 });
  Object.assign(pen, { font: `${look.size}px ${look.font}`, textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, length / 2, depth / 2);
  return { text, image: pen.canvas, length, depth };
}

function write(pen, { label, x, y, cos, sin, length, depth }, { ratio }) {
  pen.setTransform(ratio * cos, ratio * sin, -ratio * sin, ratio * cos, ratio * x, ratio * y);
  pen.drawImage(label.image, -length / 2, -depth / 2, length, depth);
  pen.resetTransform();
}
