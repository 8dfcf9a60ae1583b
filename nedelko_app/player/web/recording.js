// Sheets that were made beforehand, as export/recording.py wrote them. Each is found by its controls' settings.

import { decode } from "./wire.js";

const OTHER_CHOICE = 10; // further than any two numbers are apart
const JUST_CHANGED = 1000; // what was changed last is held to before all else

export function decodeText(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return decode(bytes);
}

// From 0 for equal texts. Numbers are compared by their ratio, since stops may be spread over decades.
function gapBetween(one, other) {
  if (one === other) return 0;
  const [a, b] = [one, other].map((text) => Number(text === "inf" ? Number.MAX_SAFE_INTEGER : text));
  const gap = Math.abs(a - b) / (Math.abs(a) + Math.abs(b) + 1e-9);
  return Number.isNaN(gap) ? OTHER_CHOICE : gap;
}

export class Recording {
  unpacked = [];

  constructor({ start, defaults, cells, presses, is_stuck: isStuck, reels, reel_length: reelLength }) {
    this.start = start;
    this.defaults = defaults;
    this.cells = cells;
    this.presses = presses;
    this.isStuck = isStuck;
    this.reels = reels;
    this.reelLength = reelLength;
    this.places = new Map(cells.map((cell, place) => [JSON.stringify(cell), place]));
  }

  // Answers as server/session.py does. `kept` holds the keys that chose this recording. Neither a prediction's guess
  // nor the projector's view needs a sheet of its own.
  async reply({ link, changes, slider, stops }, kept, words) {
    const { guess, guessed_at: guessedAt, present, lang: _language, ...settings } = link;
    let place = this.find(settings);
    const isExact = Object.keys(settings).every((key) => this.cells[place][key] === settings[key]);
    const warnings = isExact ? [] : [{ level: "warning", text: words.phrases.nearest }];
    const here = () => new URLSearchParams(this.cells[place]).toString();
    let guessed = guess ? { guess, guessed_at: guessedAt ?? here() } : {};
    let carried = present === "1" ? { present } : {};
    for (const change of changes ?? []) {
      if (change.key === "guess") guessed = { guess: change.value, guessed_at: here() };
      else if (change.key === "present") carried = change.value === "1" ? { present: "1" } : {};
      else place = this.after(place, change);
    }
    const sheetAt = async (at) => {
      const sheet = await this.sheet(at);
      const whole = { ...kept, ...this.cells[at], ...guessed, ...carried };
      const guide = sheet.guide && (await this.guide(sheet.guide, guessed, words.phrases));
      return { ...sheet, guide, link: whole, address: new URLSearchParams(whole).toString(), carried, warnings };
    };
    if (!slider) return { ...words, seconds: 0, sheet: await sheetAt(place) };
    const frames = stops.map((value) => sheetAt(this.after(place, { key: slider, value })));
    return { ...words, seconds: 0, frames: await Promise.all(frames) };
  }

  /** @param {nk.Guide} guide */
  async guide(guide, guessed, phrases) {
    const prediction = guide.prediction && (await this.judged(guide.prediction, guessed, phrases));
    if (!this.isStuck || !guide.task) return { ...guide, prediction };
    // A task that cannot be solved here must not keep its step from being done.
    const task = { type: "Prose", text: guide.task.text };
    const more = [task, { type: "Notice", level: "info", text: phrases.stuck }, ...guide.more];
    return { ...guide, prediction, task: null, more };
  }

  // A guess keeps the verdict of the setting at which it was made, as in course/guesses.py.
  /** @param {nk.Prediction} prediction */
  async judged(prediction, { guess, guessed_at: guessedAt }, phrases) {
    if (!guess || prediction.guesses[0].right === null) return prediction;
    const setting = Object.fromEntries(new URLSearchParams(guessedAt));
    const { guide } = await this.sheet(this.find({ ...setting, revealed: "1" }));
    const then = (guide?.prediction ?? prediction).guesses;
    const guesses = prediction.guesses.map((now, i) => {
      const hasMoved = now.text === guess && JSON.stringify(now) !== JSON.stringify(then[i]);
      return hasMoved ? { ...then[i], reason: then[i].reason + phrases.moved } : now;
    });
    return { ...prediction, guesses };
  }

  // The place of the cell that is most like the link.
  find(link, changed) {
    const wanted = { ...this.start, ...link };
    const exact = this.places.get(JSON.stringify(wanted));
    if (exact !== undefined) return exact;
    const distances = this.cells.map((cell) => {
      let distance = 0;
      for (const key of Object.keys(cell)) {
        const gap = gapBetween(cell[key], wanted[key] ?? this.defaults[key]);
        distance += key === changed || key === "revealed" ? JUST_CHANGED * Math.sign(gap) + gap : gap;
      }
      return distance;
    });
    return distances.indexOf(Math.min(...distances));
  }

  // The place that a gesture leads to.
  after(place, { key, value }) {
    const pressed = this.presses[place][key];
    return pressed ? this.find(pressed) : this.find({ ...this.cells[place], [key]: value }, key);
  }

  /** @returns {Promise<nk.Sheet>} */
  async sheet(place) {
    const reel = Math.floor(place / this.reelLength);
    this.unpacked[reel] ??= decode(this.reels[reel]);
    return (await this.unpacked[reel]).sheets[place % this.reelLength];
  }
}
