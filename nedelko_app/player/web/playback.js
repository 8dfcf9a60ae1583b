// Plays a slider from stop to stop, and never runs ahead of the picture.

const STOP_MS = 90;
const SHORTEST_RUN_MS = 2500; // a slider with few stops lingers on each

// For a typed value the thumb stands at the next stop above, which a step up must not skip.
/** @param {nk.Control} control */
export function nextStop({ text, options, index }) {
  return Number(text) < Number(options[index].text) ? index : index + 1;
}

export class Playback {
  key = null;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  toggle(key) {
    const wasPlaying = this.key === key;
    this.stop();
    const control = this.store.control(key);
    if (wasPlaying || !control) return;
    const { options } = control;
    this.key = key;
    this.store.aim(key);
    this.store.beginStep();
    this.timer = setInterval(() => this.step(), Math.max(STOP_MS, SHORTEST_RUN_MS / options.length));
    this.goTo(options[nextStop(control) % options.length]);
  }

  step() {
    const control = this.store.control(this.key);
    if (!control || !this.store.held) this.stop();
    else if (this.store.stale || (this.store.unfinished && this.store.sheet.screen.blank)) this.store.next();
    else if (control.index === control.options.length - 1) this.stop();
    else this.goTo(control.options[control.index + 1]);
  }

  /** @param {nk.Option} stop */
  goTo(stop) {
    this.store.change(this.key, stop.text, { held: true });
  }

  stop() {
    if (!this.key) return;
    clearInterval(this.timer);
    this.key = null;
    this.store.release();
  }
}
