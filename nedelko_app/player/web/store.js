// The one owner of state: the sheet on show, whose link is the state, and the gestures that it does not reflect yet.
// One request travels at a time: first a new page, then gestures, files, a slider's frames, and last any refinement.

import { Frames } from "./frames.js";
import { IncomingFile, OutgoingFile } from "./transfers.js";

const SETTLING_MS = 120; // of quiet, before long work starts
const AIMING_MS = 30;
const ONE_GESTURE_MS = 700; // changes of one key within this time are one step of the history
const LINGERING_MS = 300; // on a stop that was thinned out, before its own sheet is asked for
const REFRESH_MS = 250; // the least time between two looks at a room, however many answers come
const OTHERS_WORK_MS = 400; // between looks at a job that another visitor is advancing

// The server has said why it cannot do what was asked, and its reason is among the notices.
class Refusal extends Error {}

export class Store {
  /** @type {nk.Sheet} */
  sheet; // none until the first reply
  words = {}; // the menu, the player's phrases and the terms, in the sheet's language
  notices = []; // about the link or the last gesture
  /** @type {{page: string, link: Link, isNew: boolean} | null} */
  arrival = null; // the page and link to open
  pending = []; // gestures not yet sent
  sent = [];
  transfers = []; // uploads and downloads
  frames = new Map(); // by slider
  secondsAFrame; // as last timed, while only sliders have moved since
  aimed = null; // the slider under the pointer or in focus
  held = false; // whether a drag is going on
  asking = false;
  shown = 0; // counts the sheets shown, so that a reply can tell that it is out of date
  memory = new Map(); // each page's link as it was left
  last = { key: null, time: 0 };
  timers = [];
  stride = 1; // as the server last asked
  refineAfter = 0;
  isRung = false; // whether the room has changed since the sheet was made
  isUntold = false; // whether the room has yet to hear of the sheet, which was a frame
  refreshAfter = 0;

  constructor(host, redraw) {
    this.host = host;
    this.redraw = redraw;
  }

  get stale() {
    return Boolean(this.arrival) || this.pending.length + this.sent.length > 0;
  }

  get idle() {
    return !this.stale && !this.asking && !this.transfers.length && !this.unfinished && !this.outdated;
  }

  get outdated() {
    return Boolean(this.sheet?.room) && (this.isRung || this.isUntold) && !this.held;
  }

  get unfinished() {
    return Boolean(this.sheet && (this.sheet.partial || this.sheet.screen.unfinished)) && !this.failed;
  }

  // The upload under way.
  get transfer() {
    return this.transfers.find((transfer) => transfer instanceof OutgoingFile) ?? null;
  }

  control(key) {
    return this.sheet.controls.find((control) => control.key === key);
  }

  // The value that a gesture asked for and has not got yet.
  wanted(key) {
    return [...this.sent, ...this.pending].filter((change) => change.key === key).pop()?.value;
  }

  // `isNew` tells a step forward from a reload, Back or Forward.
  open(page, link, isNew) {
    // A quiz goes along with a scene, but not to the plain address of another page.
    const { quiz: _quiz, ...unhidden } = link;
    const isPlain = isNew && page !== this.sheet?.page && Object.keys(link).every((key) => this.sheet?.carried[key]);
    this.arrival = { page, link: isPlain ? unhidden : link, isNew };
    this.pending = [];
    this.transfers = [];
    this.frames.clear();
    this.aimed = null;
    this.held = false;
    this.shown++;
    this.next();
  }

  // With `replaces`, it takes the place of a waiting gesture on the same key, as the steps of a drag do.
  change(key, value, { held = false, replaces = true } = {}) {
    if (this.arrival) return;
    for (const other of [...this.frames.keys()]) if (other !== key) this.frames.delete(other);
    if (replaces && this.pending.at(-1)?.key === key) this.pending.pop();
    this.pending.push({ key, value });
    if (key === "dialog") this.transfers = []; // closing it stops its export
    // While another control's change is on its way, this slider's stops may be about to change too.
    if ([...this.sent, ...this.pending].every((change) => change.key === key)) this.framesOf(key)?.follow(value);
    this.held = held;
    this.notices = [];
    this.failed = false;
    const now = performance.now();
    this.continues ??= this.last.key === key && now < this.last.time + ONE_GESTURE_MS;
    this.last = { key, time: now };
    this.refineAfter = now + SETTLING_MS;
    this.next();
  }

