// The player: it shows sheets and reports gestures, and knows nothing of its host but this:
//
//   host.ask(request)   a promise of Python's reply, as player/session.py gives it
//   host.address        the address bar, as in address.js
//   host.holds(page)    whether `ask` can answer for that page; a link to any other is left to the browser
//   host.storage        where the student's progress is kept: by default localStorage, and with null nowhere

import { element, patch } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { pageViews } from "./layout.js";
import { Painter } from "./painter.js";
import { Panel } from "./panel.js";
import { Playback } from "./playback.js";
import { Progress } from "./progress.js";
import { Projector } from "./projector.js";
import { Steady } from "./steady.js";
import { Store } from "./store.js";
import { Tips } from "./tips.js";

/**
 * A page, its step, and in a room the lecturer's latest call to the class.
 * @param {nk.Sheet} sheet
 */
function placeOf({ page, guide, link }) {
  return [page, guide?.index, link.turn].join();
}

export class Player {
  /** @type {Panel[]} */
  panels = [];
  tool = "look";
  /** @type {{surface: import("./surface.js").Surface, id: number | null} | null} */
  pointed = null; // the surface under the pointer, and the id of the point there, if any
  pressed = null; // the slider under a finger or a pressed button
  menuOpen = null;
  copied = null; // the text last put on the clipboard
  pasted = new Map(); // the text of each box that takes a table
  /** @type {(() => void) | null} */
  departure = null; // follows a link that was clicked while a gesture was on its way

  constructor(host) {
    this.host = host;
    this.root = element("div", "nk");
    this.root.player = this;
    this.store = new Store(host, () => this.draw());
    this.playback = new Playback(this.store);
    this.progress = new Progress(host.storage);
    this.projector = new Projector(this);
    this.steady = new Steady(this.root, this.store);
    this.painter = new Painter(this);
    this.tips = new Tips(this.root, (term) => this.store.words.terms?.[term]);
    this.listen();
    const travel = () => {
      const { page, link } = host.address.current();
      this.departure = null;
      this.store.open(page, this.progress.resumed(page, link), false);
      this.playback.stop(); // any sooner, it would write its last stop into the history, over the way forward
    };
    host.address.onTravel(travel);
    travel();
  }

  /** @returns {nk.Phrases} */
  get phrases() {
    return this.store.words.phrases;
  }

  // It closes at once, even while Python is busy making a file for it.
  get dialog() {
    return this.store.wanted("dialog") === null ? null : this.store.sheet.dialog;
  }

  get canZoom() {
    return Boolean(this.store.sheet.zoomable && this.store.sheet.screen.plots[0]?.zoomable);
  }

  listen() {
    const release = () => {
      if (!this.pressed) return;
      this.pressed = null;
      this.store.release();
    };
    // A finger on a slider can be reported as cancelled while it still drags, so its own end is awaited.
    for (const name of ["pointerup", "touchend", "touchcancel", "blur"]) window.addEventListener(name, release);
    this.root.addEventListener("click", (event) => {
      const anchor = event.target.closest(".nk-prose a[href^='/']");
      if (anchor) this.followWritten(event, anchor);
    });
    // A finger never leaves a plot as a mouse does, so a touch elsewhere or a scroll puts its tip away.
    const putTipAway = ({ type, target }) =>
      this.pointed && (type === "pointercancel" || !target.closest(".nk-surface")) && this.pointAt(null);
    for (const name of ["pointerdown", "pointercancel"]) this.root.addEventListener(name, putTipAway);
    const isInBar = (event) => event.composedPath().some((node) => node.classList?.contains("nk-bar"));
    const leaveMenu = (event) => this.menuOpen !== null && !isInBar(event) && this.showMenu(null);
    for (const name of ["click", "focusin"]) this.root.addEventListener(name, leaveMenu);
    this.root.addEventListener("keydown", (event) => event.key === "Escape" && this.showMenu(null));
    const remeasure = () => {
      for (const panel of this.panels) panel.measure();
    };
    for (const query of ["(prefers-color-scheme: dark)", "print"])
      matchMedia(query).addEventListener("change", remeasure);
    document.fonts.addEventListener("loadingdone", remeasure);
  }

  draw() {
    const { sheet, notices, idle } = this.store;
    if (this.drawing) return queueMicrotask(() => this.draw());
    if (!sheet)
      return patch(
        this.root,
        notices.map((notice) => notice.text),
      );
    if (!this.store.stale && !this.store.held) this.progress.note(sheet, this.store.words.outline);
    this.drawing = true;
    try {
      this.steady.through(() => this.drawSheet(sheet));
    } finally {
      this.drawing = false;
    }
    this.root.toggleAttribute("data-idle", idle && !this.departure && !this.projector.turns);
    if (this.departure && !this.store.stale) this.depart();
    this.projector.turn();
  }

