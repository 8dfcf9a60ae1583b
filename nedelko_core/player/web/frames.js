// The sheets at the stops of one slider. They hold for as long as nothing else changes.

const SECONDS_A_REQUEST = 0.08; // a gesture may have to wait for one
const SECONDS_IF_AWAITED = 0.04; // the picture is waiting for this one
// As shares of the slider: once a stop that is `near` is missing, all are fetched up to `far`. Most drags are short, so
// a class's server is spared the rest.
const AHEAD = { near: 0.16, far: 0.34 };
const AROUND = { near: 0.04, far: 0.1 };
const USUAL_WAIT = 0.1; // seconds
const LONGEST_GUESS = 0.015; // seconds a frame, before any has been timed: a page's first sheet also loads its code

export class Frames {
  sheets = new Map();
  tooCostly = false;
  delay = 1; // how many usual waits the last reply took: a slow line or a full server needs a longer look ahead
  direction = 0; // in which the thumb last moved

  constructor(control, secondsEach) {
    this.stops = control.options.map((option) => option.text);
    this.secondsEach = Math.min(secondsEach, LONGEST_GUESS);
    this.index = control.index;
  }

  // The stops to ask for next, the nearest to this one first.
  wanted(index, awaited = false) {
    if (this.tooCostly) return [];
    this.direction = Math.sign(index - this.index) || this.direction;
    this.index = index;
    const within = (i, limit) => {
      const isAhead = Math.sign(i - index) === this.direction;
      const share = isAhead ? AHEAD[limit] * this.delay : AROUND[limit];
      return Math.abs(i - index) <= 1 + share * this.stops.length;
    };
    const missing = [...this.stops.keys()].filter((i) => within(i, "far") && !this.sheets.has(this.stops[i]));
    if (!missing.some((i) => within(i, "near"))) return [];
    missing.sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
    const count = Math.max(
      1,
      Math.floor((awaited && this.delay === 1 ? SECONDS_IF_AWAITED : SECONDS_A_REQUEST) / this.secondsEach),
    );
    return missing.slice(0, count).map((i) => this.stops[i]);
  }

  // A reply with no frames means that they took too long.
  take(stops, { frames, seconds }, waited) {
    this.delay = Math.max(1, waited / USUAL_WAIT);
    if (!frames) {
      this.tooCostly = stops.length === 1;
      this.secondsEach = SECONDS_A_REQUEST / Math.ceil(stops.length / 4);
      return;
    }
    for (const [i, sheet] of frames.entries()) this.sheets.set(stops[i], sheet);
    this.secondsEach = seconds / frames.length;
  }
}
