// The sheets at the stops of one slider. They hold for as long as nothing else changes.

const SECONDS_A_REQUEST = 0.08; // a gesture may have to wait for one
const SECONDS_IF_AWAITED = 0.04; // the picture is waiting for this one
// Once a stop that the thumb is about to reach is missing, all are fetched within this share of the slider. A request
// costs the server as much as twenty frames do, so it reaches far; but most drags are short, so the rest are spared.
const REACH = 0.25;
const FARTHEST = 0.4; // however thin the stops are. The far end of a slider, such as N's, may be the costly one
// In lengths that the thumb goes while a reply is on its way: what it is about to reach, and the least that is then fetched.
const LEADS = { near: 1, far: 3 };
const LEFT_OVER = 20; // so few stops at a slider's cheap end are not left for a request of their own
const PASSED = 3; // a stop that the thumb will have passed counts as this many times as far
const USUAL_WAIT = 0.1; // seconds
const SPEED_SECONDS = 0.15; // over which the thumb's speed is taken
const FIRST_GUESS = 0.004; // seconds a frame, until some are timed. The sheet on show is no guide: it may have been cached
const LEAST_GUESS = 0.001; // however quick another slider's frames were

export class Frames {
  sheets = new Map();
  tooCostly = false; // then each stop is asked for as the thumb reaches it
  isBlank = false; // whether its sheets have no results until they are refined
  stride; // a full server makes only every so many stops
  secondsEach;
  waited = 0; // seconds, for the last reply
  direction = 0; // in which the thumb last moved
  moves = []; // its latest in that direction

  constructor(control, stride = 1, guess = FIRST_GUESS) {
    this.stride = stride;
    this.secondsEach = Math.max(guess, LEAST_GUESS);
    this.stops = control.options.map((option) => option.text);
    this.index = control.index;
  }

  // The thumb has moved to this value, which need not be a stop.
  follow(value) {
    const index = this.stops.indexOf(value);
    if (index < 0 || index === this.index) return;
    const direction = Math.sign(index - this.index);
    const earlier = direction === this.direction ? this.recentMoves : [];
    this.moves = [...earlier, { index, time: performance.now() / 1000 }];
    Object.assign(this, { index, direction });
  }

  get recentMoves() {
    return this.moves.filter(({ time }) => time > performance.now() / 1000 - SPEED_SECONDS);
  }

  // How many stops the thumb will pass while a reply is on its way.
  get lead() {
    const [first] = this.recentMoves;
    return first ? (Math.abs(this.index - first.index) * this.waited) / SPEED_SECONDS : 0;
  }

  // The sheet that is nearest to the thumb, on the way to it from this stop.
  toward(from) {
    const step = Math.sign(from - this.index);
    for (let i = this.index; i !== from; i += step) {
      if (this.sheets.has(this.stops[i])) return this.sheets.get(this.stops[i]);
    }
    return null;
  }

  // On a full server, the stop that a drag ends on in the place of one that was thinned out: the nearest that is here.
  standIn() {
    const distance = (i) => Math.abs(i - this.index);
    const near = [...this.stops.keys()].filter((i) => distance(i) <= this.stride / 2 && this.sheets.has(this.stops[i]));
    return this.stops[near.sort((a, b) => distance(a) - distance(b))[0]];
  }

  // The stops to ask for next, with the thumb at this one. They are in order, since a fit can start from the last.
  wanted(index, awaited) {
    if (this.tooCostly) return [];
    const { lead, direction, stride } = this;
    const isAhead = (i) => Math.sign(i - index) === direction;
    const offered = [...this.stops.keys()].filter((i) => i % stride === 0 || i === this.stops.length - 1);
    const lacking = offered.filter((i) => !this.sheets.has(this.stops[i]));
    if (!lacking.some((i) => Math.abs(i - index) <= stride + (isAhead(i) ? LEADS.near * lead : 0))) return [];
    const share = Math.min(stride * REACH, FARTHEST);
    const missing = lacking.filter((i) => {
      const reach = stride + Math.max(share * this.stops.length, isAhead(i) ? LEADS.far * lead : 0);
      return Math.abs(i - index) <= reach || (i < index && index <= reach + LEFT_OVER);
    });
    const remoteness = (i) => {
      const beyond = (i - index) * (direction || 1) - lead;
      if (i === index) return -1;
      return beyond < 0 && direction ? -PASSED * beyond : Math.abs(beyond);
    };
    missing.sort((a, b) => remoteness(a) - remoteness(b));
    const seconds = awaited && this.waited < USUAL_WAIT ? SECONDS_IF_AWAITED : SECONDS_A_REQUEST;
    const chosen = missing.slice(0, Math.max(1, Math.floor(seconds / this.secondsEach)));
    return chosen.sort((a, b) => a - b).map((i) => this.stops[i]);
  }

  // A reply with no frames means that they took too long. Blank ones mean that their results would.
  take(stops, { frames, seconds }, waited) {
    this.waited = waited;
    if (!frames) {
      this.tooCostly = stops.length === 1;
      this.secondsEach = SECONDS_A_REQUEST / Math.ceil(stops.length / 4);
      return;
    }
    this.isBlank = frames.some((sheet) => sheet.screen.blank);
    this.tooCostly = this.isBlank;
    if (this.isBlank) return;
    for (const [i, sheet] of frames.entries()) this.sheets.set(stops[i], sheet);
    this.secondsEach = seconds / frames.length;
  }
}
