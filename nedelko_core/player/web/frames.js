// The sheets at the stops of one slider. They hold for as long as nothing else changes.

const SECONDS_A_REQUEST = 0.09; // a gesture may have to wait for one
// As shares of the slider: once a stop this near is missing, all are fetched this far. Most drags go no further.
const NEAR = 0.2;
const FAR = 0.45;

export class Frames {
  sheets = new Map();
  tooCostly = false;

  constructor(control, secondsEach) {
    this.stops = control.options.map((option) => option.text);
    this.secondsEach = secondsEach;
  }

  // The stops to ask for next, the nearest to this one first.
  wanted(index) {
    if (this.tooCostly) return [];
    const distance = (i) => Math.max(Math.abs(i - index) - 1, 0) / this.stops.length;
    const missing = [...this.stops.keys()].filter((i) => distance(i) <= FAR && !this.sheets.has(this.stops[i]));
    if (!missing.some((i) => distance(i) <= NEAR)) return [];
    missing.sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
    const count = Math.max(1, Math.floor(SECONDS_A_REQUEST / this.secondsEach));
    return missing.slice(0, count).map((i) => this.stops[i]);
  }

  // A reply with no frames means that they took too long.
  take(stops, { frames, seconds }) {
    if (!frames) {
      this.tooCostly = stops.length === 1;
      this.secondsEach = SECONDS_A_REQUEST / Math.ceil(stops.length / 4);
      return;
    }
    for (const [i, sheet] of frames.entries()) this.sheets.set(stops[i], sheet);
    this.secondsEach = seconds / frames.length;
  }
}
