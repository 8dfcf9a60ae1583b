// In one column, words stand above the controls and change their length. What a finger last touched is held in place.

const ONE_COLUMN = 760; // pixels, as in 2-layout.css
const TOUCHABLE = ".nk-control, .nk-plot, .nk-tools, .nk-options";

export class Steady {
  /** @type {Element | null} */
  touched = null;
  slack = 0; // pixels added above the page, where there was nothing to scroll

  /** @type {object | null} */
  answered = null; // the last gesture whose results are all on show

  /** @param {HTMLElement} root @param {Store} store */
  constructor(root, store) {
    this.root = root;
    this.store = store;
    const touch = ({ target }) => {
      this.touched = root.clientWidth <= ONE_COLUMN && !target.closest("dialog") ? target.closest(TOUCHABLE) : null;
    };
    root.addEventListener("pointerdown", touch, true);
  }

  // Scrolls the page by as much as `change` moves it. What no gesture asked for, such as a room's news, may move it.
  through(change) {
    const { last, stale, unfinished } = this.store;
    if (last === this.answered) return change();
    if (!stale && !unfinished) this.answered = last;
    const { touched } = this;
    if (!touched) return change();
    const before = touched.getBoundingClientRect();
    change();
    if (!this.touched?.isConnected || before.bottom < 0 || before.top > innerHeight) return;
    const shift = () => touched.getBoundingClientRect().top - before.top;
    if (shift() > 0) this.setSlack(this.slack - shift());
    if (shift() >= 1) this.lengthen(shift());
    if (shift()) scrollerOf(this.root).scrollBy(0, shift());
    if (shift() <= -1) this.setSlack(this.slack - shift());
  }

  setSlack(pixels) {
    this.slack = Math.max(pixels, 0);
    this.root.style.paddingTop = `${this.slack}px`;
  }

  // So that it can be scrolled this much further.
  lengthen(pixels) {
    const above = -this.root.getBoundingClientRect().top;
    this.root.style.minHeight = `calc(100dvh + ${Math.ceil(above + pixels)}px)`;
  }

  forget() {
    this.root.style.minHeight = "";
    this.touched = null;
    this.setSlack(0);
  }
}

function scrollerOf(element) {
  let scroller = element.parentElement;
  while (scroller && getComputedStyle(scroller).overflowY !== "auto") scroller = scroller.parentElement;
  return scroller ?? window;
}