  /** @param {nk.Sheet} sheet */
  drawSheet(sheet) {
    const { plots } = sheet.screen;
    const isTurned = placeOf(sheet) !== (this.drawn && placeOf(this.drawn));
    if (isTurned) this.turnPage();
    const { projector, store } = this;
    if (store.wanted(store.last.key) !== undefined || store.held) projector.moved.add(store.last.key);
    this.root.classList.toggle("nk-presenting", projector.isOn);
    this.root.classList.toggle("nk-spare", projector.isSpare);
    // Closing a dialog gives the focus back to its button, as removing it does not.
    if (this.drawn?.dialog && !this.dialog) this.root.querySelector("dialog")?.close();
    for (const panel of this.panels.splice(plots.length)) panel.remove();
    while (this.panels.length < plots.length) this.panels.push(new Panel(this));
    const redraw = () => {
      patch(this.root, [pageViews(this), this.tips.box]);
      for (const [i, panel] of this.panels.entries()) panel.show(plots[i]);
    };
    const heading = () => this.root.querySelector(sheet.guide ? ".nk-step h2" : "h1");
    keepingFocus(this.root, redraw, isTurned ? heading : null);
    projector.fitWords(this.root);
    const dialog = this.dialog && this.root.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
    if (sheet.title !== this.drawn?.title) this.host.entitle?.(`${sheet.title} · Nedelko`, sheet.language);
    if (sheet.language !== this.root.lang) this.root.lang = sheet.language; // setting it lays all text out again
    this.drawn = sheet;
  }

  turnPage() {
    this.tool = "look";
    this.pointed = null;
    this.tips.show(null);
    this.steady.forget();
    // WebKit shows a canvas blank once it has been moved to a new page, until it is painted again.
    for (const panel of this.panels) panel.painted = null;
    this.projector.moved.clear();
    for (const part of this.root.querySelectorAll(".nk-body, .nk-guide")) part.scrollTo(0, 0); // on a projector
    if (this.drawn) this.root.scrollIntoView();
  }

  go(page, link) {
    if (this.menuOpen !== null) this.showMenu(null);
    this.playback.stop();
    if (this.host.holds(page, link)) this.store.open(page, this.progress.resumed(page, link), true);
    else location.assign(this.host.address.href(page, link));
  }

  follow(event, page, link) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const anchor = event.target.closest("a");
    this.playback.stop();
    const box = this.root.querySelector("input:focus, textarea:focus");
    box?.blur(); // a phone leaves the focus there
    // A number that was just typed may change where the link leads, so the link is clicked again once it has.
    if (this.store.stale && !this.store.arrival)
      this.departure = () => (anchor.isConnected ? anchor.click() : this.go(page, link));
    else this.go(page, link);
  }

  // If the gesture was refused, the visitor stays to read why.
  depart() {
    const { departure } = this;
    this.departure = null;
    if (this.store.notices.length) this.draw();
    else departure?.();
  }

  // A link in a lesson's text is written as from the app's root.
  followWritten(event, anchor) {
    const { pathname, searchParams } = new URL(anchor.getAttribute("href"), "http://root/");
    this.follow(event, pathname.slice(1) || "explorer", {
      ...this.store.sheet.carried,
      ...Object.fromEntries(searchParams),
    });
  }

  showMenu(label) {
    // The focus leaves a list before it is hidden. Of the wide and the narrow bar's buttons, the one on show takes it.
    if (label === null && this.root.querySelector(".nk-menu a:focus-visible"))
      for (const opener of this.root.querySelectorAll(".nk-bar [aria-expanded=true]")) opener.focus();
    this.menuOpen = label;
    this.draw();
  }

  pick(tool) {
    this.tool = tool;
    this.draw();
  }

  press(key) {
    this.pressed = key;
    this.store.aim(key);
  }

  pointAt(pointed) {
    this.pointed = pointed;
    for (const panel of this.panels) panel.surface.draw();
  }

  zoomBy(factor) {
    const { xaxis, yaxis } = this.panels[0].plot.layout;
    const [left, right, bottom, top] = this.store.wanted("view") ?? [...xaxis.range, ...yaxis.range];
    const grown = (end, other) => end + ((end - other) * (factor - 1)) / 2;
    this.zoomTo([grown(left, right), grown(bottom, top)], [grown(right, left), grown(top, bottom)]);
  }

  /** @param {number[]} low @param {number[]} high */
  zoomTo([left, bottom], [right, top]) {
    this.store.change(
      "view",
      [left, right, bottom, top].map((end) => Number(end.toPrecision(9))),
    );
  }
}
