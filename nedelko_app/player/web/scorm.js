// The page that a learning platform opens, by SCORM 1.2. It keeps one session for all the lessons, which stand in its
// frame and store the student's progress through it. See export/scorm.py.

import { readProgress } from "./progress-format.js";

// The platform's interface is in a window around ours, or around the one that opened ours.
function platformAround(start) {
  for (let view = start; view; view = view.parent === view ? null : view.parent) {
    try {
      if (view.API) return view.API;
    } catch {
      // a frame from another site
    }
  }
  return null;
}

// As HHHH:MM:SS.
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((count) => String(count).padStart(2, "0")).join(":");
}

// It stands in for the browser's storage, with one item.
class Attempt {
  isOver = false;

  // `steps` and `tasks` hold the "lesson/step" of each in the package.
  constructor(platform, { steps, tasks }) {
    this.platform = platform;
    this.steps = steps;
    this.tasks = tasks;
    this.text = platform.LMSGetValue("cmi.suspend_data");
    this.score = Number(platform.LMSGetValue("cmi.core.score.raw"));
    this.isComplete = ["completed", "passed"].includes(platform.LMSGetValue("cmi.core.lesson_status"));
    this.language = platform.LMSGetValue("cmi.core.lesson_location").split("/")[0];
  }

  getItem() {
    return this.text;
  }

  setItem(_key, text) {
    this.text = text;
    this.report();
  }

  removeItem() {
    this.setItem("", "");
  }

  // A student who clears their progress to start again keeps the mark that they have earned.
  report() {
    if (this.isOver) return;
    const { place, steps } = readProgress(this.text);
    const solved = this.tasks.filter((id) => steps.get(id)?.solved).length;
    this.isComplete ||= this.steps.every((id) => steps.get(id)?.done);
    const values = {
      "cmi.suspend_data": this.text,
      "cmi.core.lesson_location": `${this.language}/${place}`,
      "cmi.core.lesson_status": this.isComplete ? "completed" : "incomplete",
      "cmi.core.session_time": timespan(performance.now()),
      "cmi.core.exit": "suspend", // now, since a closing tab may have no time to
    };
    if (this.tasks.length) {
      this.score = Math.max(this.score, Math.round((100 * solved) / this.tasks.length));
      Object.assign(values, { "cmi.core.score.min": 0, "cmi.core.score.max": 100, "cmi.core.score.raw": this.score });
    }
    for (const [name, value] of Object.entries(values)) this.platform.LMSSetValue(name, String(value));
    this.platform.LMSCommit("");
  }

  finish() {
    if (this.isOver) return;
    this.report();
    this.isOver = true;
    this.platform.LMSFinish("");
  }
}

/** @param {HTMLIFrameElement} frame @param {HTMLElement} alert */
function launch(course, frame, alert) {
  const platform = platformAround(window) ?? platformAround(window.top?.opener);
  const attempt = String(platform?.LMSInitialize("")) === "true" ? new Attempt(platform, course) : null;
  const asked = [attempt?.language ?? "", ...navigator.languages, "en"].map((code) => code.slice(0, 2).toLowerCase());
  const language = asked.find((code) => code in course.no_platform);
  const { place } = readProgress(attempt?.text);
  const [lesson, step] = place.split("/");
  frame.src = `${language}/${course.steps.includes(place) ? `${lesson}.html?step=${step}` : `${course.first}.html`}`;
  if (!attempt) {
    Object.assign(alert, { hidden: false, textContent: course.no_platform[language] });
    return;
  }
  attempt.language = language;
  attempt.report();
  Object.assign(window, { nedelkoStorage: attempt }); // offline.js looks for it
  frame.onload = () => {
    attempt.language = frame.contentDocument?.documentElement.lang || attempt.language;
    attempt.report();
  };
  window.addEventListener("pagehide", () => attempt.finish());
}

const [facts, frame, alert] = /** @type {any[]} */ (
  ["#nk-course", "iframe", "p"].map((part) => document.querySelector(part))
);
launch(JSON.parse(facts.textContent), frame, alert);
