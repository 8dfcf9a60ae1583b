// What the student has done, kept in their browser. It adds to a link on the way in, and takes note of each sheet.

import { isFromLaterRelease, readProgress, writeProgress } from "./progress-format.js";

const PROGRESS_KEY = "nedelko-progress";
const REVISION = "revise";
const PRACTICE = "practice";
const PROBLEM_KEYS = ["problem", "answer", "solution"];
const SHARED_MODES = ["quiz", "room", "present", "bare"]; // in these the screen is a lecturer's, and nothing is kept
const UNVISITED = { first: false, wrong: false, solved: false, done: false, guess: "", query: "" };

export class Progress {
  text = "";
  parsed = readProgress("");
  asked = {}; // the link of the latest arrival
  /** @type {Link | null} */
  opening = null; // the link of its first sheet
  /** @type {nk.Sheet | null} */
  noted = null; // the sheet last noted
  hasGuessed = false; // since the arrival

  // With null for `storage`, or with one that refuses, progress lasts as long as the tab.
  constructor(storage = browserStorage()) {
    this.storage = storage;
  }

  // It is read afresh each time, since another tab may have added to it.
  get state() {
    const stored = this.withStorage((storage) => storage.getItem(PROGRESS_KEY) ?? "");
    if (stored !== undefined && !isFromLaterRelease(stored)) this.take(stored);
    return this.parsed;
  }

  step(lesson, step) {
    return this.state.steps.get(`${lesson}/${step}`);
  }

  // Only where the screen is the student's own.
  /** @param {nk.Sheet} sheet */
  stepOn({ page, link }, step = link.step) {
    return isOwnScreen(link) ? this.step(page, step) : undefined;
  }

  // The link, with the guess or the problem that the student left there.
  /** @param {string} page @param {Link} link */
  resumed(page, link) {
    const kept = isOwnScreen(link) ? this.keptFor(page, link) : {};
    const own = link.guess ?? link.problem;
    const isAnothers = own !== undefined && own !== (kept.guess ?? kept.problem);
    this.asked = { ...(isAnothers ? {} : kept), ...link, ...(page === REVISION && this.forRevision(link)) };
    this.opening = null;
    this.hasGuessed = false;
    return this.asked;
  }

  /** @returns {Link} */
  keptFor(page, link) {
    const step = page === REVISION ? PRACTICE : (link.step ?? this.firstStep(page, link));
    const record = this.step(page, step);
    if (!record) return {};
    if (step === PRACTICE) return Object.fromEntries(new URLSearchParams(record.query));
    return record.guess ? { step, guess: record.guess, guessed_at: record.query || `step=${step}` } : {};
  }

  // Where a link with no step leads, unless it sets a scene.
  firstStep(page, { lang: _language, ...scene }) {
    if (Object.keys(scene).length) return undefined;
    const [id] = [...this.state.steps].find(([id, { first }]) => first && id.startsWith(`${page}/`)) ?? [];
    return id?.split("/")[1];
  }

  // A round of revision keeps the predictions that it began with, even once they are put right.
  forRevision(link) {
    const having = (flag) => [...this.state.steps].filter(([, record]) => record[flag]).map(([id]) => id);
    const missed = new Set([...(link.missed?.split(",") ?? []), ...having("wrong")]);
    return { done: having("done").join(), missed: [...missed].join() };
  }

  // For each sheet that is at rest. `outline` has the names of each lesson's steps.
  /** @param {nk.Sheet} sheet @param {Record<string, string[]> | undefined} outline */
  note(sheet, outline) {
    const { page, link, guide } = sheet;
    if (sheet === this.noted) return;
    const before = this.opening && this.noted ? this.noted.link : link;
    this.noted = sheet;
    this.opening ??= link;
    if (!guide || !isOwnScreen(link) || !(page === REVISION || outline?.[page])) return;

    const { place, steps } = this.state;
    const id = `${link.lesson ?? page}/${link.step}`;
    const record = { ...(steps.get(id) ?? UNVISITED) };
    // A guess that came with the link may be anyone's.
    const isNewGuess = link.guess !== before.guess || link.guessed_at !== before.guessed_at;
    const guess = isNewGuess && guide.prediction?.guesses.find(({ text }) => text === link.guess);
    if (guess && guess.right !== null) {
      const isFirstTry = page === REVISION ? !this.hasGuessed : !record.guess && !record.done;
      if (isFirstTry) record.wrong = !guess.right;
      record.guess = guess.text;
      record.query = this.settingOf(link);
      this.hasGuessed = true;
    }
    if (link.step === PRACTICE) {
      const problem = Object.entries(link).filter(([key]) => PROBLEM_KEYS.includes(key));
      record.query = new URLSearchParams(problem).toString();
    }
    record.solved ||= Boolean(guide.task?.solved);
    if (page !== REVISION) {
      record.first = link.step === outline?.[page][0];
      record.done ||= (!guide.prediction || Boolean(record.guess)) && (!guide.task || record.solved);
    }
    this.save({ place: page === REVISION ? place : id, steps: new Map(steps).set(id, record) });
  }

  // Nothing, for a guess made as the step opens. Most are, and their settings would be most of the string.
  settingOf({ guessed_at: guessedAt = "" }) {
    const setting = new URLSearchParams(guessedAt);
    setting.delete("step");
    const isDefault = ([key, text]) => this.opening?.[key] === text && !(key in this.asked);
    return [...setting].every(isDefault) ? "" : setting.toString();
  }

  save(state) {
    const text = writeProgress(state);
    if (text === this.text) return;
    this.take(text);
    this.withStorage(
      (storage) => isFromLaterRelease(storage.getItem(PROGRESS_KEY)) || storage.setItem(PROGRESS_KEY, text),
    );
  }

  clear() {
    this.take("");
    this.withStorage((storage) => storage.removeItem(PROGRESS_KEY));
  }

  take(text) {
    if (text !== this.text) this.parsed = readProgress(text);
    this.text = text;
  }

  withStorage(use) {
    try {
      return this.storage ? use(this.storage) : undefined;
    } catch {
      this.storage = null;
    }
  }
}

function isOwnScreen(link) {
  return !SHARED_MODES.some((key) => key in link);
}

// Even naming it throws where a site's data is blocked.
function browserStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