  release() {
    const [change] = this.pending;
    const standIn = this.held && this.pending.length === 1 && this.frames.get(change.key)?.standIn();
    // A drag that would end where it began was a small, careful one, and gets its own stop.
    if (standIn && standIn !== this.recorded?.link[change.key]) change.value = standIn;
    this.held = false;
    this.next();
  }

  ring() {
    this.isRung = true;
    if (this.sheet?.room) this.next();
  }

  // What follows is a step of the history already, so that Back in the middle of it leads here.
  beginStep() {
    this.host.address.duplicate?.();
    this.continues = true;
  }

  aim(key) {
    this.aimed = key;
    // A press is often followed at once by a move, whose frame must not wait behind those of the thumb's old place.
    if (key) setTimeout(() => this.next(), AIMING_MS);
  }

  download(id, receive) {
    this.notices = [];
    this.transfers.push(new IncomingFile(id, receive));
    this.next();
  }

  upload(key, file) {
    this.notices = [];
    this.transfers.push(new OutgoingFile(key, file));
    this.next();
  }

  next() {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    this.useFrame();
    if (this.sheet && !this.stale && !this.held) this.record();
    const work = !this.asking && this.work();
    if (work) this.run(work);
    this.redraw();
  }

  async run(work) {
    this.asking = true;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) {
        console.error(error);
        this.notices = [{ level: "error", text: this.words.phrases?.failed ?? String(error) }];
      }
      this.arrival = null;
      this.failed = true;
      this.aimed = null;
      this.transfers = [];
    }
    this.sent = [];
    this.asking = false;
    this.next();
  }

  work() {
    const { arrival } = this;
    if (arrival) return () => this.arrive(arrival);
    if (!this.sheet) return null;
    if (this.pending.length) {
      const [{ key, value }] = this.pending;
      const frames = this.held && this.pending.length === 1 && this.framesOf(key);
      if (!frames || frames.tooCostly) return () => this.sendChanges();
      const fetching = this.fetching(key, frames.stops.indexOf(value), true);
      return fetching ?? this.after(this.last.time + LINGERING_MS, () => this.sendChanges());
    }
    if (this.transfers.length) return () => this.advance(this.transfers[0]);
    const refreshing = this.outdated && this.after(this.refreshAfter, () => this.refresh());
    if (refreshing) return refreshing;
    const index = this.aimed && this.control(this.aimed)?.index;
    const fetching = this.fetching(this.aimed, index, false);
    if (fetching) return fetching;
    if (!this.unfinished || (this.held && !this.sheet.screen.unfinished)) return null;
    return this.after(this.refineAfter, () => this.refine());
  }

  // This work if its time has come; or else nothing, and another look at that time.
  after(time, work) {
    const wait = time - performance.now();
    if (wait <= 0) return work;
    this.timers.push(setTimeout(() => this.next(), wait));
    return null;
  }

  async ask(request, /** @type {{page: string, link: Link}} */ { page, link } = this.sheet) {
    const reply = await this.host.ask({ page, link, knows: this.words.language ?? "", ...request });
    if (reply.menu) this.words = reply;
    if (reply.sheet) this.secondsAFrame = undefined;
    this.stride = reply.stride ?? 1;
    for (const frames of this.frames.values()) frames.stride = this.stride;
    if (reply.refusals?.length) this.notices = reply.refusals;
    if (!reply.sheet && reply.refusals?.some(({ level }) => level === "error")) throw new Refusal();
    return reply;
  }

  async arrive(arrival) {
    const { sheet, refusals = [] } = await this.ask({}, arrival);
    if (this.arrival !== arrival) return;
    this.arrival = null;
    this.failed = false;
    this.notices = [...refusals, ...sheet.warnings];
    this.continues = !arrival.isNew;
    this.show(sheet);
  }

  async sendChanges() {
    const { shown } = this;
    this.sent = this.pending;
    this.pending = [];
    const refine = this.held && Boolean(this.framesOf(this.sent[0].key)?.isBlank);
    const { sheet } = await this.ask({ changes: this.sent, refine });
    if (shown === this.shown) this.show(sheet);
  }

  async refresh() {
    const { shown, isRung } = this;
    this.isRung = false;
    this.isUntold = false;
    this.refreshAfter = performance.now() + REFRESH_MS;
    const { sheet } = await this.ask({});
    if (shown !== this.shown || this.held) {
      this.isRung ||= isRung; // a drag has begun, which keeps its frames until it ends
      return;
    }
    if (isRung) this.frames.clear();
    this.continues ??= true; // where the lecturer leads is no step of a student's history
    this.show(sheet);
  }

  async refine() {
    const { shown } = this;
    const { sheet, others_work: isOthersWork } = await this.ask({ refine: true });
    if (isOthersWork) this.refineAfter = performance.now() + OTHERS_WORK_MS;
    if (shown === this.shown) this.show(sheet);
  }

  // The work of fetching a slider's frames about this stop, if any are wanted.
  fetching(key, index, awaited) {
    const frames = this.framesOf(key);
    const stops = frames?.wanted(index, awaited);
    return stops?.length ? () => this.fetchFrames(key, frames, stops, awaited) : null;
  }

  async fetchFrames(key, frames, stops, awaited) {
    const start = performance.now();
    const reply = await this.ask({ slider: key, stops, awaited });
    frames.take(stops, reply, (performance.now() - start) / 1000);
    this.secondsAFrame = frames.secondsEach;
  }

  async advance(transfer) {
    const { shown } = this;
    const start = performance.now();
    const reply = await this.ask(await transfer.request(this.sheet));
    if (!this.transfers.includes(transfer)) return;
    if (reply.progress === undefined) this.transfers.shift();
    transfer.take(reply, (performance.now() - start) / 1000);
    if (reply.sheet && shown === this.shown) {
      this.failed = false;
      this.frames.clear();
      this.show(reply.sheet);
    }
  }

  framesOf(key) {
    const control = key && this.control(key);
    if (control?.type !== "slider") return null;
    if (!this.frames.has(key)) this.frames.set(key, new Frames(control, this.stride, this.secondsAFrame));
    return this.frames.get(key);
  }

  // A change of another key empties the frames, so whatever is still on its way is for this slider, and out of date.
  useFrame() {
    const [change] = this.pending;
    const frames = this.pending.length === 1 && this.frames.get(change.key);
    if (!frames) return;
    const exact = frames.sheets.get(change.value);
    const sheet = exact ?? (this.held && frames.toward(this.control(change.key)?.index ?? frames.index));
    if (!sheet || (!exact && sheet === this.sheet)) return;
    if (exact) this.pending = [];
    this.isUntold = Boolean(sheet.room?.listens);
    this.sent = [];
    this.show(sheet);
  }

  show(sheet) {
    this.sheet = sheet;
    this.shown++;
  }

  record() {
    const { page, address, restricted } = this.sheet;
    const { turn, ...link } = this.sheet.link; // whoever comes back to this link does so in the room's turn of then
    const earlier = this.recorded;
    if (earlier === this.sheet) return;
    this.recorded = this.sheet;
    if (!restricted) this.memory.set(page, { link, address });
    // What a student has made stays a step of the history when the lecturer calls them away from it.
    const isCalledAway = earlier?.room && !earlier.room.led && earlier.link.turn !== turn;
    this.host.address.write({ ...this.sheet, link }, Boolean(this.continues) && !isCalledAway);
    this.continues = undefined;
  }
}
